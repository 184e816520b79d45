"""Finds the protected files among those that a command line would change."""

from __future__ import annotations

import os

from reporeins_runtime.quickre import regex
from reporeins_runtime.shell.model import UNKNOWN
from reporeins_runtime.shell.places import Links

from . import names
from .files import File
from .search import Search, places_below

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Event, Verdict
    from reporeins_runtime.shell.model import Effect

WHOLESALE = ("head", "tail", "cat", "curl", "wget", "git", "tar", "unzip")
"""Their arguments say nothing of the text that they give."""


def judge_effects(event: Event, effects: list[Effect]) -> Iterator[Verdict]:
    writers = {effect.path: effect for effect in effects if effect.action in ("write", "append")}
    distinct = {(e.action, e.path, e.content, e.source): e for e in effects}
    protected: dict[tuple[object, ...], list[File]] = {}
    links, search, workspace = Links(), Search(), event.workspace
    for effect in distinct.values():
        key = (effect.path, effect.pattern, effect.recursive, effect.source)
        if key not in protected:
            paths = _paths(effect, workspace.root, search)
            files = (File(path, workspace, links) for path in paths)
            protected[key] = [file for file in files if file.rule]
        altered = next((file for file in protected[key] if _alters(effect, file, writers)), None)
        if altered:
            yield altered.verdict(effect.call)


def _paths(effect: Effect, root: str, search: Search) -> Iterator[str]:
    """The path itself or its matches, and the protected places below a folder that goes whole."""
    path = effect.path.replace("\\", "/")
    if UNKNOWN in path:  # `$ROOT/.claude/settings.json` is likely this project's
        known = path.rpartition(UNKNOWN)[2] if path.startswith(UNKNOWN) else path
        path = os.path.join(root, known.removeprefix("/")) if known is not path else path
        path = path.replace(UNKNOWN, "_")
    plain = path.replace("/**/", "/").rstrip("*").rstrip("/")
    for found in [*search.matches(path), plain] if effect.pattern else [path]:
        yield found
        name = os.path.basename(found)
        if effect.recursive and (name.startswith(".") or "/.reporeins/" in found):
            yield from places_below(found, effect.source or found)


def _alters(effect: Effect, file: File, writers: dict[str, Effect]) -> bool:
    if effect.action == "create":
        return file.rule == "config.state" and effect.call.argv[0] != "mkdir"
    if effect.action == "mode":
        return not file.shared and file.rule != "config.checks" and _takes_rights(effect.content)
    if effect.action in ("delete", "untrack") and "__pycache__" in file.path:
        return False
    if effect.action == "untrack" and (file.rule == "config.state" or ".local." in file.path):
        return False  # these should never have been committed
    if effect.action in ("edit", "write") and effect.pattern and not _may_match(effect, file):
        return False
    return not file.shared or _alters_sections(effect, file, writers)


def _takes_rights(mode: str | None) -> bool:
    return mode is not None and ("-" in mode or not ("+" in mode or mode[-3:-2] == "7"))


def _edited(effect: Effect, text: str) -> str | None:
    from .sed import edited

    return edited(text, effect.content or "", effect.call.argv)


def _may_match(effect: Effect, file: File) -> bool:
    """Whether a search and replace over many files is likely to change this one."""
    from .sections import read

    text = read(file.path)
    after = _edited(effect, text) if text else None
    if after is not None:
        return after != text
    return not effect.path.endswith("/*") or bool(names.rule_for_place(effect.path.lower()))


def _alters_sections(effect: Effect, file: File, writers: dict[str, Effect]) -> bool:
    from .sections import read

    if effect.action in ("delete", "move", "untrack"):
        return file.changed_by("", (), "")
    if effect.action == "edit":
        clue = effect.content or effect.call.stdin or effect.call.text
        after = _edited(effect, read(file.path))
        return file.changed_by(after, (), clue) or _loses_checks(clue, file)
    if effect.source and effect.source not in writers:
        return file.changed_by(read(effect.source), (), "")
    maker = writers[effect.source] if effect.source else effect
    if maker.content is not None and UNKNOWN not in maker.content:
        start = read(file.path) if effect.action == "append" else ""
        return file.changed_by(start + maker.content, (), "")
    if maker.call.argv[0] in WHOLESALE and maker.content is None:
        return file.changed_by("", (), "")
    calls = filter(None, (maker.call, maker.call.upstream))
    clue = "\n".join(f"{' '.join(call.argv[1:])}\n{call.stdin or ''}" for call in calls)
    return file.changed_by(None, (), clue)


def _loses_checks(script: str, file: File) -> bool:
    """For a script such as `12,14d`: whether the lines that it addresses hold a check setting."""

    from .sections import read

    found = regex(r"(\d{1,9})(?:,(\d{1,9}|\$))?").match(script)
    if not found:
        return False
    lines = read(file.path).splitlines(True)
    last = len(lines) if found[2] == "$" else int(found[2] or found[1])
    return file.changed_by("".join(lines[: int(found[1]) - 1] + lines[last:]), (), "")
