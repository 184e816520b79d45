"""What the plugin file sends: either version's own arguments, with the session's details."""

from __future__ import annotations

import os

from reporeins_runtime.payloads import is_above, read_event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.codec import Reply
    from reporeins_runtime.event import Event
    from reporeins_runtime.workspace import Workspace

TOOLS = {
    "read": "read",
    **dict.fromkeys(("grep", "glob", "list"), "search"),
    **dict.fromkeys(("edit", "multiedit", "write", "apply_patch", "patch"), "edit"),
    **dict.fromkeys(("bash", "shell"), "shell"),
    **dict.fromkeys(("webfetch", "websearch"), "web"),
    **dict.fromkeys(("task", "subagent"), "delegate"),
}
DEFAULT_AGENT = "build"


def decode(kind: str, payload: dict[str, Any], workspace: Workspace) -> Event:
    call, arguments = payload, payload.get("input")
    if arguments and "tool" not in payload:  # version 1
        call = arguments
        arguments = call.get("args") or payload.get("output", {}).get("args")
    session, parent, agent = call.get("sessionID"), payload.get("parentID"), payload.get("agent")
    usual = {
        **payload,
        "session_id": parent or session,
        "agent_id": parent and session,
        "agent_type": "" if agent == DEFAULT_AGENT else agent,
        "tool_input": arguments,
    }
    if "tool" in call:
        usual["tool_name"] = call["tool"]
    event = read_event(kind, usual, workspace, "opencode", TOOLS)
    start = payload.get("cwd") or workspace.root
    # On a read, version 1 adds only the nested files below the folder that it started in.
    reach = os.path.join(workspace.root if call is payload else start, "")
    event.client_loads = lambda path: (
        is_above(workspace, path, start)
        or any(os.path.normcase(file).startswith(os.path.normcase(reach)) for file in event.reads)
    )
    return event


def encode(kind: str, payload: dict[str, Any], reply: Reply) -> dict[str, Any] | None:
    return {name: value for name, value in vars(reply).items() if value} or None
