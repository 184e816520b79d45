"""Gives each trial a repository of its own, and builds each different one only once."""

import shutil
from collections import Counter
from collections.abc import Hashable, Sequence
from pathlib import Path
from threading import Lock

from reporeins.api.live import Driver
from reporeins.api.tree import Tree
from reporeins_evals import fixtures
from reporeins_evals.plan import Cell
from reporeins_evals.workbench import scratch


def _recipe(cell: Cell) -> Hashable:
    """All that `fixtures.build` makes a repository from."""
    source = None if cell.source is None else frozenset(cell.source.items())
    return cell.scenario.fixture, cell.scenario.base, tuple(cell.scenario.files.items()), source


class Templates:
    """A template is built for its first trial and copied, and its last trial takes it away."""

    def __init__(self, tree: Tree, driver: Driver, cells: Sequence[Cell], folder: Path) -> None:
        self.tree, self.driver = tree, driver
        recipes = dict.fromkeys(map(_recipe, cells))
        self._places = {recipe: folder / str(number) for number, recipe in enumerate(recipes)}
        self._wanted = Counter[Path]()
        for cell in cells:
            self._wanted[self._places[_recipe(cell)]] += len(cell.trials)
        self._lock = Lock()

    def provide(self, cell: Cell, root: Path) -> None:
        template = self._places[_recipe(cell)]
        with self._lock:
            self._wanted[template] -= 1
            if not template.exists():
                with scratch() as draft:
                    fixtures.build(
                        self.tree, cell.scenario, cell.source, self.driver, draft / "new"
                    )
                    (draft / "new").rename(template)
            if self._wanted[template]:
                shutil.copytree(template, root, symlinks=True, copy_function=shutil.copy)
            else:
                template.rename(root)
