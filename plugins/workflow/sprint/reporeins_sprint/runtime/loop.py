"""One worktree's sprint: its state and its stops."""

from __future__ import annotations

import json
import time

from reporeins_runtime import log
from reporeins_runtime.errors import Refusal
from reporeins_runtime.store import read_text, write_text

from . import tasks
from .tasks import COMMAND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.workspace import Workspace

    from .tasks import Task

PATH = ".reporeins/local/state/sprint.json"
DEFAULT_ITERATIONS = 3
MAX_ITERATIONS = 10
SHAPE = {
    "iterations": int,
    "scope": str,
    "started": str,
    "earlier_firings": int,
    "current": str,
    "results": list,
    "stopped": str,
}


class Sprint:
    """Callers that change it hold the lock. With `dry_run`, nothing is written."""

    def __init__(self, workspace: Workspace, dry_run: bool = False) -> None:
        self.workspace = workspace
        self.dry_run = dry_run
        self.state = _load(workspace)

    @property
    def stopped(self) -> str:
        """Why it takes no more tasks; empty while it runs."""
        state = self.state
        if not state:
            raise Refusal("no sprint has been started here", remedy=f"Run `{COMMAND} start`.")
        if state["stopped"]:
            return str(state["stopped"])
        for entry in self._firings(state["started"])[state["earlier_firings"] :]:
            return f"the guard {entry['rule']} fired"
        if [result["result"] for result in state["results"][-2:]] == ["blocked", "blocked"]:
            return "two tasks in a row were blocked"
        if len(state["results"]) >= min(state["iterations"], MAX_ITERATIONS):
            return "it has used all its iterations"
        return ""

    def start(self, iterations: int, scope: str) -> None:
        if self.state and not self.stopped:
            remedy = f"Go on with `{COMMAND} next`, or end it with `{COMMAND} stop`."
            raise Refusal("a sprint is already running here", remedy=remedy)
        found = tasks.everything(self.workspace)
        tasks.check_scope(found, scope)
        unfinished = self._held(found) if self.state else None
        unfinished = unfinished if unfinished in tasks.within(found, scope) else None
        if not unfinished and not any(task["available"] for task in tasks.within(found, scope)):
            remedy = "See `python3 .reporeins/run.py backlog list`."
            raise Refusal("no task can start, so there is nothing to sprint on", remedy=remedy)
        started = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        self.state = {"iterations": iterations, "scope": scope, "started": started, "stopped": ""}
        self.state["earlier_firings"] = len(self._firings(started))  # the log counts in seconds
        self.state.update(current=unfinished["id"] if unfinished else "", results=[])
        self.save()

    def take(self) -> Task | None:
        """The task in hand, or else the next one. None once it has stopped."""
        if self.stopped:
            self.save()
            return None
        found = tasks.everything(self.workspace)
        if self.state["current"]:
            held = self._held(found)
            if held is None:
                cause = f"{self.state['current']} has no result yet"
                raise Refusal(cause, remedy=f"Run `{COMMAND} record done` or `record blocked`.")
            return held
        tried = {result["task"] for result in self.state["results"]}
        for task in tasks.within(found, self.state["scope"]):
            if task["available"] and task["id"] not in tried and self._claim(task):
                self.state["current"] = task["id"]
                self.save()
                return task
        self.stop("no task in its scope can start")
        return None

    def _claim(self, task: Task) -> bool:
        """False where another agent was quicker."""
        try:
            if not self.dry_run:
                task.update(tasks.operate(self.workspace, "take", task=task["id"]))
        except Refusal:
            if tasks.operate(self.workspace, "show", task=task["id"])["state"] == task["state"]:
                raise
            return False
        return True

    def in_hand(self) -> str:
        if not self.state.get("current"):
            raise Refusal("no task is in hand", remedy=f"Run `{COMMAND} next` first.")
        return str(self.state["current"])

    def record(self, result: str, note: str, tokens: int, reopen: str) -> None:
        """A task that is done goes to review, and a blocked one is parked."""
        name, workspace = self.in_hand(), self.workspace
        task = next((task for task in tasks.everything(workspace) if task["id"] == name), None)
        if task and not self.dry_run:
            handoff = {"task": name, "handoff": note or f"Sprint: {result}.", "tokens": tokens}
            if result == "done" and task["state"] == "implementing":
                tasks.operate(workspace, "move", state="reviewing", **handoff)
            else:
                if result == "blocked" and task["active"]:
                    tasks.operate(workspace, "freeze", task=name, why=note, reopen=reopen)
                tasks.operate(workspace, "handoff", **handoff)
        self.state["results"].append({"task": name, "result": result, "note": note})
        self.state["current"] = ""
        self.save()

    def stop(self, why: str) -> None:
        self.state["stopped"] = self.stopped or why
        self.save()

    def save(self) -> None:
        """A stop is stored, so that it outlasts the log's entry."""
        self.state["stopped"] = self.stopped
        if not self.dry_run:
            text = json.dumps({"version": 1, **self.state}, indent=2)
            write_text(self.workspace.path(PATH), text + "\n")

    def _held(self, found: list[Task]) -> Task | None:
        mine = (task for task in found if task["id"] == self.state["current"])
        return next((task for task in mine if task["active"] and not task["worktree"]), None)

    def _firings(self, since: str) -> list[dict[str, Any]]:
        entries = log.read(self.workspace, since=since)
        return [entry for entry in entries if entry["action"] in ("ask", "deny")]


def _load(workspace: Workspace) -> dict[str, Any]:
    text = read_text(workspace.path(PATH))
    if text is None:
        return {}
    try:
        state: dict[str, Any] = json.loads(text)
        sound = state.pop("version") == 1 and {k: type(v) for k, v in state.items()} == SHAPE
        if sound and all(set(result) == {"task", "result", "note"} for result in state["results"]):
            return state
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    remedy = "Delete it and start a new sprint. The tasks keep their states."
    raise Refusal("is damaged, or from a newer reporeins", PATH, remedy=remedy)
