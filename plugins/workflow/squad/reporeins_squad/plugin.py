"""Registers the squad's catalog and `models`."""

from pathlib import Path
from typing import TYPE_CHECKING

from reporeins.api import Catalog, Command, Finding, hookimpl

if TYPE_CHECKING:
    from reporeins.api.compilation import Compilation

TOOLS = ("backlog", "gates", "graph", "memory", "sprint")
"""The plugins whose commands the workflows call."""


@hookimpl
def reporeins_catalogs() -> list[Catalog]:
    return [Catalog("squad", Path(__file__).with_name("catalog"))]


@hookimpl
def reporeins_commands() -> list[Command]:
    return [Command("models", "Show or set each agent's model.", "reporeins_squad.cli:models")]


@hookimpl
def reporeins_validate(compilation: Compilation) -> list[Finding]:
    from reporeins_squad.routing import findings

    found = findings(compilation)
    if missing := [name for name in TOOLS if name not in compilation.build.runtimes]:
        message = f"the squad's workflows call plugins that are not here: {', '.join(missing)}"
        remedy = "Install or enable them, or add `squad` to plugins.disable."
        found.append(Finding("squad.tools", "warning", message, remedy=remedy))
    return found
