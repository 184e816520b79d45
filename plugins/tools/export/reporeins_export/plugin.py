"""Registers `export`."""

from reporeins.api import Command, hookimpl


@hookimpl
def reporeins_commands() -> list[Command]:
    summary = "Pack the source as a client's own plugin."
    return [Command("export", summary, f"{__package__}.command:export")]
