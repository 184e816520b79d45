"""Hermes's hook payloads. Its hooks are the user's, so they fire in other projects too."""

from __future__ import annotations

from reporeins_runtime.payloads import read_event, started_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.codec import Reply
    from reporeins_runtime.event import Event
    from reporeins_runtime.workspace import Workspace

TOOLS = {
    "terminal": "shell",
    "read_file": "read",
    "search_files": "search",
    **dict.fromkeys(("write_file", "patch"), "edit"),
    **dict.fromkeys(("web_search", "web_extract"), "web"),
    "delegate_task": "delegate",
}
TYPING = {**TOOLS, "process": "shell"}
"""For a call that sends text to a running process."""


def decode(kind: str, payload: dict[str, Any], workspace: Workspace) -> Event | None:
    extra = payload.get("extra") or {}
    if not started_in(workspace, payload) or extra.get("status") == "blocked":
        return None
    if kind == "session_start" and not extra.get("is_first_turn", True):
        return None
    message = extra.get("user_message")
    usual = {
        **payload,
        "prompt": message if isinstance(message, str) else "",
        "stop_hook_active": extra.get("attempt"),
    }
    tools = TYPING if "data" in (payload.get("tool_input") or ()) else TOOLS
    event = read_event(kind, usual, workspace, "hermes", tools)
    if kind == "session_start":
        event.overlooked = _overlooked(event, extra.get("platform") == "subagent")
    return event


def _overlooked(event: Event, subagent: bool) -> list[str]:
    """It loads only the AGENTS.md of the folder that it starts in, and for a subagent none."""
    from reporeins_runtime.scoped import NESTED, chain

    own = "" if subagent else event.workspace.relative(f"{event.cwd}/{NESTED}")
    return [path for path in chain(event.workspace, event.cwd) if path != own]


def encode(kind: str, payload: dict[str, Any], reply: Reply) -> dict[str, Any] | None:
    if reply.action:
        return {"decision": "block", "reason": reply.message}
    if reply.context and kind in ("session_start", "prompt"):
        return {"context": reply.context}
    return None
