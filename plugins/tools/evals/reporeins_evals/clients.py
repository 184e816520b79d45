"""The jobs that produce and judge, and whether their models may go together."""

import re
from collections.abc import Sequence
from pathlib import Path
from threading import Event

from reporeins.api import Refusal, live
from reporeins.api.config import Config
from reporeins.api.families import family
from reporeins.api.live.sessions import choose, find
from reporeins_evals.judge import Judge
from reporeins_evals.rubric import Rubric
from reporeins_evals.settings import EvalSettings


def job(
    settings: EvalSettings, model: str, script: Sequence[live.Step] | None, stop: Event
) -> live.Job:
    """A job that lacks only its folder and its prompt."""
    return live.Job(
        Path(),
        "",
        script,
        model=model,
        timeout=settings.timeout,
        max_turns=settings.max_turns,
        max_cost=settings.max_cost,
        stop=stop,
    )


def judge(
    config: Config,
    settings: EvalSettings,
    script: Sequence[live.Step] | None,
    rubric: Rubric,
    stop: Event,
) -> Judge:
    client = find(*choose(config, settings.judge_harness or settings.harness), script is not None)
    return Judge(client, job(settings, settings.judge_model, script, stop), rubric)


def _family(model: str) -> str:
    """Of a model that we do not know, its first word."""
    return family(model) or re.split(r"[^a-z]", model.lower().rpartition("/")[2])[0]


def overridden(producer: str, judge: str, allowed: bool) -> bool:
    """Whether the judge may be of the producer's family, which only the user can allow."""
    if not judge or (producer and _family(producer) != _family(judge)):
        return False
    if allowed:
        return True
    if not producer:
        cause = "the producer's model is not named, so the judge may be of its family"
        raise Refusal(cause, remedy="Pass --producer-model, or --same-family.")
    cause = f"{judge} and {producer} are of one family, and a model may favour its own"
    raise Refusal(cause, remedy="Pass another --judge-model and --judge-harness, or --same-family.")
