"""Copilot's hook payloads: the CLI's and the cloud agent's, and those of VS Code's own engine."""

from __future__ import annotations

from reporeins_runtime.payloads import SYSTEM_DIALECT, is_above, read_event, usual_reply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.codec import Reply
    from reporeins_runtime.event import Event
    from reporeins_runtime.workspace import Workspace

TOOLS = {
    **dict.fromkeys(("Read", "view", "read_file"), "read"),
    **dict.fromkeys(("Grep", "Glob", "grep", "rg", "glob", "grep_search", "file_search"), "search"),
    **dict.fromkeys(("Edit", "Write", "edit", "create", "apply_patch"), "edit"),
    **dict.fromkeys(("str_replace_editor", "create_file", "insert_edit_into_file"), "edit"),
    **dict.fromkeys(("replace_string_in_file", "multi_replace_string_in_file"), "edit"),
    "edit_notebook_file": "edit",
    **dict.fromkeys(("Bash", "bash", "write_bash", "run_in_terminal"), "shell"),
    **dict.fromkeys(("PowerShell", "powershell", "write_powershell"), "powershell"),
    **dict.fromkeys(("WebFetch", "WebSearch", "web_fetch", "web_search", "fetch_webpage"), "web"),
    **dict.fromkeys(("Agent", "Task", "task", "runSubagent"), "delegate"),
}
CAMEL_CASE = {
    "sessionId": "session_id",
    "toolName": "tool_name",
    "toolArgs": "tool_input",
    "agentId": "agent_id",
    "agentType": "agent_type",
    "parentAgentId": "parent_agent_id",
}


def decode(kind: str, payload: dict[str, Any], workspace: Workspace) -> Event | None:
    """A subagent has a session of its own, whose prompts and stops are not the user's."""
    payload = {CAMEL_CASE.get(name, name): value for name, value in payload.items()}
    parent = payload.get("parent_agent_id")
    if parent and kind in ("session_start", "prompt", "stop"):
        return None
    event = read_event(kind, payload, workspace, "copilot", TOOLS, SYSTEM_DIALECT)
    event.session = parent or event.session
    start = payload.get("cwd") or workspace.root
    event.client_loads = lambda path: is_above(workspace, path, start)
    return event


def can_ask(payload: dict[str, Any]) -> bool:
    return True


def encode(kind: str, payload: dict[str, Any], reply: Reply) -> dict[str, Any] | None:
    """Both flat and nested: the CLI reads the first, and VS Code's own engine the second."""
    answer = usual_reply(kind, reply)
    if answer is None:
        return None
    fields = {**answer.get("hookSpecificOutput", answer)}
    name = fields.pop("hookEventName", "Stop")
    return {**fields, "hookSpecificOutput": {"hookEventName": name, **fields}}
