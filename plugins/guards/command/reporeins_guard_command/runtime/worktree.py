"""Asks git, once for a command line, which deletions inside the project would lose work."""

from __future__ import annotations

import os
from bisect import bisect_left

from reporeins_runtime.globs import clue, matches, stem
from reporeins_runtime.rulebook import ask_git
from reporeins_runtime.shell.places import whole

from . import names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.shell.model import Effect

    from .target import Target

TRACKED, MODIFIED, UNTRACKED = "H", "C", "?"
MOST_PATHSPECS = 100


def losses(root: str, targets: list[Target], effects: list[Effect]) -> Iterator[Target]:
    """The targets that hold work."""
    starts = sorted({_start(target) for target in targets})
    narrowed = starts if all(starts) and len(starts) <= MOST_PATHSPECS else []
    listing = ask_git(root, "ls-files", "-ztcmo", "--exclude-standard", "--", *narrowed)
    files = sorted((line[2:], line[0]) for line in (listing or "").split("\0") if line)
    moved = {
        e.path for e in effects if e.action == "move" and not names.is_output(e.path[len(root) :])
    }
    arrivals = " ".join(f"{e.path}/" for e in effects if e.source in moved)
    for target in targets:
        states = _states(target, files)
        if listing is None and (target.effect.pattern or os.path.isdir(target.path)):
            states = {UNTRACKED}
        if _loses(target, states, whole(target.effect.path) + "/" in arrivals):
            yield target


def _loses(target: Target, states: set[str], moves: bool) -> bool:
    relative, effect = target.relative, target.effect
    name = relative.rpartition("/")[2]
    if not effect.pattern and os.path.islink(target.path):
        return False
    if not effect.pattern and os.path.isfile(target.path):
        store = name.startswith(".env") and not states
        return MODIFIED in states or store
    if states - {UNTRACKED}:
        return True
    if names.is_output(relative):
        return False
    precious = names.named(relative, names.DATA)
    if effect.pattern and not effect.recursive and whole(relative) == relative:
        return precious or name[1:] in names.SOURCE or name.startswith(".env")
    if states or os.path.isdir(whole(target.path)):
        return bool(states) or precious
    # Nothing is there now. The shell may be in another folder than the client reports, or the
    # command may move something there first, so a name that sounds like work still asks.
    return moves or precious or names.named(name, names.WORK) or name[1:] in names.SOURCE


def _start(target: Target) -> str:
    """The part of its path that holds no wildcard."""
    if not target.effect.pattern:
        return target.relative
    return stem(target.relative)


def _states(target: Target, files: list[tuple[str, str]]) -> set[str]:
    """Git's states of the files that the target covers. Ignored files have none."""
    start = _start(target)
    under = files[
        bisect_left(files, (start,)) : bisect_left(files, (start + "0",)) if start else None
    ]
    if not target.effect.pattern:
        return {state for path, state in under if (path + "/").startswith(start + "/")}
    glob, hint = target.relative, clue(target.relative)
    globs = (glob, glob + "/**") if target.effect.recursive else (glob,)
    return {state for path, state in under if hint in path and any(matches(g, path) for g in globs)}
