"""Codex's hook payloads. It would take an `ask` for a failure, so it gets none."""

from __future__ import annotations

import os

from reporeins_runtime.payloads import SYSTEM_DIALECT, is_above, read_event, usual_reply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.codec import Reply
    from reporeins_runtime.event import Event
    from reporeins_runtime.workspace import Workspace

TOOLS = {
    "Bash": "shell",
    "apply_patch": "edit",
    "view_image": "read",
    **dict.fromkeys(("spawn_agent", "collaborationspawn_agent"), "delegate"),
}
READERS = ("cat", "cd", "find", "grep", "head", "ls", "nl", "pwd", "rg", "sed", "tail", "wc")


def decode(kind: str, payload: dict[str, Any], workspace: Workspace) -> Event:
    event = read_event(kind, payload, workspace, "codex", TOOLS, SYSTEM_DIALECT)
    if event.agent and event.command and _only_reads(event):
        event.tool = "read"
    # No payload names the folder that Codex started in; our wiring has just left it.
    start = os.environ.get("OLDPWD") or workspace.root
    event.client_loads = lambda path: is_above(workspace, path, start)
    return event


def _only_reads(event: Event) -> bool:
    """Codex has no read tool, so an agent that may read but not run commands needs these."""
    script = event.script
    return (
        bool(script.calls)
        and not (script.unparsed or script.too_deep)
        and all(call.argv and call.argv[0] in READERS for call in script.calls)
        and all(effect.action == "read" for effect in script.effects)
    )


def encode(kind: str, payload: dict[str, Any], reply: Reply) -> dict[str, Any] | None:
    return usual_reply(kind, reply)
