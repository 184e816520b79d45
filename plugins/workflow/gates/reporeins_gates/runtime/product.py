"""The `product` gate: intent before a plan, and a plan in order of value."""

from __future__ import annotations

import re

from reporeins_runtime.errors import Refusal

from .reading import lacking, rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .project import Project

INTENT = {
    "actor": ("actor", "who"),
    "need": ("need", "problem"),
    "outcome": ("outcome", "goal"),
    "acceptance": ("acceptance",),
}
VALUES = {"high": 3, "medium": 2, "low": 1}
VALUE = re.compile(r"\bvalue[*_]*\s*[:=][*_\s]*([\w.]+)", re.IGNORECASE)


def check(project: Project) -> Iterator[Refusal]:
    for folder in project.features():
        plan, intent = project.find(folder, "plan.md"), project.find(folder, "intent.md")
        if not plan:
            continue
        if intent:
            for name, line in lacking(project.read(intent), INTENT):
                remedy = f"Fill in '## {name.capitalize()}' before planning."
                yield Refusal(f"names no {name}, and the feature has a plan", intent, line, remedy)
        else:
            yield Refusal(
                "is a plan without an intent", plan, 1, f"Write {folder}/intent.md first."
            )
        yield from _order(project.read(plan), plan)


def _order(text: str, path: str) -> Iterator[Refusal]:
    lines, steps = text.split("\n"), []
    for line, columns, whole in rows(text):
        stated = VALUE.search(whole)
        if "value" in columns or stated or lines[line - 1].lstrip()[0].isdigit():
            steps.append((line, columns.get("value", stated[1] if stated else "")))
    how = "Give each step a value: high, medium or low, or a number."
    if not steps:
        yield Refusal("has no steps with a value", path, 1, how)
    previous = None
    for line, typed in steps:
        word = typed.strip("*_. ").lower()
        value = float(word) if re.fullmatch(r"\d+(\.\d+)?", word) else VALUES.get(word)
        if value is None:
            yield Refusal(
                f"has a step whose value is '{typed}'" if typed else "has a step without a value",
                path,
                line,
                how,
            )
            continue
        if previous and value > previous[0]:
            cause = f"has a step of value {word} after one of value {previous[1]}"
            yield Refusal(cause, path, line, "Put the most valuable step first.")
        previous = value, word
