"""Tasks as they are stored, and as they stand once other worktrees' moves are counted."""

from __future__ import annotations

import os
import time

from reporeins_runtime.errors import Refusal, did_you_mean
from reporeins_runtime.records import Folder, Record, read
from reporeins_runtime.store import write_text

from .claims import Claims

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.workspace import Workspace

    Task = dict[str, Any]

FOLDER = ".reporeins/backlog"
COMMAND = "python3 .reporeins/run.py backlog"
POINTER = f"Tasks live in `{FOLDER}/`, one file each. List them with `{COMMAND} list`."
PRIORITIES = ("P1", "P2", "P3", "P4")
KINDS = ("feature", "bug", "debt")
DONE = ("merged", "closed")
TEXTS = ("title", "owner", "area", "milestone", "evidence", "created", "updated", "why", "reopen")


class Backlog:
    """A project's tasks. With `dry_run`, nothing is written."""

    def __init__(self, workspace: Workspace, dry_run: bool = False) -> None:
        self.workspace = workspace
        self.dry_run = dry_run
        self.settings = workspace.settings("reporeins_backlog")
        if not self.settings:
            raise Refusal("the backlog is not compiled here", remedy="Run `reporeins compile`.")
        self.folder = Folder(workspace, FOLDER)
        self.claims = Claims(workspace)
        self.damaged: list[Refusal] = []

    def all(self) -> list[Task]:
        """Every sound task, the most urgent first. The others are left in `damaged`."""
        records, self.damaged = self.folder.all()
        tasks = []
        for record in records:
            try:
                tasks.append(self.view(record))
            except Refusal as problem:
                self.damaged.append(problem)
        waiting = self.settings["waiting"]
        done = {task["id"].lower() for task in tasks if self.delivered(task)}
        for task in tasks:
            task["blocked_by"] = [name for name in task["depends"] if name.lower() not in done]
            task["available"] = not task["blocked_by"] and self.startable(task["state"])
        rank = {state: index for index, state in enumerate(waiting)}
        tasks.sort(
            key=lambda t: (t["priority"], rank.get(t["state"], -1), t["created"], t["position"])
        )
        return tasks

    def delivered(self, task: Task) -> bool:
        """Whether this checkout has its work, so that what depends on it can start."""
        return task["state"] in DONE and not task["worktree"]

    def check_state(self, state: str) -> None:
        known = list(self.settings["transitions"])
        if state not in known:
            raise Refusal(f"there is no state '{state}'", remedy=did_you_mean(state, known))

    def startable(self, state: str) -> bool:
        return (
            state in self.settings["waiting"]
            and "implementing" in self.settings["transitions"].get(state, ())
            and [state, "implementing"] not in self.settings["human_only"]
        )

    def active(self, state: str) -> bool:
        return state != "parked" and state not in DONE and state not in self.settings["waiting"]

    def view(self, record: Record) -> Task:
        """A record as plain data, or a `Refusal` that names its faulty line."""
        text = record.text
        task: Task = {"id": record.id}
        for key in TEXTS:
            task[key] = text(key)
        if not task["title"]:
            raise record.refuse("title", "has no title", "Add a line 'title: ...'.")
        task["state"] = chosen(record, "state", self.settings["transitions"], "ingested")
        task["priority"] = chosen(record, "priority", PRIORITIES, "P3")
        task["kind"] = chosen(record, "kind", KINDS, "feature")
        task["depends"] = record.items("depends", commas=True)
        task["paths"] = record.items("paths", commas=True)
        task["acceptance"] = record.items("acceptance")
        task["handoffs"] = record.items("handoffs")
        for key in ("revision", "rounds", "tokens", "position"):
            task[key] = int(record.number(key)) if key in record.fields else 0
        task.update(body=record.body, file=record.path, worktree="")
        claim = self.claims.latest().get(record.id)
        if claim and claim["revision"] > task["revision"]:
            task.update(claim)
        task["active"] = self.active(task["state"])
        task["done"] = task["state"] in DONE
        return task

    def find(self, name: str) -> Record:
        """The task with this id, or with the only id that starts so."""
        wanted = (name.lower(), f"t-{name.lower()}")
        ids = [file[: -len(".md")] for file in self.folder.names()]
        found = [i for i in ids if i.lower() in wanted]
        found = found or [i for i in ids if len(name) > 2 and i.lower().startswith(wanted)]
        if len(found) > 1:
            raise Refusal(f"'{name}' fits several tasks: {', '.join(found[:10])}")
        record = self.folder.get(found[0]) if found else None
        if record is None:
            raise Refusal(f"there is no task '{name}'", remedy=f"See `{COMMAND} list --all`.")
        return record

    def save(self, record: Record) -> Task:
        record.set(updated=now())
        task = self.view(record)
        if not self.dry_run:
            record.save()
        return task

    def seed_pointer(self) -> None:
        names = os.listdir(self.workspace.root)
        if not self.dry_run and not any(name.lower() == "backlog.md" for name in names):
            write_text(self.workspace.path("BACKLOG.md"), f"# Backlog\n\n{POINTER}\n")


def chosen(record: Record, key: str, choices: Any, default: str) -> str:
    value = record.text(key, default)
    for form in (value, value.lower(), value.upper(), f"P{value}"):
        if form in choices:
            return form
    raise record.refuse(key, f"has the {key} '{value}'", did_you_mean(value, list(choices)))


def masked(data: Any) -> Any:
    """JSON data without credentials. Tasks are committed, and evidence is often a pasted log."""
    from reporeins_runtime.secrets import mask

    if isinstance(data, dict):
        return {key: masked(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(masked, data))
    return mask(data) if isinstance(data, str) else data


def now() -> str:
    """To the microsecond, so that tasks added together keep their order."""
    seconds, micro = divmod(time.time_ns() // 1000, 1_000_000)
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds)) + f".{micro:06}Z"


def offered(workspace: Workspace) -> list[Task]:
    """The topic `tasks`."""
    return Backlog(workspace).all()


def board(workspace: Workspace) -> dict[str, Any]:
    """The topic `board`."""
    backlog = Backlog(workspace)
    tasks = backlog.all()
    active = [task for task in tasks if task["active"]]
    used = {
        "parallel_agents": sum(task["state"] == "implementing" for task in tasks),
        "review_rounds": max((task["rounds"] for task in active), default=0),
        "tokens": max((task["tokens"] for task in active), default=0),
    }
    return {
        "states": backlog.settings["states"],
        "tasks": tasks,
        "limits": [
            {"name": name, "limit": limit, "used": used.get(name)}
            for name, limit in backlog.settings["limits"].items()
        ],
        "github": backlog.settings["github"],
        "damaged": [problem.as_data() for problem in backlog.damaged],
    }


def current(workspace: Workspace) -> list[Task]:
    """The topic `current_tasks`: those started in this checkout, without reading the others."""
    backlog, tasks = Backlog(workspace), []
    for name, claim in backlog.claims.latest().items():
        if not claim["worktree"] and backlog.active(claim["state"]):
            try:
                record = read(workspace, f"{FOLDER}/{name}.md")
                tasks += [backlog.view(record)] if record else []
            except Refusal:
                continue  # `list` and the gate name it
    return [task for task in tasks if task["active"]]
