"""Where the marks of each plot go. Widths are percentages, so that text keeps its size."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from reporeins_dashboard.runtime.sections import Data

ROW = 26
"""The height of a graph's node, in pixels."""
ARCS = 110
"""The width that the graph's arcs have."""


class Span(NamedTuple):
    """One part of a stacked bar."""

    name: str
    number: int
    start: float
    size: float


def share(value: float, whole: float) -> float:
    """From 0 to 100. Anything at all fills a whole of nothing."""
    return round(min(100, 100 * value / whole), 2) if whole else 100 * bool(value)


def stack(counts: Mapping[str, int], whole: int = 0) -> Iterator[Span]:
    whole, start = whole or sum(counts.values()), 0
    for name, count in counts.items():
        if count:
            yield Span(name, count, share(start, whole), share(count, whole))
        start += count


def busiest(days: Sequence[Data]) -> int:
    return max(sum(day["counts"].values()) for day in days)


def means(pairs: Sequence[Data]) -> list[tuple[str, float, float]]:
    """Each scenario with the mean score of either side, the largest gain first."""
    scenarios: dict[str, list[Data]] = {}
    for pair in pairs:
        scenarios.setdefault(pair["scenario"], []).append(pair)
    rows = [
        (name, fmean(p["against"] for p in group), fmean(p["variant"] for p in group))
        for name, group in scenarios.items()
    ]
    return sorted(rows, key=lambda row: row[1] - row[2])


def histogram(pairs: Sequence[Data]) -> dict[int, int]:
    """The pairs by difference, in tenths. Only a tie counts as 0."""
    differences = (round(pair["variant"] - pair["against"], 6) for pair in pairs)
    return Counter(round(10 * d) or (d > 0) - (d < 0) for d in differences)


def arcs(graph: Data) -> Iterator[tuple[Data, str]]:
    """Each link, with a path that leaves just below one node's middle and ends above another's."""
    rows = {node["id"]: ROW * (number + 0.5) for number, node in enumerate(graph["nodes"])}
    for link in graph["links"]:
        start, end = rows[link["from"]] + 3, rows[link["to"]] - 3
        reach = round(ARCS - 25 - (ARCS + 5) * abs(end - start) / (ROW * len(rows)), 1)
        yield link, f"M{ARCS} {start}C{reach} {start} {reach} {end} {ARCS - 7} {end}"
