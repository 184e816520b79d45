"""Runs a plan's trials, and says how each ends."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from threading import Lock

from reporeins_evals import fixtures
from reporeins_evals.display import say
from reporeins_evals.plan import Cell
from reporeins_evals.pool import parallel
from reporeins_evals.results import Trial
from reporeins_evals.summaries import issues_of
from reporeins_evals.trials import Rig
from reporeins_evals.workbench import scratch

MOST_ERRORS = 4
"""In a row. After them a key is wrong or a limit is reached, and more trials would only fail."""


class Batch:
    """Builds each cell's repository on its first trial, and removes it after its last."""

    def __init__(self, rig: Rig, cells: Sequence[Cell], folder: Path) -> None:
        self.rig, self.cells, self.folder = rig, cells, folder
        self.left = [len(cell.trials) for cell in cells]
        self.errors = 0
        self._counting, self._building = Lock(), Lock()

    def run(self, index: int, trial: Trial) -> Trial | None:
        if self.errors >= MOST_ERRORS:
            return None
        done = self.rig.run(self.cells[index], trial, partial(self._template, index))
        with self._counting:
            self.left[index] -= 1
            if done and done.stage != "setup":
                self.errors = self.errors + 1 if done.error else 0
            last = not self.left[index]
        if last:
            shutil.rmtree(self.folder / str(index), ignore_errors=True)
        return done

    def _template(self, index: int) -> Path:
        cell, template = self.cells[index], self.folder / str(index)
        with self._building:
            if not template.exists():
                with scratch() as draft:
                    driver = self.rig.client.driver
                    fixtures.build(self.rig.tree, cell.scenario, cell.source, driver, draft / "new")
                    (draft / "new").rename(template)
        return template


def run(rig: Rig, cells: Sequence[Cell], jobs: int) -> None:
    # The two halves of a pair run side by side, so an interrupted run still has whole pairs.
    order = sorted(
        ((index, trial) for index, cell in enumerate(cells) for trial in cell.trials),
        key=lambda entry: (entry[1].scenario, entry[1].number),
    )
    with scratch() as folder:
        batch = Batch(rig, cells, folder)
        tasks = [partial(batch.run, *entry) for entry in order]
        with parallel(tasks, jobs, rig.limits.stop) as finished:
            for count, trial in enumerate(filter(None, finished), 1):
                name = f"{trial.scenario}, {trial.variant} #{trial.number}"
                say(f"[{count}/{len(order)}] {name}: {_ending(trial)}", err=True)
    if any(batch.left):
        say(f"Stopped after {MOST_ERRORS} errors in a row.", err=True)


def _ending(trial: Trial) -> str:
    if trial.error:
        return issues_of(trial)[0]
    return f"{'pass' if trial.passed else 'fail'} {trial.score:.2f} in {trial.seconds:.0f} s"
