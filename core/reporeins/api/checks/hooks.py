"""The user's own hook entries, beside ours."""

import os
import posixpath
import re
from collections.abc import Collection, Iterator
from typing import Any

from reporeins.api import Edit, Finding
from reporeins.api.checks import files
from reporeins.api.tree import Tree
from reporeins.api.wiring import LAUNCHER

SHAPE = '{"matcher": "...", "hooks": [{"type": "command", "command": "...", "timeout": 10}]}'
_ROOT = r"(?:\$\{?\w+_PROJECT_DIR\}?|\$\(git rev-parse --show-toplevel\)|\.)/"
_SCRIPT = re.compile(
    rf"(?P<through>(?:bash|sh|node|python3?|pwsh) +)?"
    rf"(?:{_ROOT}|(?=\.\w))(?P<path>[\w./-]+)(?:\s[^|&;]*)?"
)


def entries(settings: files.Document) -> Iterator[tuple[files.Key, Any]]:
    """Each member of each event's list under `hooks`, with its key."""
    for event, listed in files.members(files.value(settings, "hooks")):
        if isinstance(listed, list):
            yield from ((("hooks", event, index), entry) for index, entry in enumerate(listed))


def handlers(settings: files.Document) -> Iterator[tuple[files.Key, Any]]:
    """The same, with each group replaced by its handlers."""
    for key, entry in entries(settings):
        if isinstance(entry, dict) and isinstance(entry.get("hooks"), list):
            yield from (((*key, "hooks", i), handler) for i, handler in enumerate(entry["hooks"]))
        else:
            yield key, entry


def is_bad_matcher(matcher: object) -> bool:
    """Whether it is no regular expression. What only JavaScript's dialect has is let pass."""
    if not isinstance(matcher, str):
        return matcher is not None
    try:
        re.compile(
            re.sub(r"\\.|\(\?<(?:[=!]|\w+>)", lambda m: "(" if m[0][0] == "(" else "x", matcher)
        )
    except re.error, RecursionError, OverflowError:
        return matcher != "*"
    return False


def malformed(
    settings: files.Document, events: Collection[str], code: str, effect: str, absent: object = None
) -> Iterator[Finding]:
    """Groups of the wrong shape at these events. `absent` stands in for a group's missing list."""
    for key, entry in entries(settings):
        group = entry if isinstance(entry, dict) else {"hooks": None}
        listed, matcher = group.get("hooks", absent), group.get("matcher", "")
        sound = isinstance(listed, list) and all(map(_is_handler, listed))
        if key[1] in events and not (sound and isinstance(matcher, str)):
            message, line = f"has a malformed hook, so {effect}", settings.line(key)
            yield Finding(code, "critical", message, settings.path, line, f"Write it as {SHAPE}.")


def _is_handler(handler: object) -> bool:
    return (
        isinstance(handler, dict)
        and handler.get("type") in ("command", "http", "mcp_tool", "prompt", "agent")
        and isinstance(handler.get("timeout", 1), int | float)
        and (handler["type"] != "command" or isinstance(handler.get("command"), str))
    )


def switched_off(
    harness: str, key: files.Key, off: bool, *layers: files.Document
) -> Iterator[Finding]:
    """A setting that turns all hooks off, in the first of these files that has it."""
    for settings in layers:
        if (found := files.value(settings, *key)) is off:
            message = f"turns off every hook in {harness}, and so the guards"
            place, remedy = (settings.path, settings.line(key)), f"Remove `{key[-1]}`."
            yield Finding(f"{harness}.hooks-off", "critical", message, *place, remedy)
        if found is not None:
            return


def scripts(tree: Tree, settings: files.Document) -> Iterator[Finding]:
    """Hooks whose script is missing or has no run bit. The commands are read, never run."""
    for key, handler in handlers(settings):
        line = isinstance(handler, dict) and (handler.get("command") or handler.get("bash"))
        if not isinstance(line, str) or LAUNCHER in line or handler.get("cwd", ".") != ".":
            continue
        if not (found := _SCRIPT.fullmatch(line.replace('"', "").strip())):
            continue
        path, place = posixpath.normpath(found["path"]), (settings.path, settings.line(key))
        script = tree.load(path)
        if script is None and tree.locate(path):
            remedy = "Restore the script, or remove the hook."
            yield Finding("hook.script", "warning", f"{path} does not exist", *place, remedy)
        elif script and not (script.executable or found["through"]) and os.name == "posix":
            message, fix = f"{path} has no run bit", [Edit(path, script.data, executable=True)]
            yield Finding("hook.mode", "warning", message, *place, f"Run `chmod +x {path}`.", fix)
