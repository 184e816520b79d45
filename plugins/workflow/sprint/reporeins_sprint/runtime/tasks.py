"""The backlog, through what its plugin offers."""

from __future__ import annotations

from reporeins_runtime.errors import Refusal, did_you_mean

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.workspace import Workspace

    Task = dict[str, Any]

COMMAND = "python3 .reporeins/run.py sprint"
LABELS = ("id", "area", "milestone", "kind", "priority")


def require_backlog(workspace: Workspace) -> None:
    if not workspace.offered("tasks"):
        remedy = "Install or enable the backlog plugin, and run `reporeins compile`."
        raise Refusal("a sprint needs the backlog", remedy=remedy)


def everything(workspace: Workspace) -> list[Task]:
    return [task for offer in workspace.offered("tasks") for task in offer(workspace)]


def operate(workspace: Workspace, verb: str, **arguments: Any) -> Task:
    tools = {
        tool["name"]: tool for offer in workspace.offered("tools") for tool in offer(workspace)
    }
    task: Task = tools[f"backlog_{verb}"]["call"](arguments)["task"]
    return task


def within(tasks: list[Task], scope: str) -> list[Task]:
    """Those that fit any part of a scope: an id, area, milestone, kind, priority or folder."""
    parts = _parts(scope)
    return [task for task in tasks if not parts or not parts.isdisjoint(_names(task))]


def check_scope(tasks: list[Task], scope: str) -> None:
    known = {name for task in tasks for name in _names(task)}
    for part in sorted(_parts(scope) - known):
        raise Refusal(f"no task is in the scope '{part}'", remedy=did_you_mean(part, list(known)))


def places(task: Task) -> list[tuple[str, ...]]:
    """Its paths, each as the names up to any wildcard. The root has none."""
    found = []
    for path in task["paths"]:
        names = [
            name for name in path.lower().replace("\\", "/").split("/") if name not in ("", ".")
        ]
        wild = (at for at, name in enumerate(names) if not set("*?{").isdisjoint(name))
        found.append(tuple(names[: next(wild, None)]))
    return found


def _parts(scope: str) -> set[str]:
    return {part.strip().lower().removeprefix("./").rstrip("/") for part in scope.split(",")} - {""}


def _names(task: Task) -> set[str]:
    folders = {"/".join(place[: end + 1]) for place in places(task) for end in range(len(place))}
    return {*(task[key].lower() for key in LABELS), *folders} - {""}
