"""What evals offer to the dashboard."""

from pathlib import Path

from reporeins.api import cli
from reporeins_evals import results, summaries
from reporeins_evals.settings import HARNESS, RESULTS
from reporeins_evals.static import totals


def audit(root: Path) -> summaries.Data:
    _, scores = cli.evaluate(root)
    return {**totals(scores), "axes": [score._asdict() for score in scores]}


def stored(root: Path) -> summaries.Data:
    trials = results.load([root / RESULTS]).values()
    comparisons = summaries.against_each(trials, HARNESS)
    return {"groups": summaries.report(trials), "comparisons": comparisons}
