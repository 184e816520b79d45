"""Stored trials as the data of `eval report` and `eval compare`."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import Any

from attrs import asdict

from reporeins_evals import results, stats
from reporeins_evals.results import Conditions, Trial
from reporeins_evals.settings import BASELINE

MEASURES = ("tokens", "cost", "seconds")
Data = dict[str, Any]


def report(trials: Iterable[Trial]) -> list[Data]:
    """One entry for each set of conditions, the newest first."""
    found = []
    for conditions, group in results.current(trials).items():
        cells = groupby(group, key=lambda trial: (trial.scenario, trial.variant))
        rows = [_row(list(cell)) for _, cell in cells]
        variants = sorted({trial.variant for trial in group})
        totals = [_total(name, group, rows) for name in variants]
        found.append(_heading(conditions, group) | {"variants": totals, "rows": rows})
    return found


def _heading(conditions: Conditions, group: Sequence[Trial]) -> Data:
    latest = max(trial.time for trial in group)
    return {**asdict(conditions), "label": str(conditions), "time": latest}


def _counts(trials: Sequence[Trial]) -> Data:
    scored = [trial for trial in trials if not trial.error]
    return {
        "trials": len(scored),
        "errors": len(trials) - len(scored),
        "capped": sum(bool(trial.capped) for trial in scored),
        "passes": sum(bool(trial.passed) for trial in scored),
        "score": stats.average([trial.score or 0 for trial in scored]),
        **{name: stats.middle(getattr(trial, name) for trial in scored) for name in MEASURES},
    }


def _row(trials: Sequence[Trial]) -> Data:
    counts = _counts(trials)
    axes = sorted({axis for trial in trials for axis in trial.axes})
    issues = Counter(issue for trial in trials for issue in issues_of(trial))
    return {
        "scenario": trials[0].scenario,
        "variant": trials[0].variant,
        **counts,
        "pass_at_3": stats.pass_at(3, counts["passes"], counts["trials"]),
        "axes": {a: stats.average([t.axes[a] for t in trials if a in t.axes]) for a in axes},
        "issues": dict(issues.most_common()),
    }


def _total(variant: str, group: Sequence[Trial], rows: Sequence[Data]) -> Data:
    rates = [row["pass_at_3"] for row in rows if row["variant"] == variant]
    counts = _counts([trial for trial in group if trial.variant == variant])
    known = [rate for rate in rates if rate is not None]
    return {"variant": variant, **counts, "pass_at_3": stats.average(known)}


def issues_of(trial: Trial) -> list[str]:
    """Why a trial lost points, or has none."""
    if trial.error:
        return [f"{trial.stage} error: {' '.join(trial.error.split())[:200]}"]
    failed = [check.name for check in trial.checks if not check.passed]
    return failed + [f"judge: {mark.code}" for mark in trial.marks.values() if mark.score < 1]


def compare(trials: Iterable[Trial], variant: str, against: str) -> list[Data]:
    """One entry for each set of conditions that has both variants, the newest first."""
    found = []
    for conditions, group in results.current(trials).items():
        ours, theirs = (
            {(t.scenario, t.number): t for t in group if t.variant == name}
            for name in (variant, against)
        )
        both = [(ours[key], theirs[key]) for key in ours if key in theirs]
        # A variant that was run before the source changed differs in more than its own items.
        both = [pair for pair in both if len({trial.source for trial in pair} - {""}) <= 1]
        if both:
            names = {"variant": variant, "against": against}
            found.append(_heading(conditions, group) | names | _comparison(both))
    return found


def variants(trials: Iterable[Trial]) -> list[str]:
    """The baseline first."""
    return sorted({trial.variant for trial in trials}, key=lambda name: (name != BASELINE, name))


def against_each(trials: Collection[Trial], variant: str) -> list[Data]:
    others = (name for name in variants(trials) if name != variant)
    return [one for other in others for one in compare(trials, variant, other)]


def _comparison(both: Sequence[tuple[Trial, Trial]]) -> Data:
    pairs = [(one, other) for one, other in both if not (one.error or other.error)]
    differences = [(one.score or 0) - (other.score or 0) for one, other in pairs]
    return {
        **stats.decide(differences)._asdict(),
        "errors": len(both) - len(pairs),
        "changes": {name: _change(name, pairs) for name in MEASURES},
        "notes": _notes(pairs),
        "pairs": [
            {"scenario": a.scenario, "number": a.number, "variant": a.score, "against": b.score}
            for a, b in pairs
        ],
    }


def _change(measure: str, pairs: Sequence[tuple[Trial, Trial]]) -> Data | None:
    """Medians of each side, and of the paired differences."""
    values = [(getattr(one, measure), getattr(other, measure)) for one, other in pairs]
    known = [pair for pair in values if None not in pair]
    if not known:
        return None
    return {
        "variant": stats.middle(one for one, _ in known),
        "against": stats.middle(other for _, other in known),
        "difference": stats.middle(one - other for one, other in known),
    }


def _notes(pairs: Sequence[tuple[Trial, Trial]]) -> list[str]:
    notes = []
    for field in ("client_version", "reported_model"):
        values = [{getattr(trial, field) for trial in pair} - {""} for pair in pairs]
        if mixed := sorted({value for pair in values if len(pair) > 1 for value in pair}):
            what = field.replace("_", " ")
            notes.append(f"Some pairs differ in {what} ({', '.join(mixed)}): rerun with --fresh.")
    if len({one.scenario for one, _ in pairs}) == 1:
        notes.append(f"This speaks for one scenario alone, {pairs[0][0].scenario}.")
    return notes
