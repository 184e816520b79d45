"""Tells whether a project's files have changed, whichever tool changed them."""

from __future__ import annotations

import os
import zlib

from reporeins_runtime.programs import output

_STATUS = "--no-optional-locks status --porcelain=v2 -bz -uall --no-renames --no-ahead-behind"
_FIELDS_BEFORE_PATH = {"1": 8, "u": 10, "?": 1}
_UNWALKED = ("node_modules", "__pycache__", "venv", "target", "build", "dist")


def fingerprint(root: str) -> tuple[str, bool]:
    """A value that changes when a file does, and whether anything is uncommitted."""
    status = output(root, "git", *_STATUS.split(), "--", ".", ":!.reporeins", check=False)
    commit, *entries = status.split("\0")
    if status:
        top = output(root, "git", "rev-parse", "--show-toplevel")
        listed = (entry for entry in entries if entry[:1] in _FIELDS_BEFORE_PATH)
        paths = [os.path.join(top, e.split(" ", _FIELDS_BEFORE_PATH[e[0]])[-1]) for e in listed]
    else:
        paths = _walk(root)
    stamps = ascii([commit, *map(_stamp, sorted(paths))])
    return f"{zlib.crc32(stamps.encode()):08x}", bool(paths)


def _walk(root: str) -> list[str]:
    found: list[str] = []
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if name[0] != "." and name not in _UNWALKED]
        found += (os.path.join(folder, name) for name in names)
    return found


def _stamp(path: str) -> tuple[str, int, int]:
    try:
        status = os.lstat(path)
    except OSError:
        return path, -1, 0
    return path, status.st_size, status.st_mtime_ns
