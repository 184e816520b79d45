"""What codecs share. Most clients' hook payloads are variations of one shape."""

from __future__ import annotations

import os

from .event import Event, FileChange

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from .codec import Reply
    from .workspace import Workspace

EVENTS = {
    "session_start": "SessionStart",
    "prompt": "UserPromptSubmit",
    "before_tool": "PreToolUse",
    "after_tool": "PostToolUse",
    "before_compact": "PreCompact",
    "stop": "Stop",
}
"""The usual name of each event."""
SYSTEM_DIALECT = "powershell" if os.name == "nt" else "posix"

COMMAND = ("command", "input", "data")
FOLDER = ("workdir", "cwd", "working_directory")
PATH = ("file_path", "filePath", "path", "notebook_path")
CONTENT = ("content", "file_text", "contents")
OLD = ("old_string", "old_str", "oldString")
NEW = ("new_string", "new_str", "newString", "new_source", "newCode", "code")
PATCH = ("patchText", "patch", "input", "command")
AGENT = ("subagent_type", "agent_type", "agent", "agentName")
PATCH_START = "*** Begin Patch"


def read_event(
    kind: str,
    payload: Mapping[str, Any],
    workspace: Workspace,
    harness: str,
    tools: Mapping[str, str],
    dialect: str = "posix",
) -> Event:
    """The event in a payload of the usual shape.

    `tools` maps the client's tool names to the source's, or to `delete` or `powershell`.
    """
    event = Event(
        kind,
        workspace,
        harness=harness,
        cwd=payload.get("cwd") or "",
        session=payload.get("session_id") or "",
        agent=payload.get("agent_type") or "",
        subagent=payload.get("agent_id") or "",
        dialect=dialect,
        prompt=payload.get("prompt") or "",
        compacted=payload.get("source") == "compact",
        repeated=bool(payload.get("stop_hook_active")),
    )
    if kind in ("before_tool", "after_tool"):
        _add_call(event, tools.get(payload["tool_name"], ""), payload.get("tool_input") or {})
    return event


def _add_call(event: Event, tool: str, arguments: Any) -> None:
    if isinstance(arguments, str):
        arguments = {"input": arguments}
    if tool == "powershell":
        tool, event.dialect = "shell", "powershell"
    path = _text(arguments, PATH) if tool else None
    event.tool = "edit" if tool == "delete" else tool
    if tool == "shell":
        event.cwd = absolute(_text(arguments, FOLDER) or ".", event.cwd)
        event.command = _text(arguments, COMMAND) or ""
    elif tool == "delegate":
        event.delegate = _text(arguments, AGENT) or ""
    elif path and (tool == "read" or (tool == "edit" and arguments.get("command") == "view")):
        event.tool, event.reads = "read", [absolute(path, event.cwd)]
    elif path and tool == "delete":
        event.changes = [FileChange(absolute(path, event.cwd), deleted=True)]
    elif tool == "edit":
        event.changes = _changes(arguments, event.cwd)


def _changes(arguments: Mapping[str, Any], cwd: str) -> list[FileChange]:
    patch = _text(arguments, PATCH) or ""
    if patch.lstrip().startswith("*** ") or PATCH_START in patch:
        return patch_changes(patch, cwd)
    files: dict[str, list[tuple[str, str]]] = {}
    for edit in arguments.get("edits") or arguments.get("replacements") or [arguments]:
        if path := _text(edit, PATH) or _text(arguments, PATH):
            pair = _text(edit, OLD) or "", _text(edit, NEW) or ""
            files.setdefault(absolute(path, cwd), []).append(pair)
    content = _text(arguments, CONTENT)
    return [
        FileChange(path, content, pairs if content is None else ()) for path, pairs in files.items()
    ]


def _text(arguments: Mapping[str, Any], names: tuple[str, ...]) -> str | None:
    """The first of these arguments that the call has."""
    for name in names:
        if (value := arguments.get(name)) is not None:
            if not isinstance(value, str):
                raise TypeError(f"the tool's argument '{name}' is not text")
            return value
    return None


def started_in(workspace: Workspace, payload: Mapping[str, Any]) -> bool:
    """Whether a call to a hook in the user's home comes from this project."""
    return workspace.relative(payload.get("cwd") or os.getcwd()) is not None


def is_above(workspace: Workspace, file: str, folder: str) -> bool:
    """Whether a root-relative file is in this absolute folder or in one that leads to it."""
    return f"{workspace.relative(folder)}/".startswith(f"{os.path.dirname(file)}/")


def absolute(path: str, cwd: str) -> str:
    return os.path.normpath(os.path.join(cwd, os.path.expanduser(path)))


def patch_changes(patch: str, cwd: str) -> list[FileChange]:
    """The files of a `*** Begin Patch` text. Each hunk is one replacement, with its context."""
    sections: list[tuple[str, str, list[str]]] = []
    for line in patch.replace("\r\n", "\n").split("\n"):
        # In an update, a leading space marks context; elsewhere clients trim a header.
        updating = sections and sections[-1][0] not in ("Add File", "Delete File")
        header = line if updating else line.lstrip()
        if header.startswith("***"):
            verb, colon, name = header[3:].partition(":")
            if colon:
                sections.append((" ".join(verb.split()), name.strip(), []))
        elif sections:
            sections[-1][2].append(line)
    changes: list[FileChange] = []
    for verb, name, lines in sections:
        if verb == "Move File":
            name, _, target = name.partition("->")
            changes.append(FileChange(absolute(name.strip(), cwd), deleted=True))
            name = target.strip()
        path = absolute(name, cwd)
        if verb == "Add File":
            added = "".join(f"{line[1:]}\n" for line in lines if line.startswith("+"))
            changes.append(FileChange(path, added))
        elif verb == "Delete File":
            changes.append(FileChange(path, deleted=True))
        elif verb in ("Update File", "Move to", "Move File"):
            if verb == "Move to" and changes:
                changes[-1].deleted = True
            changes.append(FileChange(path, replacements=_hunks(lines)))
    return changes


def _hunks(lines: list[str]) -> list[tuple[str, str]]:
    while lines and not lines[-1]:
        lines.pop()
    hunks: list[tuple[list[str], list[str]]] = [([], [])]
    for line in lines:
        if line.startswith("@@"):
            hunks.append(([], []))
            continue
        old, new = hunks[-1]
        if not line.startswith("+"):
            old.append(line[1:])
        if not line.startswith("-"):
            new.append(line[1:])
    return [("\n".join(old), "\n".join(new)) for old, new in hunks if old != new]


def usual_reply(kind: str, reply: Reply) -> dict[str, Any] | None:
    """The answer in the usual shape: `hookSpecificOutput`, or `decision` to keep an agent going."""
    if reply.action == "resume":
        return {"decision": "block", "reason": reply.message}
    fields = {}
    if kind == "before_tool" and reply.action:
        fields = {"permissionDecision": reply.action, "permissionDecisionReason": reply.message}
    if reply.context and kind not in ("before_compact", "stop"):
        fields["additionalContext"] = reply.context
    return {"hookSpecificOutput": {"hookEventName": EVENTS[kind], **fields}} if fields else None
