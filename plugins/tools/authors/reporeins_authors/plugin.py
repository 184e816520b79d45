"""Registers `new plugin` and `catalog`."""

from reporeins.api import Command, hookimpl


@hookimpl
def reporeins_commands() -> list[Command]:
    return [
        Command("new plugin", "Write a plugin package, with tests.", f"{__package__}.scaffold:new"),
        Command(
            "catalog", "Lint a catalog, and build its index.", f"{__package__}.command:catalog"
        ),
    ]
