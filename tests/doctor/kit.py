"""What doctor's tests share."""

import json


def findings(repo, *options):
    """All but the steps still to take. Also holds doctor to its exit code and its remedies."""
    outcome = repo.run("doctor", "--json", *options)
    found = outcome.json["findings"]
    assert outcome.code == any(finding["severity"] == "critical" for finding in found)
    assert all(finding["remedy"] for finding in found if finding["code"] != "live.unchecked")
    return [finding for finding in found if not finding["code"].endswith(".step")]


def codes(repo, *options):
    return {finding["code"] for finding in findings(repo, *options)}


def steps(repo):
    found = repo.run("doctor", "--json").ok().json["findings"]
    return " ".join(finding["remedy"] for finding in found if finding["code"].endswith(".step"))


def setting(**values):
    """A change to a JSON file's text that sets top-level keys."""
    return lambda text: json.dumps(json.loads(text or "{}") | values, indent=2)


def hook(event, entry):
    """A change to a JSON file's text that adds a hook."""

    def add(text):
        settings = json.loads(text or "{}")
        settings.setdefault("hooks", {}).setdefault(event, []).append(entry)
        return json.dumps(settings, indent=2)

    return add


def change(repo, path, edit):
    """Write text, or the result of a function of the file's text."""
    before = repo.read(path) if repo.exists(path) else ""
    repo.write(path, edit(before) if callable(edit) else edit)
