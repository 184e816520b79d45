"""The installed command line as data, whether click or a vendored parser defines it."""

import argparse
from collections.abc import Iterator, Mapping
from functools import cache
from inspect import cleandoc
from typing import NamedTuple

import click

from reporeins.cli.main import contributed, main
from reporeins.installed import import_target


class Parameter(NamedTuple):
    """An option, or without `flags` an argument."""

    flags: tuple[str, ...]
    value: str
    """As a usage line shows it; empty for a switch."""
    help: str
    required: bool
    many: bool = False


class Usage(NamedTuple):
    """A command, with its subcommands."""

    name: str
    """Its words after `reporeins`."""
    help: str
    parameters: tuple[Parameter, ...]
    commands: Mapping[str, Usage]
    vendored: bool = False
    """Whether it also runs as `python3 .reporeins/run.py`."""
    runs: bool = True
    """False where it needs a subcommand."""

    def walk(self) -> Iterator[Usage]:
        """It and all below it, each once whatever its aliases."""
        yield self
        for command in {command.name: command for command in self.commands.values()}.values():
            yield from command.walk()


@cache
def usage() -> Usage:
    """`reporeins` itself. This imports every command."""
    return _of_click("", main)


def _of_click(name: str, command: click.Command) -> Usage:
    context, commands = click.Context(command), {}
    if isinstance(command, click.Group):
        declared = contributed([])
        for word in command.list_commands(context):
            full = f"{name} {word}".lstrip()
            if full in declared and declared[full].vendored:
                parser = argparse.ArgumentParser(description=declared[full].summary)
                import_target(declared[full].target)(parser)
                commands[word] = _of_parser(full, parser, "")
            elif (inner := command.get_command(context, word)) and not inner.hidden:
                commands[word] = _of_click(full, inner)
    shown = (p for p in command.params if not getattr(p, "hidden", False))
    parameters = tuple(map(_click_parameter, shown))
    runs = getattr(command, "invoke_without_command", True)
    return Usage(name, cleandoc(command.help or ""), parameters, commands, runs=runs)


def _click_parameter(found: click.Parameter) -> Parameter:
    value = "|".join(map(str, getattr(found.type, "choices", ())))
    if not isinstance(found, click.Option):
        value = found.metavar or value or found.human_readable_name
        return Parameter((), value, "", found.required, found.nargs != 1)
    value = found.metavar or value or found.opts[0].lstrip("-").upper()
    flags = (*found.opts, *found.secondary_opts)
    switch = found.is_flag or found.count
    return Parameter(flags, "" if switch else value, found.help or "", found.required)


def _of_parser(name: str, parser: argparse.ArgumentParser, summary: str) -> Usage:
    parameters, commands = [], dict[str, Usage]()
    for action in parser._actions:  # argparse has no public way to read a parser
        if isinstance(action, argparse._SubParsersAction):
            helps = {choice.dest: choice.help or "" for choice in action._choices_actions}
            made: dict[int, Usage] = {}
            for word, inner in action.choices.items():
                one = _of_parser(f"{name} {word}", inner, helps.get(word, ""))
                commands[word] = made.setdefault(id(inner), one)
        elif action.dest != "help" and action.help != argparse.SUPPRESS:
            parameters.append(_parser_parameter(action))
    runs = parser.get_default("run") is not None
    return Usage(name, parser.description or summary, tuple(parameters), commands, True, runs)


def _parser_parameter(action: argparse.Action) -> Parameter:
    flags = tuple(action.option_strings)
    choices = "|".join(map(str, action.choices or ()))
    value = "" if action.nargs == 0 else str(action.metavar or choices or action.dest.upper())
    required = action.required if flags else action.nargs not in ("?", "*", "...")
    text = (action.help or "") % vars(action)
    return Parameter(flags, value, text, required, action.nargs in ("*", "+", "..."))
