"""Registers the scaffolds and the gates."""

from typing import TYPE_CHECKING

from reporeins.api import Command, Runtime, Section, hookimpl

if TYPE_CHECKING:
    from reporeins.api.project import Project

RUNTIME = "reporeins_gates.runtime"
KINDS = {
    "prd": "Start the product requirements.",
    "specs": "Start the technical specification.",
    "tests": "Start the project's test plan.",
    "adr": "Start the record of a decision.",
    "feature": "Start a feature's documents, sized to its risk.",
}


@hookimpl
def reporeins_commands() -> list[Command]:
    summary = "Check specs, plans, tasks and config, for CI."
    return [
        Command("gate", summary, f"{RUNTIME}.cli:define", vendored=True),
        *(
            Command(f"new {kind}", summary, f"{RUNTIME}.scaffolds:define_{kind}", vendored=True)
            for kind, summary in KINDS.items()
        ),
    ]


@hookimpl
def reporeins_section() -> Section:
    return Section("gates", "reporeins_gates.settings:GateSettings")


@hookimpl
def reporeins_runtime(project: Project) -> Runtime:
    from reporeins_gates.settings import compiled

    offers = {"adrs": f"{RUNTIME}.project:offered_adrs"}
    return Runtime("reporeins_gates", settings=compiled(project), offers=offers)
