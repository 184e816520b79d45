"""Runs the project's lint and type check when an agent stops after changing files."""

from __future__ import annotations

from reporeins_runtime import quickjson
from reporeins_runtime.event import Verdict
from reporeins_runtime.policy import is_off
from reporeins_runtime.store import Lock, read_text, write_text

from .fingerprint import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.event import Event

STATE = ("state", "verify-1.json")
MOST_SESSIONS = 50
NOT_INSTALLED = (126, 127, 9009)
"""What sh and cmd exit with when they cannot start a program."""


def remember(event: Event) -> None:
    """What was already changed when the session began is not the agent's to answer for."""
    if event.session not in _sessions(event):
        _record(event, fingerprint(event.workspace.root)[0])


def verify(event: Event) -> list[Verdict]:
    if event.subagent:
        return []
    last = _sessions(event).get(event.session, {})
    if event.repeated or last.get("resumed"):  # not every client says that it has been sent back
        _record(event, last.get("files", ""))
        return []
    files, dirty = fingerprint(event.workspace.root)
    if files == last.get("files") or not (last or dirty):
        return []
    _record(event, files)
    verdicts = _run_commands(event)
    resumed = any(verdict.action == "resume" for verdict in verdicts)
    _record(event, fingerprint(event.workspace.root)[0], resumed)  # a linter may fix files
    return verdicts


def _run_commands(event: Event) -> list[Verdict]:
    from .runner import run

    settings, verdicts = event.workspace.settings("reporeins_guard_verify"), []
    for role, line in settings["commands"].items():
        rule = f"verify.{role}"
        if is_off(event, rule):
            continue
        code, said = run(line, event.workspace.root, settings["seconds"])
        if code is None or code in NOT_INSTALLED:
            why = "could not start" if code else f"took over {settings['seconds']} s"
            verdicts.append(Verdict("note", rule, f"`{line}` {why}, so it checked nothing."))
        elif code:
            instead = "Fix what your changes caused. If it failed before them, say so and stop."
            verdicts.append(Verdict("resume", rule, f"`{line}` fails:\n{said}\n", instead))
    return verdicts


def _sessions(event: Event) -> dict[str, Any]:
    try:
        return dict(quickjson.loads(read_text(event.workspace.local(*STATE)) or "{}"))
    except ValueError:
        return {}


def _record(event: Event, files: str, resumed: bool = False) -> None:
    path = event.workspace.local(*STATE)
    with Lock(f"{path}.lock"):
        others = [pair for pair in _sessions(event).items() if pair[0] != event.session]
        latest = (event.session, {"files": files, "resumed": resumed})
        write_text(path, quickjson.dumps(dict([*others[1 - MOST_SESSIONS :], latest])))
