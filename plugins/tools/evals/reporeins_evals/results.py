"""Stored trials: one JSON file each, so that copying folders together merges them."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

import cattrs
from attrs import Factory, asdict, evolve, frozen

from reporeins.api import Refusal
from reporeins_runtime.store import read_text, write_text

VERSION = 1
SUFFIX = ".trial.json"
_converter = cattrs.Converter()


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=repr).encode()).hexdigest()[:12]


@frozen
class Conditions:
    """Who produced and who judged. Trials are only ever compared under the same ones."""

    harness: str
    model: str = ""
    judge: str = ""
    same_family: bool = False
    """The user let a judge of the producer's family, or of an unknown one, score."""
    script: str = ""
    """The script that stood in for a model; empty for a real one."""

    def __str__(self) -> str:
        parts = [self.harness, self.model or "its default model"]
        parts.append(f"judged by {self.judge}" if self.judge else "oracle only")
        parts += ["same-family override"] * self.same_family
        return ", ".join(parts + [f"scripted ({self.script}): no real model"] * bool(self.script))


@frozen
class Outcome:
    """One check of the oracle."""

    name: str = ""
    axis: str = "correctness"
    passed: bool = False
    evidence: str = ""


@frozen
class Mark:
    """The judge's word on one axis."""

    score: float
    code: str = ""
    evidence: str = ""


@frozen(kw_only=True)
class Trial:
    """One session, scored. An error has no score."""

    version: int = VERSION
    conditions: Conditions
    scenario: str
    variant: str
    number: int
    task: str
    """A fingerprint of the scenario, the limits and the rubric."""
    source: str
    """A fingerprint of the project's source; empty for the baseline."""
    arm: str
    """A fingerprint of that, and of what the variant changes."""
    time: str = ""
    error: str = ""
    stage: Literal["", "setup", "producer", "oracle", "judge"] = ""
    """Where the error arose."""
    capped: str = ""
    """The limit that ended the session. What it left is still scored."""
    score: float | None = None
    passed: bool | None = None
    vetoes: tuple[str, ...] = ()
    axes: dict[str, float] = Factory(dict)
    checks: tuple[Outcome, ...] = ()
    marks: dict[str, Mark] = Factory(dict)
    client_version: str = ""
    reported_model: str = ""
    tokens: int | None = None
    cost: float | None = None
    seconds: float = 0
    judge_cost: float | None = None

    @property
    def name(self) -> str:
        """The same for a trial that repeats this one, on any machine."""
        key = fingerprint(asdict(self.conditions), self.scenario, self.variant, self.task, self.arm)
        label = re.sub(r"[^\w-]+", "-", f"{self.scenario}_{self.variant}", flags=re.ASCII)[:100]
        return f"{label}_{self.number}_{key}"


class Evidence(NamedTuple):
    """What a session left for the judge and for the user, with credentials masked."""

    diff: str
    transcript: str


EVIDENCE_SUFFIXES = (".diff", ".md")


def save(folder: Path, trial: Trial, evidence: Evidence | None) -> None:
    for suffix, text in zip(EVIDENCE_SUFFIXES, evidence or ("", ""), strict=True):
        write_text(str(folder / f"{trial.name}{suffix}"), text)
    write_text(str(folder / f"{trial.name}{SUFFIX}"), json.dumps(asdict(trial), indent=2) + "\n")


def discard(folder: Path, trials: Iterable[Trial]) -> None:
    """Set trials' records aside, so that they count as not run."""
    for file in (folder / f"{trial.name}{SUFFIX}" for trial in trials):
        if file.exists():
            file.replace(file.with_suffix(".old"))


def revive(folder: Path, trials: Iterable[Trial], stored: Mapping[str, Trial]) -> None:
    """Make reused trials the current ones again, after a change of source was undone."""
    shown = {trial.name for group in current(stored.values()).values() for trial in group}
    for trial in (trial for trial in trials if trial.name not in shown):
        save(folder, stamped(trial), evidence_of(folder, trial))


def stamped(trial: Trial) -> Trial:
    return evolve(trial, time=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"))


def evidence_of(folder: Path, trial: Trial) -> Evidence | None:
    diff, transcript = (read_text(str(folder / f"{trial.name}{s}")) for s in EVIDENCE_SUFFIXES)
    return None if diff is None or transcript is None else Evidence(diff, transcript)


def load(folders: Iterable[Path]) -> dict[str, Trial]:
    """By name, oldest first. Of two copies, a score beats an error, and then the later wins."""
    trials = sorted(_read_all(folders), key=lambda trial: (not trial.error, trial.time))
    best = {trial.name: trial for trial in trials}
    return dict(sorted(best.items(), key=lambda pair: (pair[1].time, pair[0])))


def current(trials: Iterable[Trial]) -> dict[Conditions, list[Trial]]:
    """Leaves out what a later run of a changed scenario or source has replaced. Newest first."""
    ordered = sorted(trials, key=lambda trial: trial.time, reverse=True)
    tasks = {(t.conditions, t.scenario): t.task for t in reversed(ordered)}
    arms = {(t.conditions, t.variant): t.arm for t in reversed(ordered)}
    groups: dict[Conditions, list[Trial]] = {}
    for trial in ordered:
        latest = tasks[trial.conditions, trial.scenario], arms[trial.conditions, trial.variant]
        if (trial.task, trial.arm) == latest:
            groups.setdefault(trial.conditions, []).append(trial)
    for group in groups.values():
        group.sort(key=lambda trial: (trial.scenario, trial.variant, trial.number))
    return groups


def _read_all(folders: Iterable[Path]) -> Iterator[Trial]:
    for file in sorted(file for folder in folders for file in folder.rglob(f"*{SUFFIX}")):
        try:
            data = json.loads(read_text(str(file)) or "")
            if data["version"] > VERSION:
                cause = f"is in format {data['version']}"
                raise Refusal(cause, str(file), remedy="Upgrade reporeins.")
            trial = _converter.structure(data, Trial)
            if not trial.error and not (trial.score is not None and 0 <= trial.score <= 1):
                raise ValueError(trial.score)
        except ValueError, TypeError, KeyError, RecursionError, cattrs.BaseValidationError:
            remedy = "Delete it, and `reporeins eval` runs that trial again."
            raise Refusal("is damaged", str(file), remedy=remedy) from None
        yield trial
