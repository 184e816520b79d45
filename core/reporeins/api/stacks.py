"""A stack plugin as data. Every stack's `plugin.py` imports this, so it stays cheap.

stack = Stack("zig", __file__, clues=("build.zig",), toolchain="my_plugin.toolchain")
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
reporeins_setup = stack.setup
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from reporeins.api import Catalog, Signal, hookimpl
from reporeins.api.clues import Clue, Containing, Package, Step, Task

if TYPE_CHECKING:
    from reporeins.api.project import Project
    from reporeins.api.tree import Tree


__all__ = ["Clue", "Containing", "Package", "Stack", "Step", "Task"]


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

        return stack_signals(tree, self.name, self.clues, self.areas, self.toolchain)

    @hookimpl
    def setup(self, project: Project) -> list[Step]:
        from importlib import import_module

        from reporeins.api.survey.needs import Needs

        return list(import_module(self.toolchain).setup(Needs(project))) if self.toolchain else []
