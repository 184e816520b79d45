"""Registers `doctor` and its checks."""

from typing import TYPE_CHECKING

from reporeins.api import Command, Finding, hookimpl

if TYPE_CHECKING:
    from reporeins.api.compilation import Compilation


@hookimpl
def reporeins_commands() -> list[Command]:
    summary = "Check that the install works, and repair it."
    return [Command("doctor", summary, "reporeins_doctor.command:doctor")]


@hookimpl
def reporeins_validate(compilation: Compilation) -> list[Finding]:
    from reporeins.api.checks import gather
    from reporeins.api.checks.installs import incomplete_plugins

    from . import budget, outputs, references, source

    checks = (*outputs.CHECKS, *source.CHECKS, references.dead_references, budget.overspent)
    return gather(compilation, incomplete_plugins, *checks)
