"""Junie's hook payloads. Its hooks are the user's, so they fire in other projects too."""

from __future__ import annotations

import os

from reporeins_runtime.payloads import SYSTEM_DIALECT, read_event, started_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.codec import Reply
    from reporeins_runtime.event import Event
    from reporeins_runtime.workspace import Workspace

TOOLS = {
    **dict.fromkeys(("Read", "open"), "read"),
    **dict.fromkeys(("Grep", "Glob"), "search"),
    **dict.fromkeys(("Edit", "Write", "apply_patch"), "edit"),
    **dict.fromkeys(("Bash", "bash"), "shell"),
    "powershell": "powershell",
    "WebSearch": "web",
}


def decode(kind: str, payload: dict[str, Any], workspace: Workspace) -> Event | None:
    usual = {**payload, "cwd": payload.get("cwd") or os.getcwd()}
    if not started_in(workspace, usual):
        return None
    return read_event(kind, usual, workspace, "junie", TOOLS, SYSTEM_DIALECT)


def can_ask(payload: dict[str, Any]) -> bool:
    return True


def encode(kind: str, payload: dict[str, Any], reply: Reply) -> dict[str, Any] | None:
    answer = {}
    if reply.action:
        answer = {"decision": "ask" if reply.action == "ask" else "block", "reason": reply.message}
    if reply.context and kind != "stop":
        answer["additionalContext"] = reply.context
    return answer or None
