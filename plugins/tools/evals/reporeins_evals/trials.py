"""Runs one trial: copy, set up, produce, examine, judge."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from reporeins.api import Harness, Refusal, live
from reporeins.api.live import copies
from reporeins.api.tree import Tree
from reporeins_evals import fixtures, oracle, results
from reporeins_evals.judge import Judge
from reporeins_evals.plan import Cell
from reporeins_evals.results import Evidence, Trial
from reporeins_evals.rubric import Rubric
from reporeins_evals.templates import Templates
from reporeins_evals.workbench import Limits, Workbench, scratch
from reporeins_runtime.secrets import MASK, mask

LONGEST_DIFF = 200_000
LONGEST_OUTPUT = 2_000


class Rig(NamedTuple):
    """What all the trials of a run share."""

    tree: Tree
    harness: Harness
    client: live.Client
    job: live.Job
    judge: Judge | None
    rubric: Rubric
    limits: Limits
    folder: Path

    def run(self, cell: Cell, trial: Trial, templates: Templates) -> Trial | None:
        """Run a trial and store it; None if it was interrupted. The judge's turn can resume."""
        evidence = results.evidence_of(self.folder, trial) if trial.stage == "judge" else None
        if evidence is None:
            try:
                trial, evidence = self._produce(cell, trial, templates)
            except (Refusal, OSError) as error:
                trial = evolve(trial, stage="setup", error=self._masked(str(error)))
            if self.limits.stop.is_set():
                return None
        if evidence and trial.stage in ("", "judge"):
            trial = self._scored(cell, trial, evidence)
        return self._stored(trial, evidence)

    def _produce(self, cell: Cell, trial: Trial, templates: Templates) -> tuple[Trial, Evidence]:
        scenario = cell.scenario
        hidden = fixtures.answer_files(self.tree, scenario, [*scenario.answer_files])
        with scratch() as folder:
            templates.provide(cell, folder / "project")
            bench = Workbench(folder / "project", self.limits)
            bench.set_up(scenario.setup)
            home = copies.user_wiring(bench.root, self.harness) if cell.source else {}
            job = evolve(self.job, root=bench.root, prompt=scenario.prompt, script=cell.script)
            result = live.run(self.client, evolve(job, home=home, env=bench.env))
            diff, changes = bench.changes()
            transcript = _transcript(result).replace(f"{bench.root}{os.sep}", "")
            evidence = Evidence(self._masked(diff, LONGEST_DIFF), self._masked(transcript))
            trial = evolve(
                trial,
                client_version=self.client.version,
                reported_model=result.model,
                tokens=result.input_tokens + result.output_tokens or None,
                cost=result.cost,
                seconds=round(result.seconds, 3),
            )
            # A client that used up its time without one call or word never got going.
            if result.error and not (result.capped and (result.trace or result.text)):
                cause = "rate limited: " * result.rate_limited + result.error
                return evolve(trial, stage="producer", error=self._masked(cause)), evidence
            hidden |= fixtures.as_contents(scenario.hidden)
            try:
                found = oracle.examine(scenario, bench, changes, result, hidden)
            except Refusal as error:
                return evolve(trial, stage="oracle", error=self._masked(str(error))), evidence
        checks = tuple(evolve(check, evidence=self._masked(check.evidence)) for check in found)
        return evolve(trial, stage="", error="", capped=result.error, checks=checks), evidence

    def _scored(self, cell: Cell, trial: Trial, evidence: Evidence) -> Trial:
        if self.judge:
            trial = self._stored(evolve(trial, stage="judge", error="not judged yet"), evidence)
            said = self.judge.mark(cell.scenario.kind, cell.scenario.prompt, evidence, trial.checks)
            if said.error:
                return evolve(trial, error=self._masked(said.error), judge_cost=said.cost)
            trial = evolve(trial, marks=said.marks, judge_cost=said.cost)
        return evolve(trial, stage="", error="", **self.rubric.score(trial.checks, trial.marks))

    def _stored(self, trial: Trial, evidence: Evidence | None) -> Trial:
        trial = results.stamped(trial)
        results.save(self.folder, trial, evidence)
        return trial

    def _masked(self, text: str, limit: int | None = None) -> str:
        """Without the keys that a session was given, or anything else that looks like one."""
        names = [*self.client.driver.keys, *(self.judge.client.driver.keys if self.judge else ())]
        given = [*(os.environ.get(name, "") for name in names), *self.limits.env.values()]
        for value in (value for value in given if len(value) >= 8):
            text = text.replace(value, MASK)
        kept = text if limit is None else _cut(text, limit)
        return mask(kept.encode(errors="replace").decode())


def _transcript(result: live.Result) -> str:
    """The calls and the final answer. A driver's report has no reasoning."""
    parts: list[str] = ["# Tool calls"]
    for use in result.trace:
        heading = f"## {use.kind or use.name}{' (failed)' * use.failed}"
        parts += [heading, _quoted([f"$ {use.target}", use.output])]
    parts += ["# Final answer", _quoted([result.text], LONGEST_DIFF)]
    return "\n\n".join(parts + [f"The session ended early: {result.error}"] * bool(result.error))


def _quoted(texts: Sequence[str], limit: int = LONGEST_OUTPUT) -> str:
    """Indented, so that nothing in a session's text reads as one of our headings."""
    return "\n".join(f"    {line}" for text in texts for line in _cut(text, limit).splitlines())


def _cut(text: str, limit: int) -> str:
    """Between words, so that no credential is left half recognisable."""
    if len(text) <= limit:
        return text
    head, tail = text[: limit // 2].rpartition(" ")[0], text[-limit // 2 :].partition(" ")[2]
    return f"{head}\n[{len(text) - len(head) - len(tail)} characters left out]\n{tail}"
