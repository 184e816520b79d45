"""Open issues, through `gh`: the dashboard's one use of the network."""

import json
import subprocess
from pathlib import Path

from reporeins.api import Refusal
from reporeins_dashboard.runtime.sections import Data
from reporeins_runtime.secrets import mask

MOST_ISSUES = 100
SECONDS = 10


def issues(root: Path, repository: str, wanted: bool | None) -> Data:
    if wanted is False:
        raise Refusal("Left out by --no-tasks.")
    if not (wanted or repository):
        raise Refusal("GitHub was not asked. Pass `--tasks`, or set `backlog.github`.")
    command = ["gh", "issue", "list", "--state=open", f"--limit={MOST_ISSUES + 1}"]
    command += ["--json=number,title,url,labels,assignees"]
    command += [f"--repo={repository}"] * bool(repository)
    try:
        done = subprocess.run(
            command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True, timeout=SECONDS
        )
    except FileNotFoundError:
        raise Refusal("Live tasks need GitHub's `gh`, which is not on PATH.") from None
    except subprocess.TimeoutExpired:
        raise Refusal(f"gh gave no answer in {SECONDS} s. Pass --no-tasks to go without.") from None
    if done.returncode:
        raise Refusal(f"gh failed: {mask(done.stderr.decode(errors='replace').strip())[:300]}")
    try:
        found = [_issue(issue) for issue in json.loads(done.stdout)]
    except ValueError, LookupError, TypeError, AttributeError:
        raise Refusal("gh did not answer with a list of issues. Upgrade it.") from None
    return {"issues": found[:MOST_ISSUES], "more": len(found) > MOST_ISSUES}


def _issue(issue: Data) -> Data:
    return {
        "number": int(issue["number"]),
        "title": issue["title"],
        "url": issue["url"] if issue["url"].startswith("https://") else "",
        "labels": [label["name"] for label in issue["labels"]],
        "assignees": [person["login"] for person in issue["assignees"]],
    }
