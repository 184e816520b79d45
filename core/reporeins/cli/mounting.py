"""Turns a plugin's declared command into a click command."""

import contextlib
from itertools import pairwise
from pathlib import Path

import click

from reporeins.api import Command, Refusal
from reporeins.api.tree import Tree
from reporeins.installed import import_target
from reporeins_runtime.commands import find_root, run_command
from reporeins_runtime.workspace import Workspace


def disabled_plugins(arguments: list[str]) -> tuple[str, ...]:
    """What config switches off. A config that won't read is the command's own to report."""
    words = [part for word in arguments for part in word.split("=", 1)]
    folder = next((value for option, value in pairwise(words) if option == "--dir"), ".")
    with contextlib.suppress(Refusal, OSError):
        tree = Tree(Path(find_root(folder)))
        if b"disable" in (tree.read(".reporeins/config.yaml") or b"").lower():
            from reporeins.reading.config import ConfigFile

            return ConfigFile(tree).choices.plugins.disable
    return ()


def mount(declared: Command) -> click.Command:
    if not declared.vendored:
        try:
            command: click.Command = import_target(declared.target)
        except ImportError as error:
            cause = f"`{declared.name}` failed to load: {error}"
            raise Refusal(cause, remedy="Reinstall the plugin that provides it.") from error
        command.help = command.help or declared.summary
        return command

    class Vendored(click.Command):
        """Leaves every argument to the command's own parser."""

        def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
            ctx.args = args
            return args

        def invoke(self, ctx: click.Context) -> None:
            prog, workspace = f"reporeins {declared.name}", Workspace(find_root("."))
            ctx.exit(run_command(prog, declared.summary, declared.target, ctx.args, workspace))

    return Vendored(declared.name, help=declared.summary)
