"""The entry point: finds the command, and is the one place where errors become messages."""

import io
import os
import sys
from typing import TYPE_CHECKING, Any

import click

from reporeins import __version__
from reporeins_runtime.errors import Refusal, described, did_you_mean

if TYPE_CHECKING:
    from reporeins.api import Command

OWN = {
    "init": ("setup:init", "Detect the project, propose a config and compile."),
    "compile": ("build:compile_command", "Write each harness's files from the source."),
    "check": ("build:check", "Exit with 1 where the outputs differ from the source."),
    "detect": ("setup:detect", "Show the harnesses, stacks and commands found, with evidence."),
    "list": ("views:list_items", "List the items that apply to this project."),
    "plugins": ("views:list_plugins", "List the installed plugins."),
    "explain": ("explain:explain", "Show what each harness gets, loses and costs in tokens."),
    "schema": ("views:show_schema", "Print the JSON Schema of config, the lock or a kind of item."),
    "new": ("new:new", "Write a skeleton."),
    "import": ("importing:import_command", "Turn the agent files that you have into source."),
    "adopt": ("adopt:adopt", "Carry an edit of a compiled file back to the source."),
    "uninstall": ("uninstall:uninstall", "Remove what reporeins wrote, and keep what you did."),
    "completion": ("views:completion", "Print the script that completes commands in a shell."),
}


def contributed(arguments: list[str], wanted: str = "") -> dict[str, Command]:
    """The commands of the runtime and of the plugins that config leaves on.

    Where the plugin named `wanted` has the command of that name, no other plugin is imported.
    """
    from reporeins.cli.mounting import disabled_plugins
    from reporeins.installed import entry_points
    from reporeins.plugins import Plugins
    from reporeins.runtime_commands import COMMANDS

    disabled = disabled_plugins(arguments)
    plugins = Plugins.load({*disabled, *(entry_points().keys() - {wanted})})
    if wanted not in (command.name for command in plugins.commands):
        plugins = Plugins.load(disabled)
    for failure in plugins.failures:
        click.echo(f"warning: {failure.message}", err=True)
    return {command.name: command for command in (*plugins.commands, *COMMANDS)}


class Main(click.Group):
    """Core's commands and the plugins', loaded on need."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._summaries())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in OWN:
            module, _, name = f"reporeins.cli.{OWN[cmd_name][0]}".partition(":")
            command: click.Command = getattr(__import__(module, fromlist=[name]), name)
            command.help = command.help or OWN[cmd_name][1]
            return command
        from reporeins.cli.mounting import mount

        found = contributed(ctx.meta.get("arguments", []), cmd_name)
        if cmd_name not in found and not ctx.resilient_parsing:
            ctx.fail(f"No such command '{cmd_name}'. {did_you_mean(cmd_name, [*OWN, *found])}")
        return mount(found[cmd_name]) if cmd_name in found else None

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        ctx.meta["arguments"] = args
        return super().resolve_command(ctx, args)

    def _summaries(self) -> dict[str, str]:
        others = {n: c.summary for n, c in sorted(contributed([]).items()) if " " not in n}
        own = {name: summary for name, (_, summary) in OWN.items()}
        return own | others | own

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(self._summaries().items()))

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (Refusal, OSError) as error:
            if os.environ.get("REPOREINS_DEBUG"):
                raise
            click.echo(f"error: {described(error)}", err=True)
            ctx.exit(1)


# 78 is the most that click would choose, and asking the terminal imports shutil: 5% of `--help`.
@click.group(
    cls=Main, context_settings={"help_option_names": ["-h", "--help"], "terminal_width": 78}
)
@click.version_option(__version__, prog_name="reporeins", message="%(prog)s %(version)s")
def main() -> None:
    """One source for how coding agents work in a repository. Start with `reporeins init`."""
