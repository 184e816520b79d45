"""Sections as lines for a terminal. Every cell passes through `cell`, so text stays text."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from reporeins_runtime.human import visible

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

    from .sections import Data

    View = tuple[str, Callable[[Any], Iterable[str]]]

MOST_ROWS = 5
LONGEST_CELL = 70
EMPTY = {
    "backlog": "No tasks yet. Record one with `backlog add TITLE`.",
    "guards": "No guard has objected in the last 30 days. Try one with `guard test COMMAND`.",
    "memory": "Memory is empty. Start with `memory add long TEXT`.",
}


def cell(value: object, longest: int = LONGEST_CELL) -> str:
    text = f"{value:,}" if isinstance(value, int) else " ".join(str(value).split())
    return visible(text if len(text) <= longest else f"{text[: longest - 3]}...")


def table(rows: Iterable[Sequence[object]]) -> list[str]:
    cells = [[cell(value) for value in row] for row in rows]
    widths = [max(len(row[n]) for row in cells) for n in range(len(cells[0]) if cells else 0)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def sentence(text: str) -> str:
    return cell(text, 500)


def first(rows: Sequence[Sequence[object]]) -> list[str]:
    rest = len(rows) - MOST_ROWS
    return table(rows[:MOST_ROWS]) + [f"and {rest:,} more"] * (rest > 0)


def counted(counts: Mapping[str, int]) -> str:
    return sentence(", ".join(f"{count:,} {name}" for name, count in counts.items() if count))


def damaged(section: Data) -> list[str]:
    return first([("Damaged:", fault["file"], fault["message"]) for fault in section["damaged"]])


def backlog(section: Data) -> Iterator[str]:
    states = section["states"]
    yield counted({state["state"]: state["count"] for state in states}) or EMPTY["backlog"]
    rows = [(t["id"], t["priority"], s["state"], t["title"]) for s in states for t in s["tasks"]]
    yield from first(sorted(rows, key=lambda row: row[1]))
    yield from damaged(section)


def guards(section: Data) -> Iterator[str]:
    yield counted(section["totals"]) or EMPTY["guards"]
    if section["rules"]:
        sums = [sum(day["counts"].values()) for day in section["days"]]
        yield f"By day, for the last week: {' '.join(map(str, sums[-7:]))}"
    yield from first([(rule["count"], rule["rule"], rule["summary"]) for rule in section["rules"]])


def memory(section: Data) -> Iterator[str]:
    used = [row for row in section["budgets"] if row["tokens"]]
    yield from table(
        (
            r["name"],
            f"{r['tokens']:,} of {r['budget']:,} tokens",
            "over" * (r["tokens"] > r["budget"]),
        )
        for r in used
    ) or [EMPTY["memory"]]
    if section["pending"]:
        yield f"Waiting for a human (`memory approve`): {section['pending']}"
    yield from (sentence(f"Due: {step}") for step in section["due"])
    yield from damaged(section)


def use(row: Data) -> str:
    """How much of a limit is taken."""
    if not row["limit"]:
        return "no limit"
    return (
        f"{'at most' if row['used'] is None else format(row['used'], ',') + ' of'} {row['limit']:,}"
    )


def limits(rows: Sequence[Data]) -> list[str]:
    return table((row["title"], use(row)) for row in rows)


VIEWS: dict[str, View] = {
    "backlog": ("Backlog", backlog),
    "guards": ("Guards, last 30 days", guards),
    "memory": ("Memory", memory),
    "limits": ("Limits", limits),
}


def render(data: Data, views: Mapping[str, View]) -> str:
    """The sections that have a view, in the order of the data."""
    blocks = []
    for name in filter(views.__contains__, data):
        title, view = views[name]
        why = data["unavailable"].get(name)
        lines = view(data[name]) if why is None else [sentence(why)]
        blocks.append("\n  ".join([title, *lines]))
    return "\n\n".join(blocks)


def as_json(data: Data) -> str:
    """In ASCII, since some control characters may stand bare in JSON."""
    return json.dumps(data, indent=2)
