"""Registers the commands."""

from reporeins.api import Command, hookimpl

SUMMARIES = {
    "update": "Take newer catalogs and plugins, and keep your changes.",
    "feed": "List what this project adds to its catalogs, or export it to one.",
    "verify": "Check installed and vendored code against its records.",
}


@hookimpl
def reporeins_commands() -> list[Command]:
    return [Command(n, text, f"reporeins_update.{n}:{n}") for n, text in SUMMARIES.items()]
