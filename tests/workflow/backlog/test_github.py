import json
import os
import sys

import pytest

from tests.workflow.tracked import refused

GH = """
import json, sys
path = sys.argv[0] + ".json"
hub = json.load(open(path))
words = [word for word in sys.argv[1:] if not word.startswith("--")]
options = [word[2:].split("=", 1) for word in sys.argv[1:] if word.startswith("--")]
given = dict(options)
if given["repo"] != "acme/app":
    sys.exit("Could not resolve to a Repository")
if not {given.get("label"), given.get("add-label")} <= {None, *(l["name"] for l in hub["label"])}:
    sys.exit("label not found")
if words[1] == "list":
    print(json.dumps(hub[words[0]]))
elif words[0] == "label":
    hub["label"].append({"name": words[2]})
elif words[1] == "create":
    number = len(hub["issue"]) + 1
    hub["issue"].append({**given, "number": number, "state": "OPEN"})
    hub["issue"][-1]["labels"] = [{"name": given["label"]}, {"name": "theirs"}]
    print(f"https://github.example/issues/{number}")
elif words[1] == "edit":
    labels = hub["issue"][int(words[2]) - 1]["labels"]
    labels[:] = [l for l in labels if ["remove-label", l["name"]] not in options]
    labels.append({"name": given["add-label"]})
else:
    hub["issue"][int(words[2]) - 1]["state"] = {"close": "CLOSED", "reopen": "OPEN"}[words[1]]
json.dump(hub, open(path, "w"))
"""


@pytest.fixture
def issues(tmp_path, monkeypatch, project):
    """Puts a stand-in for `gh` first on PATH, and reads its issues."""
    program = tmp_path / "bin" / "gh"
    program.parent.mkdir()
    program.write_text(f"#!{sys.executable} -S\n{GH}")
    program.chmod(0o755)
    store = program.with_suffix(".json")
    store.write_text('{"label": [], "issue": []}')
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    return lambda: json.loads(store.read_text())["issue"]


def test_states_become_labels(project, issues):
    repo = project(config="backlog: {github: acme/app}\n")
    name = repo.add("Fix $(login)", "--evidence", "private log", "--acceptance", "It works")
    repo.backlog("sync", "--dry-run").ok()
    assert issues() == []
    repo.backlog("sync").ok()
    assert repo.backlog("sync", "--json").json == []
    (issue,) = issues()
    assert issue["title"] == "Fix $(login)"
    assert "It works" in issue["body"]
    assert "private" not in json.dumps(issue)
    repo.backlog("archive", name).ok()
    repo.backlog("sync").ok()
    (issue,) = issues()
    assert issue["state"] == "CLOSED"
    assert [label["name"] for label in issue["labels"]] == ["theirs", "state:closed"]


def test_sync_needs_a_repository_that_answers(project, issues):
    refused(project().backlog("sync"), "no GitHub repository")
    refused(project(config="backlog: {github: acme/gone}\n").backlog("sync"), "Could not resolve")
