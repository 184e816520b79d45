"""A stack plugin as data. Every stack's `plugin.py` imports this, so it stays cheap.

stack = Stack("zig", __file__, clues=("build.zig",), toolchain="my_plugin.toolchain")
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
reporeins_setup = stack.setup
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from reporeins.api import Catalog, Signal, hookimpl

if TYPE_CHECKING:
    from reporeins.api.project import Project
    from reporeins.api.tree import Tree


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


class Stack:
    """The hooks of a stack whose catalog lies beside `module_file`.

    Any one of `clues` shows the stack. Only then are `areas` (clues by profile) tried and
    `toolchain` imported: a module with `packages(survey)`, which yields `Package`s, and
    `setup(needs)`, which yields GitHub Actions steps.
    """

    def __init__(
        self,
        name: str,
        module_file: str,
        *,
        clues: Iterable[Clue],
        areas: Mapping[str, Iterable[Clue]] | None = None,
        toolchain: str = "",
    ) -> None:
        self.name = name
        self.module_file = module_file
        self.clues = clues
        self.areas = areas or {}
        self.toolchain = toolchain

    @hookimpl
    def catalogs(self) -> list[Catalog]:
        return [Catalog(self.name, Path(self.module_file).with_name("catalog"), "stack")]

    @hookimpl
    def detect(self, tree: Tree) -> list[Signal]:
        from reporeins.api.survey.signals import stack_signals

        return stack_signals(self, tree)

    @hookimpl
    def setup(self, project: Project) -> list[Step]:
        from importlib import import_module

        from reporeins.api.survey.needs import Needs

        return list(import_module(self.toolchain).setup(Needs(project))) if self.toolchain else []
