"""Claude Code's hook payloads. Copilot and Cursor run its hooks too, with their own."""

from __future__ import annotations

import os

from reporeins_runtime.payloads import SYSTEM_DIALECT, read_event, usual_reply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.codec import Reply
    from reporeins_runtime.event import Event
    from reporeins_runtime.workspace import Workspace

TOOLS = {
    "Read": "read",
    **dict.fromkeys(("Grep", "Glob"), "search"),
    **dict.fromkeys(("Edit", "MultiEdit", "Write", "NotebookEdit"), "edit"),
    **dict.fromkeys(("Bash", "Monitor", "Shell"), "shell"),
    "PowerShell": "powershell",
    "Delete": "delete",
    **dict.fromkeys(("WebFetch", "WebSearch"), "web"),
    **dict.fromkeys(("Agent", "Task"), "delegate"),
}


def decode(kind: str, payload: dict[str, Any], workspace: Workspace) -> Event | None:
    """Another client's call is left to its own hook, or judged here where it has none."""
    caller = _caller(payload)
    if caller == "claude":
        event = read_event(kind, payload, workspace, "claude", TOOLS)
        if kind in ("session_start", "after_tool"):
            from .instructions import describe

            describe(event)
        return event
    if kind != "before_tool" or caller in workspace.settings("reporeins_claude")["wired"]:
        return None
    return read_event(kind, payload, workspace, "claude", TOOLS, SYSTEM_DIALECT)


def can_ask(payload: dict[str, Any]) -> bool:
    return _caller(payload) != "cursor"


def encode(kind: str, payload: dict[str, Any], reply: Reply) -> dict[str, Any] | None:
    return usual_reply(kind, reply)


def _caller(payload: dict[str, Any]) -> str:
    if "cursor_version" in payload:
        return "cursor"
    stamped = "timestamp" in payload
    if stamped and ("COPILOT_PROJECT_DIR" in os.environ or "permission_mode" not in payload):
        return "copilot"
    return "claude"
