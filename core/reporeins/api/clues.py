"""The terms in which a stack says what to look for, and what it found."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Containing(NamedTuple):
    """A clue: one of the files that `files` names has a match for `regex`."""

    files: str
    regex: str


Clue = str | Containing
"""As a string, one of these, each with at most one `*`:

- `main.c`, `*.c`: a file of that name in the project's own folders, at any depth
- `./main.c`, `.ci/*.yml`: a file at that path from the root
- `npm:left-pad`, `pypi:zope-*`: a direct run-time dependency; see `survey.dependencies`
- `npm+dev:left-pad`: the same, or a development dependency
"""


Step = Mapping[str, Any]
"""A step of a GitHub Actions job."""


class Task(NamedTuple):
    """A command line, and the file (and key) that shows it to be real."""

    line: str
    evidence: str


class Package(NamedTuple):
    """A folder with commands of its own, by role."""

    folder: str
    tasks: Mapping[str, Task]
    name: str = ""
    manifest: str = ""
    """Where `name` comes from."""
    recursive: bool = True
    """Whether its commands also reach the stack's packages below it."""
