"""The `backlog` and `governance` gates. Both pass in a project without tasks."""

from __future__ import annotations

from reporeins_runtime.errors import Refusal

from . import reports
from .migration import lists_in, read_list
from .operations import circular
from .tasks import COMMAND, Backlog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from reporeins_runtime.records import Record
    from reporeins_runtime.workspace import Workspace

    from .tasks import Task

    Gate = Callable[[Workspace], list[dict[str, Any]]]


def offered(workspace: Workspace) -> dict[str, Gate]:
    """The topic `gates`."""
    return {"backlog": _gate(_backlog), "governance": _gate(_governance)}


def _gate(check: Callable[[Backlog], Iterator[Refusal]]) -> Gate:
    return lambda workspace: [found.as_data() for found in check(Backlog(workspace))]


def _backlog(backlog: Backlog) -> Iterator[Refusal]:
    tasks = backlog.all()
    yield from backlog.damaged
    if not backlog.folder.names():
        return
    ids = {name[: -len(".md")].lower() for name in backlog.folder.names()}
    stuck = circular(tasks)
    seen: dict[object, str] = {}
    for task in sorted(tasks, key=lambda task: task["created"]):
        title = (" ".join(task["title"].casefold().split()), task["area"])
        keys = (
            {"id": task["id"].lower()}
            if task["done"]
            else {"id": task["id"].lower(), "title": title}
        )
        for what, key in keys.items():
            if seen.setdefault(key, task["id"]) != task["id"]:
                cause = f"has the same {what} as {seen[key]}"
                yield Refusal(cause, task["file"], 1, "Archive one of them, or tell them apart.")
        for cause in _faults(task, ids, stuck):
            yield Refusal(cause, task["file"], 1, f"See `{COMMAND} edit --help`.")
    for path in lists_in(backlog.workspace):
        try:
            live = [
                item for item in read_list(backlog.workspace, path)[1] if item.state != "closed"
            ]
        except Refusal as problem:
            yield problem
            continue
        if live:
            cause = f"is a second live list (open items: {len(live)})"
            yield Refusal(cause, path, live[0].start + 1, f"Run `{COMMAND} migrate`.")


def _faults(task: Task, ids: set[str], stuck: set[str]) -> Iterator[str]:
    yield from (
        f"depends on {n}, which is no task" for n in task["depends"] if n.lower() not in ids
    )
    if task["id"] in stuck:
        yield "can never start: its dependencies form a circle"


def _governance(backlog: Backlog) -> Iterator[Refusal]:
    for record in filter(lambda record: _finished(backlog, record), backlog.folder.all()[0]):
        if not record.items("handoffs"):
            remedy = f"Run `{COMMAND} handoff {record.id} TEXT`."
            yield record.refuse("state", "is finished without a handoff", remedy)
        try:
            report = reports.read(backlog.workspace, record.id)
        except Refusal as problem:
            yield problem
            continue
        if report is None or report["status"] != "done":
            lack = f"but its report says {report['status']}" if report else "without a report"
            remedy = f"Run `{COMMAND} report {record.id} FILE`."
            yield record.refuse("state", f"is finished {lack}", remedy)


def _finished(backlog: Backlog, record: Record) -> bool:
    """Ready, merged, or closed after work without a reason for dropping it."""
    state, previous = record.text("state").lower(), record.text("previous", "parked")
    worked = backlog.active(previous) and not record.text("why")
    return state in ("ready", "merged") or (state == "closed" and (worked or previous == "merged"))
