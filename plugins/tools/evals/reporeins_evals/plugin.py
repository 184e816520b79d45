"""Registers `eval`, its section of config, its static scores and its check of the judge."""

from typing import TYPE_CHECKING

from reporeins.api import Command, Finding, Score, Section, hookimpl

if TYPE_CHECKING:
    from collections.abc import Callable
    from pathlib import Path

    from reporeins.api.compilation import Compilation


@hookimpl
def reporeins_commands() -> list[Command]:
    summary = "Measure whether the agent files help, in paired trials."
    return [Command("eval", summary, "reporeins_evals.cli:eval_command")]


@hookimpl
def reporeins_section() -> Section:
    return Section("evals", "reporeins_evals.settings:EvalSettings")


@hookimpl
def reporeins_validate(compilation: Compilation) -> list[Finding]:
    from reporeins_evals.agreement import findings

    return findings(compilation)


@hookimpl
def reporeins_evaluate(compilation: Compilation) -> list[Score]:
    from reporeins_evals.static import completeness, quality

    return [*completeness(compilation), *quality(compilation)]


@hookimpl
def reporeins_reports(root: Path) -> dict[str, Callable[[], object]]:
    from reporeins_evals import reports

    return {"audit": lambda: reports.audit(root), "evals": lambda: reports.stored(root)}
