"""A stand-in for `gh`, which knows the repository acme/app."""

import sys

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


def stand_in_gh(folder):
    """Puts it in a folder, and returns the file that has its labels and issues."""
    program = folder / "gh"
    program.parent.mkdir(exist_ok=True)
    program.write_text(f"#!{sys.executable} -S\n{GH}")
    program.chmod(0o755)
    store = program.with_suffix(".json")
    store.write_text('{"label": [], "issue": []}')
    return store
