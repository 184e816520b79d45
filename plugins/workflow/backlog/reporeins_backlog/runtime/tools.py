"""One table of operations, from which the command, MCP tools and native tools are all made."""

from __future__ import annotations

from reporeins_runtime.errors import Refusal

from . import operations, reports
from .schema import COUNT, FILLED, TEXT, TEXTS, faults, fields
from .tasks import KINDS, PRIORITIES, Backlog, masked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from reporeins_runtime.workspace import Workspace

ARGUMENTS: dict[str, tuple[dict[str, Any], str]] = {
    "task": (FILLED, "its id"),
    "title": (FILLED, "one line"),
    "priority": ({**TEXT, "enum": list(PRIORITIES)}, "P1 is the most urgent"),
    "kind": ({**TEXT, "enum": list(KINDS)}, "feature unless given"),
    "evidence": (TEXT, "what shows the need"),
    "owner": (TEXT, "who works on it"),
    "area": (TEXT, "the part of the project"),
    "milestone": (TEXT, "what it is due for"),
    "depends": (TEXTS, "ids of tasks that must be done first"),
    "acceptance": (TEXTS, "what must hold when it is done"),
    "paths": (TEXTS, "files and folders that it will change"),
    "body": (TEXT, "a longer description"),
    "state": (FILLED, "such as reviewing"),
    "handoff": (TEXT, "what the next agent needs to know"),
    "tokens": (COUNT, "tokens spent since they were last recorded"),
    "why": (TEXT, "why the work stops"),
    "reopen": (TEXT, "the date or condition for taking it up again"),
    "all": ({"type": "boolean"}, "include merged and closed tasks"),
    "report": (reports.SCHEMA, "the report as JSON"),
}


class Operation:
    def __init__(
        self, name: str, run: Callable[..., Any], summary: str, needs: str, takes: str = ""
    ) -> None:
        self.name = name
        self.run = run
        self.summary = summary
        self.needs = needs.split()
        self.takes = takes.split()
        self.writes = name not in ("list", "show", "next")

    def describe(self, brief: bool = False) -> dict[str, Any]:
        """As a tool. OpenCode 1 requires every argument, so a `brief` one has only a few."""
        needs, takes = self.needs, self.takes
        if brief:
            needs, takes = (
                needs + [n for n in takes if n in ("priority", "evidence", "handoff")],
                [],
            )
        required, optional = (
            {name: {**ARGUMENTS[name][0], "description": ARGUMENTS[name][1]} for name in names}
            for names in (needs, takes)
        )
        schema = fields(required, optional)
        return {"name": f"backlog_{self.name}", "description": self.summary, "schema": schema}

    def __call__(self, backlog: Backlog, arguments: Any) -> Any:
        found = list(faults(arguments, self.describe()["schema"], self.name))
        found = found or [f"{name} must not be empty" for name in self.needs if not arguments[name]]
        if found:
            raise Refusal("; ".join(found))
        arguments = masked(arguments) if self.writes else arguments
        if not self.writes or backlog.dry_run:
            return self.run(backlog, **arguments)
        with backlog.folder.lock():
            return self.run(backlog, **arguments)


DETAILS = "priority evidence kind owner area milestone depends acceptance paths body"
FILTERS = "kind owner area milestone"
OPERATIONS = {
    row[0]: Operation(*row)
    for row in (
        ("add", operations.add, "Record a feature, bug or debt.", "title", DETAILS),
        ("list", operations.listing, "List open tasks by urgency.", "", f"all state {FILTERS}"),
        ("show", operations.show, "Show one task in full.", "task", ""),
        ("next", operations.upcoming, "Show the most urgent task that can start.", "", FILTERS),
        ("take", operations.take, "Claim a task and start it.", "task", "owner handoff"),
        ("handoff", operations.hand_over, "Leave a handoff.", "task handoff", "owner tokens"),
        ("move", operations.move, "Change a task's state.", "task state", "handoff tokens"),
        ("freeze", operations.freeze, "Park a task until later.", "task why reopen", ""),
        ("archive", operations.archive, "Close a task: say why if it is not done.", "task", "why"),
        ("edit", operations.edit, "Change a task's details.", "task", f"title {DETAILS}"),
        ("report", operations.attach, "Check and attach a subagent's report.", "task report", ""),
    )
}


def offered(workspace: Workspace) -> list[dict[str, Any]]:
    """The topic `tools`: name, description, schema, writes, and `call(arguments)`, giving data."""

    def bound(operation: Operation) -> Callable[[Any], Any]:
        def call(arguments: Any) -> Any:
            backlog = Backlog(workspace)
            result = operation(backlog, arguments)
            if operation.name == "list":
                keys = ("id", "title", "state", "priority", "owner", "available")
                result = [{key: task[key] for key in keys} for task in result]
            answer = {"tasks" if operation.name == "list" else "task": result}
            return {**answer, "damaged": list(map(str, backlog.damaged))}

        return call

    return [{**op.describe(), "writes": op.writes, "call": bound(op)} for op in OPERATIONS.values()]
