"""The paths that a call reads or changes, whether through a tool or through the shell."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .event import Event

MOST_MATCHES = 2000
FOREIGN = frozenset(("node_modules", ".venv", "site-packages", ".git"))
"""What is below these is a dependency's or a tool's, and not the project's own."""


def touched(event: Event, ignore: str = "", deep: bool = False) -> Iterator[tuple[str, str]]:
    """Pairs of an `Effect.action` and an absolute path, except for the action to `ignore`.

    A glob also gives what it matches; with `deep`, at any depth where it has `**`.
    """
    named = [("read", path) for path in event.reads]
    named += (("delete" if change.deleted else "write", change.path) for change in event.changes)
    yield from (pair for pair in named if pair[0] != ignore)
    room = MOST_MATCHES
    for effect in () if event.command is None else event.script.effects:
        if effect.call.remote or effect.action == ignore:
            continue
        yield effect.action, effect.path
        if effect.pattern and room and "\0" not in effect.path:
            from glob import iglob
            from itertools import islice

            # Outside the project, `**` could walk the whole disk.
            recursive = deep and event.workspace.relative(effect.path) is not None
            for path in islice(iglob(effect.path, recursive=recursive), room):
                room -= 1
                yield effect.action, path


def below(folder: str) -> list[str]:
    """The project's own files in a folder, up to a bound."""
    found: list[str] = []
    if os.path.basename(folder) in FOREIGN or os.path.islink(folder):
        return found
    for visits, (top, folders, names) in enumerate(os.walk(folder)):
        folders[:] = [name for name in folders if name not in FOREIGN]
        found += (os.path.join(top, name) for name in names)
        if len(found) + visits > MOST_MATCHES:
            break
    return found[:MOST_MATCHES]
