"""Tasks as text."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .tasks import Task

DETAILS = ("kind", "area", "milestone", "evidence", "why", "reopen", "rounds", "tokens", "file")
COLUMNS = ("id", "priority", "state", "kind", "title", "owner", "area", "milestone")
MARKUP = {ord(char): f"\\{char}" for char in "\\|<>[]*_`&~"}


def plain(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def line(task: Task) -> str:
    notes = [task["owner"], task["worktree"]]
    if task.get("blocked_by") and not task["done"]:
        notes.append(f"waits for {', '.join(task['blocked_by'])}")
    if task["reopen"]:
        notes.append(f"reopen: {task['reopen']}")
    note = f"  ({'; '.join(filter(None, notes))})" if any(notes) else ""
    return plain(f"{task['id']}  {task['priority']}  {task['state']:12}  {task['title']}{note}")


def full(task: Task) -> str:
    rows = [f"{key}: {task[key]}" for key in DETAILS if task[key]]
    for key in ("depends", "paths", "acceptance", "handoffs"):
        if task[key]:
            rows += [f"{key}:", *(f"  - {item}" for item in task[key])]
    lines = "\n".join([*rows, task["body"]]).splitlines()
    return "\n".join([line(task), *(f"  {plain(row)}".rstrip() for row in lines)]).rstrip()


def markdown(tasks: list[Task], detailed: bool) -> str:
    columns = (*COLUMNS, "evidence", "depends", "acceptance") if detailed else COLUMNS
    rows = [[key.capitalize() for key in columns], ["---"] * len(columns)]
    for task in tasks:
        cells = (
            task[key] if isinstance(task[key], str) else "; ".join(task[key]) for key in columns
        )
        rows.append([plain(cell).translate(MARKUP) for cell in cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
