"""Registers the graph."""

from typing import TYPE_CHECKING

from reporeins.api import Command, Runtime, Section, hookimpl

if TYPE_CHECKING:
    from reporeins.api.project import Project

RUNTIME = "reporeins_graph.runtime"
CODEMAP_TOKENS = 2000


@hookimpl
def reporeins_commands() -> list[Command]:
    summary = "Map how code, decisions and tasks relate."
    return [Command("graph", summary, f"{RUNTIME}.cli:define", vendored=True)]


@hookimpl
def reporeins_section() -> Section:
    return Section("graph", "reporeins_graph.settings:GraphSettings")


@hookimpl
def reporeins_runtime(project: Project) -> Runtime:
    from reporeins_graph.settings import GraphSettings

    return Runtime(
        "reporeins_graph",
        settings={
            "budget": project.config.budgets.get("codemap", CODEMAP_TOKENS),
            "ignore": project.config.section(GraphSettings).globs(),
        },
        offers={"gates": f"{RUNTIME}.checks:offered", "graph": f"{RUNTIME}.derive:offered"},
    )
