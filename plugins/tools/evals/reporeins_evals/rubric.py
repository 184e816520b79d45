"""The registry of axes, and how checks and marks become a score."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from attrs import Factory, frozen

from reporeins.api import Refusal
from reporeins.api.reading import read_model
from reporeins.api.tree import Tree
from reporeins_evals.results import Mark, Outcome
from reporeins_evals.scenarios import Kind
from reporeins_evals.settings import DATA, FOLDER

VERSION = 1
PATH = f"{FOLDER}/rubric.yaml"
SCORES = (0, 0.5, 1)


@frozen
class Axis:
    """One question that the judge answers."""

    asks: str = ""
    kinds: tuple[Kind, ...] = ("run", "spec", "review")
    veto: bool = False
    codes: dict[str, str] = Factory(dict)


@frozen
class Rubric:
    """What the judge is told, and what it takes to pass."""

    version: int = VERSION
    instructions: str = ""
    pass_mark: float = 0.75
    axes: dict[str, Axis] = Factory(dict)

    def __attrs_post_init__(self) -> None:
        if self.pass_mark > 1:
            raise Refusal("pass_mark: expected a number from 0 to 1")
        for name, axis in self.axes.items():
            if not (axis.asks and axis.codes):
                raise Refusal(f"axes: {name} needs `asks` and at least one of `codes`")
        for kind in Axis().kinds:
            if not self.of(kind):
                raise Refusal(f"axes: none is for the kind '{kind}'")

    def of(self, kind: str) -> dict[str, Axis]:
        return {name: axis for name, axis in self.axes.items() if kind in axis.kinds}

    def score(self, checks: Sequence[Outcome], marks: Mapping[str, Mark]) -> dict[str, Any]:
        """A trial's fields. The judge can lower the oracle's score of an axis, never raise it."""
        axes = {
            axis: fmean(check.passed for check in checks if check.axis == axis)
            for axis in dict.fromkeys(check.axis for check in checks)
        }
        axes |= {axis: min(mark.score, axes.get(axis, 1)) for axis, mark in marks.items()}
        vetoes = tuple(a for a in axes if axes[a] < 1 and self.axes.get(a, Axis()).veto)
        score = 0.0 if vetoes else round(fmean(axes.values()), 6)
        passed = not vetoes and score >= self.pass_mark and all(c.passed for c in checks)
        return {"axes": axes, "vetoes": vetoes, "score": score, "passed": passed}


def text_of(tree: Tree) -> str:
    """The project's rubric, or ours. `eval --rubric > PATH` empties the file before we read it."""
    return tree.text(PATH) or (DATA / "rubric.yaml").read_text("utf-8")


def load(tree: Tree) -> Rubric:
    return read_model(Rubric, text_of(tree), PATH, VERSION)
