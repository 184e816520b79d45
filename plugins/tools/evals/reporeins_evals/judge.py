"""Has a second model mark a session, in a folder that holds the evidence and nothing else."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from attrs import asdict, evolve

from reporeins.api import live
from reporeins.api.live.sessions import last_object
from reporeins_evals.results import Evidence, Mark, Outcome
from reporeins_evals.rubric import SCORES, Axis, Rubric
from reporeins_evals.workbench import scratch

ANSWER = """\
End with one JSON object that has every axis above, and no other:
{"AXIS": {"score": 1}, "OTHER_AXIS": {"score": 0.5, "code": "ISSUE_CODE", "evidence": "..."}}"""
ATTEMPTS = 2
LONGEST_ANSWER = 50_000


class Judgment(NamedTuple):
    """The marks, or why there are none."""

    marks: dict[str, Mark]
    cost: float | None
    error: str = ""
    answered: bool = True
    """False where the client failed, so that the model is not to blame."""


class Judge(NamedTuple):
    """A client, and a job that has its model and limits."""

    client: live.Client
    job: live.Job
    rubric: Rubric

    def mark(
        self, kind: str, prompt: str, evidence: Evidence, checks: Sequence[Outcome]
    ) -> Judgment:
        files = {
            "prompt.md": prompt,
            "diff.patch": evidence.diff or "No file was changed.\n",
            "transcript.md": evidence.transcript,
            "oracle.json": json.dumps([asdict(check) for check in checks], indent=2),
        }
        fault, cost = "", None
        for _ in range(ATTEMPTS):
            again = f"\n\nAn earlier answer was refused: {fault}." if fault else ""
            with scratch() as folder:
                for name, text in files.items():
                    (folder / name).write_text(text, encoding="utf-8")
                asked = briefing(self.rubric, kind) + again
                job = evolve(self.job, root=folder, prompt=asked, read_only=True)
                result = live.run(self.client, job)
            cost = cost if result.cost is None else result.cost + (cost or 0)
            if result.error:
                return Judgment({}, cost, result.error, answered=False)
            try:
                return Judgment(read_marks(result.text, self.rubric.of(kind)), cost)
            except ValueError as error:
                fault = str(error)
        return Judgment({}, cost, fault)


def briefing(rubric: Rubric, kind: str) -> str:
    lines = []
    for name, axis in rubric.of(kind).items():
        lines.append(f"{name}: {axis.asks}")
        lines += (f"  {code}: {meaning}" for code, meaning in axis.codes.items())
    return "\n\n".join([rubric.instructions.strip(), "\n".join(lines), ANSWER])


def read_marks(text: str, axes: Mapping[str, Axis]) -> dict[str, Mark]:
    """The marks in an answer. A `ValueError` says what is wrong with it."""
    given = last_object(text[-LONGEST_ANSWER:])
    if unknown := [name for name in given if name not in axes]:
        raise ValueError(f"'{unknown[0]}' is not an axis")
    return {name: _mark(name, axis, given.get(name)) for name, axis in axes.items()}


def _mark(name: str, axis: Axis, given: Any) -> Mark:
    score = given.get("score") if isinstance(given, dict) else None
    if score is None or isinstance(score, bool) or score not in SCORES:
        raise ValueError(f"{name} needs a score of 0, 0.5 or 1")
    if score == 1:
        return Mark(1)
    code, evidence = given.get("code"), given.get("evidence")
    if code not in list(axis.codes):
        raise ValueError(f"{name} is below 1, so it needs a code of {', '.join(axis.codes)}")
    if not isinstance(evidence, str) or not evidence.strip():
        raise ValueError(f"{name} is below 1, so it needs evidence")
    return Mark(score, code, evidence.strip())
