"""Mirrors tasks as GitHub issues through `gh`. The backlog stays the source."""

from __future__ import annotations

import json
import re

from reporeins_runtime.errors import Refusal
from reporeins_runtime.programs import output

from .display import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .tasks import Backlog, Task

PREFIX = "state:"


class Mirror:
    def __init__(self, backlog: Backlog) -> None:
        self.backlog = backlog
        self.ours = {PREFIX + state for state in backlog.settings["transitions"]}
        self.labels = {label["name"].lower() for label in self.fetch("label", "name")}
        self.issues = self.fetch("issue", "number,state,labels,body", "--state=all")

    def gh(self, *argv: str) -> str:
        if self.backlog.dry_run and argv[1] != "list":
            return ""
        repo = self.backlog.settings["github"]
        return output(self.backlog.workspace.root, "gh", *argv, f"--repo={repo}")

    def fetch(self, noun: str, keys: str, *options: str) -> list[dict[str, Any]]:
        return list(
            json.loads(self.gh(noun, "list", f"--json={keys}", "--limit=100000", *options) or "[]")
        )

    def label(self, task: Task) -> str:
        name: str = PREFIX + task["state"]
        if name not in self.labels:
            self.gh("label", "create", name)
            self.labels.add(name)
        return name

    def create(self, task: Task) -> str:
        """Evidence and handoffs may hold logs, so only the title and the criteria are published."""
        criteria = "".join(f"- {plain(line)}\n" for line in task["acceptance"])
        body = f"{criteria}\nTracked in `{task['file']}`.\n<!-- reporeins {task['id']} -->"
        texts = (f"--title={plain(task['title'])[:256]}", f"--body={body}")
        return self.gh("issue", "create", f"--label={self.label(task)}", *texts)

    def update(self, task: Task, issue: dict[str, Any]) -> list[str]:
        """Bring an issue in line with its task, and say what that took."""
        number, wanted, done = str(issue["number"]), self.label(task), []
        has = {label["name"].lower() for label in issue["labels"]} & self.ours
        if has != {wanted}:
            stale = [f"--remove-label={name}" for name in sorted(has - {wanted})]
            self.gh("issue", "edit", number, f"--add-label={wanted}", *stale)
            done.append(f"label #{number} {wanted}")
        if task["done"] and issue["state"] == "OPEN":
            self.gh("issue", "close", number)
            done.append(f"close #{number}")
        elif (
            not task["done"] and issue["state"] != "OPEN" and has & {"state:closed", "state:merged"}
        ):
            self.gh("issue", "reopen", number)
            done.append(f"reopen #{number}")
        return done


def sync_issues(backlog: Backlog) -> list[dict[str, str]]:
    """An issue names its task, so a run cut short or made on another branch adds no twin."""
    if not backlog.settings["github"]:
        remedy = "Set `github: owner/repo` under `backlog:` in .reporeins/config.yaml, and compile."
        raise Refusal("no GitHub repository is configured", remedy=remedy)
    tasks = backlog.all()
    if backlog.damaged:
        raise backlog.damaged[0]
    mirror, steps = Mirror(backlog), []
    issues = {
        name: issue
        for issue in sorted(mirror.issues, key=lambda issue: -issue["number"])
        for name in re.findall(r"<!-- reporeins (\S+) -->", issue["body"])[-1:]
    }
    for task in tasks:
        if task["id"] in issues:
            actions = mirror.update(task, issues[task["id"]])
        else:
            actions = [] if task["done"] else [f"create {mirror.create(task)}".strip()]
        steps += [{"id": task["id"], "action": action} for action in actions]
    return steps
