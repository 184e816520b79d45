"""`--agent`: how a command consults a model, through the plugin that knows how."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from reporeins.api import Refusal
from reporeins.api.assistants import MAX_COST, Assistant, Request

Command = Callable[..., None]


def options(purpose: str) -> Callable[[Command], Command]:
    """Gives a command that takes `root`, `yes` and `dry_run` an `assistant: Assistant | None`."""

    def decorate(command: Command) -> Command:
        @click.option("--agent", is_flag=True, help=f"{purpose} It calls a model.")
        @click.option("--agent-harness", metavar="ID", help="The client; the first one installed.")
        @click.option("--agent-model", metavar="M", help="The model; the client's default.")
        @click.option(
            "--agent-max-cost",
            metavar="USD",
            type=click.FloatRange(0, 1e6, min_open=True),
            help=f"For each session ({MAX_COST:g}).",
        )
        @click.option(
            "--agent-script",
            metavar="FILE",
            type=click.Path(exists=True, dir_okay=False),
            help="Rehearse with the scripted model.",
        )
        @functools.wraps(command)
        def run(agent: bool, **given: Any) -> None:
            found = {name: given.pop(f"agent_{name}") for name in Request._fields[2:]}
            chosen = {name: value for name, value in found.items() if value is not None}
            if chosen and not agent:
                raise click.UsageError("The --agent-... options go with --agent.")
            request = Request(given["yes"], given["dry_run"], **chosen)
            command(**given, assistant=_assistant(given["root"], request) if agent else None)

        return run

    return decorate


def _assistant(root: Path, request: Request) -> Assistant:
    from reporeins.cli.mounting import disabled_plugins
    from reporeins.plugins import Plugins

    found = Plugins.load(disabled_plugins(["--dir", str(root)])).assistant(root, request)
    if found is None:
        remedy = "Install reporeins-assistant, or take it off plugins.disable."
        raise Refusal("no plugin answers --agent", remedy=remedy)
    return found
