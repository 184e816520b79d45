"""The stored record of how well each judge agreed with the labelled cases."""

import json
from collections.abc import Mapping

import cattrs
from attrs import asdict, frozen

from reporeins.api import Edit, Finding, Refusal
from reporeins.api.compilation import Compilation
from reporeins.api.tree import Tree
from reporeins_evals.settings import FOLDER, EvalSettings

VERSION = 1
PATH = f"{FOLDER}/calibration.json"
LEAST = 0.8


@frozen
class Agreement:
    """One judge's result."""

    cases: int
    labels: int
    agreement: float
    """The share of labels that it matched exactly. An invalid answer matches none."""
    bias: float
    """Its mean score less the labels'. Above 0, it is lenient."""
    constant: bool
    """It gave one score to everything."""
    invalid: int
    axes: dict[str, float]

    @property
    def fault(self) -> str:
        if self.constant:
            return "gave every case the same score"
        if self.agreement < LEAST:
            return f"agreed with {self.agreement:.1%} of the labels, under {LEAST:.0%}"
        return ""


def load(tree: Tree) -> dict[str, Agreement]:
    """By judge, the latest last."""
    text = tree.text(PATH)
    if text is None:
        return {}
    try:
        data = json.loads(text)
        if data["version"] > VERSION:
            raise Refusal(f"is in format {data['version']}", PATH, remedy="Upgrade reporeins.")
        return cattrs.structure(data["judges"], dict[str, Agreement])
    except ValueError, TypeError, KeyError, AttributeError, cattrs.BaseValidationError:
        remedy = "Delete it, and run `reporeins eval calibrate`."
        raise Refusal("is damaged", PATH, remedy=remedy) from None


def edit(earlier: Mapping[str, Agreement], judge: str, result: Agreement) -> Edit:
    judges = {name: asdict(one) for name, one in earlier.items() if name != judge}
    data = {"version": VERSION, "judges": judges | {judge: asdict(result)}}
    return Edit(PATH, json.dumps(data, indent=2) + "\n")


def findings(compilation: Compilation) -> list[Finding]:
    """About config's judge, or else the one that was calibrated last."""
    try:
        judges = load(compilation.build.tree)
    except Refusal as error:
        return [Finding("evals.calibration", "warning", error.cause, PATH, remedy=error.remedy)]
    judge = compilation.build.config.section(EvalSettings).judge_model or [*("", *judges)][-1]
    if judge and judge not in judges:
        message, remedy = f"the judge {judge} is not calibrated", "Run `reporeins eval calibrate`."
        return [Finding("evals.uncalibrated", "info", message, remedy=remedy)]
    if judge and (fault := judges[judge].fault):
        remedy = "Take another judge or sharpen the rubric, then run `reporeins eval calibrate`."
        return [Finding("evals.judge", "warning", f"the judge {judge} {fault}", PATH, 0, remedy)]
    return []
