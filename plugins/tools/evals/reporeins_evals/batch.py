"""Runs a plan's trials, and says how each ends."""

from collections.abc import Sequence
from functools import partial
from threading import Lock

from reporeins_evals.display import say
from reporeins_evals.plan import Cell
from reporeins_evals.pool import parallel
from reporeins_evals.results import Trial
from reporeins_evals.summaries import issues_of
from reporeins_evals.templates import Templates
from reporeins_evals.trials import Rig
from reporeins_evals.workbench import scratch

MOST_ERRORS = 4
"""In a row. After them a key is wrong or a limit is reached, and more trials would only fail."""


class Batch:
    """Runs trials until too many in a row end in an error."""

    def __init__(self, rig: Rig, templates: Templates) -> None:
        self.rig, self.templates = rig, templates
        self.errors = 0
        self.given_up = False
        self._counting = Lock()

    def run(self, cell: Cell, trial: Trial) -> Trial | None:
        if self.errors >= MOST_ERRORS:
            self.given_up = True
            return None
        done = self.rig.run(cell, trial, self.templates)
        with self._counting:
            if done and done.stage != "setup":
                self.errors = self.errors + 1 if done.error else 0
        return done


def run(rig: Rig, cells: Sequence[Cell], jobs: int) -> None:
    # The two halves of a pair run side by side, so an interrupted run still has whole pairs.
    order = sorted(
        ((cell, trial) for cell in cells for trial in cell.trials),
        key=lambda entry: (entry[1].scenario, entry[1].number),
    )
    with scratch() as folder:
        batch = Batch(rig, Templates(rig.tree, rig.client.driver, cells, folder))
        tasks = [partial(batch.run, *entry) for entry in order]
        with parallel(tasks, jobs, rig.limits.stop) as finished:
            for count, trial in enumerate(filter(None, finished), 1):
                name = f"{trial.scenario}, {trial.variant} #{trial.number}"
                say(f"[{count}/{len(order)}] {name}: {_ending(trial)}", err=True)
    if batch.given_up:
        say(f"Stopped after {MOST_ERRORS} errors in a row.", err=True)


def _ending(trial: Trial) -> str:
    if trial.error:
        return issues_of(trial)[0]
    return f"{'pass' if trial.passed else 'fail'} {trial.score:.2f} in {trial.seconds:.0f} s"
