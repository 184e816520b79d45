"""Findings as GitHub Actions shows them beside a pull request's lines."""

from __future__ import annotations

import os

from .errors import located
from .human import visible


def annotation(
    root: str,
    title: str,
    message: str,
    file: str = "",
    line: int = 0,
    remedy: str = "",
    level: str = "error",
) -> str:
    """The line to print. `file` is relative to `root`, which may lie below the checkout's top."""
    place = {"title": title, "file": file and _from_checkout(root, file), "line": line}
    fields = ",".join(
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in place.items()
        if value
    )
    return f"::{level} {fields}::{_escaped(located(message, file, 0, remedy))}"


def _from_checkout(root: str, file: str) -> str:
    top = os.path.join(os.path.realpath(os.environ.get("GITHUB_WORKSPACE") or root), "")
    path = os.path.join(os.path.realpath(root), file)
    return path[len(top) :].replace(os.sep, "/") if path.startswith(top) else file


def _escaped(text: str) -> str:
    return visible(text).replace("%", "%25").replace("\n", "%0A")
