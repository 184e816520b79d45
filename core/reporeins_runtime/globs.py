"""Matches paths against globs, without regular expressions, which are slow to import and build."""

from __future__ import annotations

SPECIAL = "*?[]\\"


def matches(glob: str, path: str) -> bool:
    """Whether a `/`-separated path, or a folder above it, fits a glob without braces.

    `**` is any number of folders, and hidden names are like any other.
    """
    names = path.split("/")
    reached = {0}
    for part in glob.split("/"):
        if part == "**":
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(names) and _fits(part, names[at])}
        if not reached:
            return False
    # `src/*` is one level, as in the clients; a plain name may be a folder.
    return len(names) in reached or "*" not in part


def _fits(part: str, name: str) -> bool:
    if part == name:  # such as a route's `[id]` folder
        return True
    if "?" not in part and "[" not in part and "\\" not in part:
        return starred(part, name)
    from fnmatch import fnmatchcase

    return fnmatchcase(name, part.replace("\\[", "[[]").replace("\\", ""))


def starred(pattern: str, text: str) -> bool:
    """Whether text fits a pattern whose only wildcard is `*`."""
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    at = len(first)
    for piece in middle:
        at = text.find(piece, at)
        if at < 0:
            return False
        at += len(piece)
    return text.startswith(first) and text.endswith(last) and at <= len(text) - len(last)


def clue(glob: str) -> str:
    """The longest text that every matching path holds: a cheap test to make first."""
    pieces = glob.partition("[")[0].replace("?", "*").replace("\\", "*").split("*")
    return max((piece.strip("/") for piece in pieces), key=len)


def stem(glob: str) -> str:
    """The folders that a glob names before its first wildcard; all of it if it has none."""
    parts = glob.split("/")
    wild = (at for at, part in enumerate(parts) if any(char in part for char in SPECIAL))
    return "/".join(parts[: next(wild, None)])
