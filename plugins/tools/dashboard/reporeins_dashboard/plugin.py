"""Registers `dashboard`, and the vendored `status`."""

from reporeins.api import Command, hookimpl


@hookimpl
def reporeins_commands() -> list[Command]:
    whole = "Show harnesses, backlog, guards, memory and evals."
    plain = "Show the backlog, guard verdicts, memory and limits."
    return [
        Command("dashboard", whole, "reporeins_dashboard.cli:dashboard"),
        Command("status", plain, "reporeins_dashboard.runtime.status:define", vendored=True),
    ]
