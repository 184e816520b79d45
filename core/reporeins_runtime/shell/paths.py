"""Turns words into program names and absolute paths."""

from __future__ import annotations

import os

from .model import UNKNOWN, Call, Effect, Glob

_STREAMS = ("/dev/null", "/dev/stdout", "/dev/stderr", "/dev/stdin", "/dev/tty", "-", "")
_GNU_NAMES = ("grm", "gfind", "gxargs", "gcp", "gmv", "gsed", "gawk", "gtimeout", "gshred", "gtar")


def basename(word: str) -> str:
    return word.replace("\\", "/").rstrip("/").rpartition("/")[2]


def program_name(word: str) -> str:
    name = (basename(word) if "/" in word or "\\" in word else word).lower()
    if name in _GNU_NAMES:
        return name[1:]
    return name[:-4] if name.endswith((".exe", ".cmd", ".bat")) else name


def resolve(word: str, cwd: str | None) -> str:
    """Absolute and normalised. It starts with `UNKNOWN` where its folder cannot be known."""
    if word[1:3] in (":\\", ":/") and word[0].isalpha():
        word = word.replace("\\", "/")
        return os.path.normpath(word[:2] + os.path.normpath(word[2:]))
    if os.name == "nt" and word[:1] == "/" and word[2:3] in ("", "/") and word[1:2].isalpha():
        return os.path.normpath(f"{word[1].upper()}:/{word[3:]}")  # Git Bash
    if not word.startswith((UNKNOWN, "/")):
        word = os.path.join(cwd or UNKNOWN, word)
    head, mark, tail = word.partition(UNKNOWN)
    if mark and ".." in tail:  # `..` must not cancel a part that may be many folders
        return head + mark + tail
    path = os.path.normpath(word.replace(UNKNOWN, "\1")).replace("\1", UNKNOWN)
    return path[1:] if path.startswith("//") else path


def folder(word: str, cwd: str | None) -> str | None:
    """The working folder after changing to `word`."""
    path = resolve(word, cwd)
    return None if path.startswith(UNKNOWN) else path


def like(model: str, text: str) -> str:
    """`text`, as a glob if `model` is one."""
    return Glob(text) if isinstance(model, Glob) else text


def touches(
    action: str,
    words: list[str],
    call: Call,
    recursive: bool = False,
    content: str | None = None,
    source: str | None = None,
) -> list[Effect]:
    """One effect for each word that names a file rather than a stream."""
    return [
        Effect(
            action,
            resolve(word, call.cwd),
            call,
            recursive=recursive,
            pattern=isinstance(word, Glob),
            content=content,
            source=source,
        )
        for word in words
        if word not in _STREAMS and not word.startswith("/dev/fd/")
    ]
