"""Cursor's hook payloads."""

from __future__ import annotations

from reporeins_runtime.payloads import SYSTEM_DIALECT, read_event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.codec import Reply
    from reporeins_runtime.event import Event
    from reporeins_runtime.workspace import Workspace

TOOLS = {
    "Read": "read",
    **dict.fromkeys(("Grep", "List"), "search"),
    "Write": "edit",
    "Delete": "delete",
    "Shell": "shell",
    **dict.fromkeys(("Fetch", "WebFetch", "WebSearch"), "web"),
    "Task": "delegate",
}


def decode(kind: str, payload: dict[str, Any], workspace: Workspace) -> Event:
    usual = {
        **payload,
        "session_id": payload.get("conversation_id") or payload.get("session_id"),
        "stop_hook_active": payload.get("loop_count") or _cut_short(payload),
    }
    if _is_shell_event(payload):
        usual.update(tool_name="Shell", tool_input={"command": payload["command"]})
    return read_event(kind, usual, workspace, "cursor", TOOLS, SYSTEM_DIALECT)


def can_ask(payload: dict[str, Any]) -> bool:
    return _is_shell_event(payload)


def encode(kind: str, payload: dict[str, Any], reply: Reply) -> dict[str, Any]:
    """Never nothing: under `failClosed`, Cursor takes silence for a denial."""
    if reply.action == "resume":
        return {} if _cut_short(payload) else {"followup_message": reply.message}
    answer = {}
    if reply.action:
        messages = dict.fromkeys(("user_message", "agent_message"), reply.message)
        answer = {"permission": reply.action, **messages}
    if reply.context and kind not in ("before_compact", "stop") and not _is_shell_event(payload):
        answer["additional_context"] = reply.context
    return answer


def _is_shell_event(payload: dict[str, Any]) -> bool:
    return payload.get("hook_event_name") == "beforeShellExecution"


def _cut_short(payload: dict[str, Any]) -> bool:
    """Whether the user or an error ended the turn, which no hook should restart."""
    return payload.get("status") in ("aborted", "error")
