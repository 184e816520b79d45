"""Gives the model a path's rules and nested AGENTS.md files when it first touches that path."""

from __future__ import annotations

import os

from .event import Verdict
from .globs import matches
from .touched import FOREIGN, touched
from .workspace import RUNTIME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .event import Event
    from .workspace import Workspace

INDEX = f"{RUNTIME}/scoped.json"
NESTED = "AGENTS.md"
RULE = "runtime.instructions"
MOST_CHARACTERS = 9500
"""Clients cut a hook's context at 10,000."""
MOST_PATHS = 200


def rule_path(name: str) -> str:
    return f".reporeins/compiled/rules/{name}.md"


def begin(event: Event) -> Iterator[Verdict]:
    """What the client should have loaded at its start."""
    if event.overlooked:
        from .seen import claim

        yield from _notes(event, claim(event, [*event.overlooked]))


def chain(workspace: Workspace, folder: str) -> list[str]:
    """The AGENTS.md files from the root down to an absolute folder."""
    return [NESTED, *_nested(workspace, [workspace.relative(folder) or "."])]


def deliver(event: Event) -> Iterator[Verdict]:
    way = event.workspace.manifest["delivery"].get(event.harness)
    if not way:
        return
    files = dict.fromkeys(path.replace("\0", "_") for _, path in touched(event, ignore="delete"))
    paths = [path for path in map(event.workspace.relative, list(files)[:MOST_PATHS]) if path]
    due = _rules(event, paths) if way["rules"] and paths else []
    nested = _nested(event.workspace, paths) if way["nested"] != "native" else []
    if not (due or nested or event.overlooked):
        return
    from .seen import claim

    # What the agent has just opened, or the client brings by itself, is not sent again.
    known = {event.workspace.relative(path) for path in _opened(event)}
    by_client = way["nested"] == "unread" and event.reads
    known.update(path for path in nested if by_client or event.client_loads(path))
    fresh = claim(event, [*event.overlooked, *nested, *due])
    yield from _notes(event, [path for path in fresh if path not in known])


def _opened(event: Event) -> list[str]:
    effects = () if event.command is None else event.script.effects
    shown = (e for e in effects if e.action == "read" and e.call.argv[:1] == ["cat"])
    whole = event.command is not None and len(event.script.calls) == 1
    return [*event.reads, *(e.path for e in shown if whole and "\0" not in e.path)]


def forget(event: Event) -> None:
    """After a compaction, everything is due again."""
    from .seen import reset, sweep

    if event.kind == "before_compact" or event.compacted or not event.session:
        reset(event)
    else:
        sweep(event.workspace)


def _rules(event: Event, paths: list[str]) -> list[str]:
    everything = "\n".join(paths)
    return [
        rule_path(name)
        for clue, glob, name in event.workspace.compiled(INDEX)["globs"]
        if clue in everything and any(clue in path and matches(glob, path) for path in paths)
    ]


def _nested(workspace: Workspace, paths: list[str]) -> list[str]:
    """From the outermost folder in."""
    found: dict[str, None] = {}
    for path in paths:
        folder = ""
        for part in path.split("/"):
            if part in FOREIGN or part == ".":
                break
            folder += f"{part}/"
            found[folder + NESTED] = None
    return [
        path
        for path in found
        if os.path.isfile(workspace.path(path))
        # A link may lead out of the project, or to the root file, which is loaded already.
        and workspace.relative(os.path.realpath(workspace.path(path))) not in (None, NESTED)
    ]


def _notes(event: Event, paths: list[str]) -> Iterator[Verdict]:
    """The texts that fit in the reply, and the names of the others."""
    room = MOST_CHARACTERS - sum(len(v.reason) + len(v.instead) + 3 for v in event.verdicts)
    room -= min(room // 4, sum(len(path) + 3 for path in paths) + 100)
    left = []
    for path in paths:
        try:
            with open(event.workspace.path(path), encoding="utf-8", errors="replace") as file:
                text = file.read(MOST_CHARACTERS * 2).removeprefix("\ufeff").strip()
        except OSError:
            continue
        note = f"Instructions for the files that you are working on, from {path}:\n{text}"
        if len(note) > room:
            left.append(path)
        elif text:
            room -= len(note) + 2
            yield Verdict("note", RULE, note)
    if left:
        names = "".join(f"\n- {path}" for path in left)
        yield Verdict("note", RULE, f"Read these instructions too, before you go on:{names}")
