"""Runs a judge on labelled cases, and measures how far it agrees."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean
from threading import Event

from attrs import Factory, frozen

from reporeins.api import Refusal
from reporeins.api.reading import read_model
from reporeins.api.tree import Tree
from reporeins_evals.agreement import Agreement
from reporeins_evals.display import say
from reporeins_evals.judge import Judge, Judgment
from reporeins_evals.pool import parallel
from reporeins_evals.results import Evidence, Outcome
from reporeins_evals.rubric import SCORES, Rubric
from reporeins_evals.scenarios import Kind, yaml_files
from reporeins_evals.settings import DATA, FOLDER

VERSION = 1
CASES = f"{FOLDER}/cases"


@frozen
class Case:
    """A finished session, with the scores that it deserves on some axes."""

    name: str = ""
    kind: Kind = "run"
    prompt: str = ""
    diff: str = ""
    transcript: str = ""
    oracle: tuple[Outcome, ...] = ()
    labels: dict[str, float] = Factory(dict)

    def __attrs_post_init__(self) -> None:
        if not (self.name and self.prompt and self.labels):
            raise Refusal("a case needs a name, a prompt and labels")
        if any(score not in SCORES for score in self.labels.values()):
            raise Refusal(f"'{self.name}' has a label that is not 0, 0.5 or 1")


@frozen
class Cases:
    """One file."""

    version: int = VERSION
    cases: tuple[Case, ...] = ()


def load(tree: Tree, rubric: Rubric) -> list[Case]:
    """Ours, where the rubric still has their axes, and the project's."""
    ours = read_model(Cases, (DATA / "cases.yaml").read_text("utf-8"), "cases.yaml", VERSION)
    found = [case for case in ours.cases if set(case.labels) <= set(rubric.of(case.kind))]
    for path in yaml_files(tree, CASES):
        for case in read_model(Cases, tree.text(path) or "", path, VERSION).cases:
            if unknown := set(case.labels) - set(rubric.of(case.kind)):
                cause = f"'{case.name}' labels {min(unknown)}, which is no axis of a {case.kind}"
                raise Refusal(cause, path, remedy="See `reporeins eval --rubric`.")
            found.append(case)
    if len({score for case in found for score in case.labels.values()}) < 2:
        raise Refusal("calibration needs cases with different labels", remedy=f"Add to {CASES}.")
    return found


def run(judge: Judge, cases: Sequence[Case], jobs: int, stop: Event) -> Agreement:
    def mark(case: Case) -> tuple[Case, Judgment]:
        evidence = Evidence(case.diff, case.transcript)
        return case, judge.mark(case.kind, case.prompt, evidence, case.oracle)

    judged = []
    with parallel([partial(mark, case) for case in cases], jobs, stop) as finished:
        for case, said in finished:
            if not said.answered:
                cause = f"the judge's client failed on '{case.name}': {said.error}"
                raise Refusal(cause, remedy="Nothing was stored. Run it again.")
            judged.append((case, said))
            say(f"[{len(judged)}/{len(cases)}] {case.name}: {_ending(case, said)}", err=True)
    return measure(judged)


def _ending(case: Case, said: Judgment) -> str:
    if said.error:
        return f"invalid answer: {said.error}"
    given = {axis: said.marks[axis].score for axis in case.labels}
    misses = [f"{a} {given[a]:g}, not {n:g}" for a, n in case.labels.items() if given[a] != n]
    return "; ".join(misses) or "agrees"


def measure(judged: Sequence[tuple[Case, Judgment]]) -> Agreement:
    rows = [
        (axis, label, None if said.error else said.marks[axis].score)
        for case, said in judged
        for axis, label in case.labels.items()
    ]
    gaps = [given - label for _, label, given in rows if given is not None]
    return Agreement(
        cases=len(judged),
        labels=len(rows),
        agreement=round(fmean(label == given for _, label, given in rows), 4),
        bias=round(fmean(gaps or [0]), 4),
        constant=len({given for *_, given in rows} - {None}) == 1,
        invalid=sum(bool(said.error) for _, said in judged),
        axes={
            name: round(fmean(label == given for axis, label, given in rows if axis == name), 4)
            for name in sorted({axis for axis, *_ in rows})
        },
    )
