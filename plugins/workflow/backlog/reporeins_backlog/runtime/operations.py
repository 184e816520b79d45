"""What the command, the MCP server and native tools can all do. `tools.py` holds the lock."""

from __future__ import annotations

import os

from reporeins_runtime.errors import Refusal
from reporeins_runtime.programs import git

from . import moves
from .tasks import COMMAND, now

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.records import Record

    from .tasks import Backlog, Task


def add(backlog: Backlog, title: str, **fields: Any) -> Task:
    record = backlog.folder.new("T-")
    record.set(title=title, state="ingested", priority="P3", kind="feature")
    _fill(backlog, record, fields)
    record.set(created=now())
    task = backlog.save(record)
    if len(backlog.folder.names()) == 1:
        backlog.seed_pointer()
    return task


def edit(backlog: Backlog, task: str, **fields: Any) -> Task:
    record = backlog.find(task)
    _fill(backlog, record, fields)
    return backlog.save(record)


def listing(backlog: Backlog, **filters: Any) -> list[Task]:
    if "state" in filters:
        backlog.check_state(filters["state"].lower())
    everything = filters.pop("all", False) or "state" in filters
    return [
        task
        for task in backlog.all()
        if (everything or not task["done"])
        and all(task[key].lower() == value.lower() for key, value in filters.items())
    ]


def show(backlog: Backlog, task: str) -> Task:
    return backlog.view(backlog.find(task))


def upcoming(backlog: Backlog, **filters: Any) -> Task | None:
    return next((task for task in listing(backlog, **filters) if task["available"]), None)


def take(backlog: Backlog, task: str, owner: str = "", handoff: str = "") -> Task:
    record = backlog.find(task)
    found = backlog.view(record)
    if found["active"]:
        holder = " in ".join(filter(None, (found["owner"], found["worktree"]))) or "someone"
        cause = f"{record.id} is already taken by {holder} and is {found['state']}"
        raise Refusal(cause, remedy=f"See `{COMMAND} next` for a free task.")
    root = backlog.workspace.root
    branch = git(root, "branch", "--show-current", check=False)
    record.set(owner=owner or record.text("owner") or branch or os.path.basename(root))
    moves.hand_off(record, handoff or (f"Taken on the branch {branch}." if branch else "Taken."))
    return moves.move(backlog, record, "implementing")


def hand_over(backlog: Backlog, task: str, handoff: str, owner: str = "", tokens: int = 0) -> Task:
    record = spend(backlog.find(task), tokens)
    moves.hand_off(record, handoff)
    record.set(owner=owner or record.text("owner"))
    return backlog.save(record)


def move(backlog: Backlog, task: str, state: str, handoff: str = "", tokens: int = 0) -> Task:
    record = spend(backlog.find(task), tokens)
    if tokens and 0 < backlog.settings["limits"]["tokens"] < record.number("tokens"):
        backlog.save(record)  # or leaving them out of a second try would get past the limit
    if handoff:
        moves.hand_off(record, handoff)
    return moves.move(backlog, record, state.lower())


def freeze(backlog: Backlog, task: str, why: str, reopen: str) -> Task:
    record = backlog.find(task)
    record.set(why=why, reopen=reopen)
    return moves.move(backlog, record, "parked")


def archive(backlog: Backlog, task: str, why: str = "") -> Task:
    record = backlog.find(task)
    record.set(why=why or record.text("why"), reopen=None)
    return moves.move(backlog, record, "closed")


def attach(backlog: Backlog, task: str, report: dict[str, Any]) -> Task:
    from . import reports

    record = backlog.find(task)
    backlog.view(record)
    before = reports.read(backlog.workspace, record.id)
    reports.validate(report)
    report = {"version": 1, **report}
    if report != before:
        if not backlog.dry_run:
            reports.write(backlog.workspace, record.id, report)
        spend(record, report.get("tokens", 0))
    return backlog.save(record)


def spend(record: Record, tokens: int) -> Record:
    record.set(tokens=record.number("tokens") + tokens or None)
    return record


def _fill(backlog: Backlog, record: Record, fields: dict[str, Any]) -> None:
    record.body = fields.pop("body", record.body)
    if "depends" in fields:
        names = [name.strip() for entry in fields["depends"] for name in entry.split(",")]
        fields["depends"] = list(dict.fromkeys(backlog.find(name).id for name in names if name))
    record.set(**fields)
    if not record.text("title").strip():
        raise Refusal("a task needs a title")
    if fields.get("depends"):
        others = [task for task in backlog.all() if task["id"] != record.id]
        if record.id in circular([*others, backlog.view(record)]):
            raise Refusal(f"{record.id} would wait for ever: its dependencies form a circle")


def circular(tasks: list[Task]) -> set[str]:
    """The ids of tasks that are on a circle of dependencies, or wait for one."""
    ids = {task["id"].lower(): task["id"] for task in tasks}
    needs = {t["id"]: {ids[n.lower()] for n in t["depends"] if n.lower() in ids} for t in tasks}
    users: dict[str, list[str]] = {}
    for name, wanted in needs.items():
        for other in wanted:
            users.setdefault(other, []).append(name)
    free = [name for name, wanted in needs.items() if not wanted]
    for name in free:
        for user in users.get(name, ()):
            needs[user].discard(name)
            if not needs[user]:
                free.append(user)
    return set(needs) - set(free)
