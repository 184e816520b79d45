"""The arithmetic of a verdict."""

from collections.abc import Iterable, Sequence
from math import comb
from statistics import fmean, median
from typing import NamedTuple

ALPHA = 0.05
LEAST_EFFECT = 0.05
LEAST_PAIRS = 6
"""With fewer untied pairs, even a clean sweep has p above `ALPHA`."""


class Verdict(NamedTuple):
    """What paired differences of score say."""

    verdict: str
    reason: str
    wins: int
    losses: int
    ties: int
    p: float
    median_difference: float | None
    mean_difference: float | None


def sign_test(wins: int, losses: int) -> float:
    """The exact two-sided p-value."""
    untied, term, tail = wins + losses, 1, 0
    for count in range(min(wins, losses) + 1):
        tail += term
        term = term * (untied - count) // (count + 1)
    return min(1.0, 2 * tail / (1 << untied))


def pass_at(k: int, passes: int, trials: int) -> float | None:
    """The chance that one of `k` trials drawn from these passes; None with fewer than `k`."""
    return 1 - comb(trials - passes, k) / comb(trials, k) if trials >= k else None


def middle(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(median(known), 6) if known else None


def average(values: Sequence[float]) -> float | None:
    return round(fmean(values), 6) if values else None


def decide(differences: Sequence[float]) -> Verdict:
    rounded = [round(difference, 6) for difference in differences]
    wins, losses = sum(d > 0 for d in rounded), sum(d < 0 for d in rounded)
    p, effect = sign_test(wins, losses), middle(rounded)
    word = "INCONCLUSIVE"
    if wins + losses < LEAST_PAIRS:
        reason = f"a verdict needs {LEAST_PAIRS} untied pairs, and this has {wins + losses}"
    elif p >= ALPHA:
        reason = f"p is not under {ALPHA}"
    elif effect is None or abs(effect) <= LEAST_EFFECT:
        reason = f"the median difference is within {LEAST_EFFECT}"
    else:
        word = "HELPS" if effect > 0 else "HURTS"
        reason = f"p is under {ALPHA} and the median difference is beyond {LEAST_EFFECT}"
    ties = len(rounded) - wins - losses
    return Verdict(word, reason, wins, losses, ties, p, effect, average(rounded))
