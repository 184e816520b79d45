"""`detect` and `init`."""

import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from reporeins.api import Edit, Signal, assist, cli
from reporeins.api.assistants import Assistant
from reporeins.api.config import CONFIG_PATH, CONFIG_VERSION
from reporeins.api.config_edits import config_edit
from reporeins.api.cost import always_loaded
from reporeins.api.survey.signals import runner_signals
from reporeins.api.tree import Tree
from reporeins.cli import report
from reporeins.cli.mounting import disabled_plugins
from reporeins.detection import propose
from reporeins.plugins import Plugins
from reporeins.reading.config import ConfigFile, choices, unknown_choice
from reporeins_runtime.progress import waiting

Settings = dict[str, Any]
HEADER = """\
# yaml-language-server: $schema=config.schema.json
# After a change here or in rules/, agents/, skills/, commands/ or mcp/, run `reporeins compile`.
"""


@waiting("Listing files")
def _signals(tree: Tree, plugins: Plugins) -> list[Signal]:
    return [*runner_signals(tree), *plugins.detect(tree, os.environ)]


@click.command()
@cli.json_option
@cli.project_options
def detect(root: Path, as_json: bool) -> None:
    plugins = Plugins.load(disabled_plugins(["--dir", str(root)]))
    report.notices(plugins.failures)
    signals = _signals(Tree(root), plugins)
    if as_json:
        cli.print_json({**propose(signals)._asdict(), "signals": [s._asdict() for s in signals]})
    elif signals:
        evidence: dict[tuple[str, str, str], dict[str, None]] = {}
        for signal in sorted(signals, key=lambda s: (s.kind, s.name, s.folder)):
            places = evidence.setdefault((signal.kind, signal.name, signal.value), {})
            places[signal.evidence] = None
        rows = [(*found, report.and_more(list(places))) for found, places in evidence.items()]
        cli.print_table([("KIND", "NAME", "COMMAND", "EVIDENCE"), *rows])
    else:
        click.echo("No harness, stack or command was found.")


@click.command()
@click.option("--harness", "harnesses", multiple=True, metavar="A,B", help="Compile for these.")
@click.option("--stack", "stacks", multiple=True, metavar="A,B", help="Take these, or none.")
@click.option("--profile", "profiles", multiple=True, metavar="A,B", help="core, an area, or full.")
@assist.options("Have your client read the repository and propose rules.")
@cli.yes_option
@cli.dry_run_option
@cli.project_options
def init(
    root: Path, yes: bool, dry_run: bool, assistant: Assistant | None, **flags: Sequence[str]
) -> None:
    tree = Tree(root)
    existing = ConfigFile(tree) if tree.load(CONFIG_PATH) else None
    plugins = existing.plugins if existing else Plugins.load()
    given = {key: _chosen(key, ",".join(texts), plugins) for key, texts in flags.items() if texts}
    if existing:
        edits = [_amended(tree, existing, given)]
    else:
        settings = _proposal(tree, plugins) | given
        _show(settings)
        if not (yes or dry_run):
            settings |= _asked(settings, given, plugins)
            cli.confirm(f"Write this to {root}?", default=True)
        edits = [Edit(CONFIG_PATH, _config_text(settings))]
    if assistant:
        edits = assistant.propose(edits)
    compilation = cli.apply(root, edits, dry_run=dry_run)
    if compilation.steps and not dry_run:
        costs = (f"{name} {always_loaded(compilation, name)}" for name in compilation.outputs)
        click.echo(f"Tokens added to every session: {', '.join(costs)}.")
        for name, output in compilation.outputs.items():
            for step in output.steps:
                click.echo(f"To do for {name}: {step}")
        click.echo("Next: commit these files, and add a rule with `reporeins new rule NAME`.")
        from reporeins.cli.importing import offer

        offer(root, ask=not yes)


def _chosen(key: str, text: str, plugins: Plugins) -> list[str]:
    names = [name for name in dict.fromkeys(re.findall(r"[^\s,]+", text.lower())) if name != "none"]
    known = choices(plugins)[key]
    for name in names:
        if name not in known:
            refusal = unknown_choice(key, name, known)
            raise click.UsageError(f"{refusal.cause}. {refusal.remedy}")
    return names


def _proposal(tree: Tree, plugins: Plugins) -> Settings:
    found, known = propose(_signals(tree, plugins)), choices(plugins)
    usual = [name for name, harness in plugins.harnesses.items() if not harness.optional]
    return {
        "name": found.name or tree.root.name,
        "harnesses": list(found.harnesses) or usual or known["harnesses"],
        "stacks": [name for name in found.stacks if name in known["stacks"]],
        "profiles": [name for name in found.profiles if name in known["profiles"]],
        "commands": found.commands,
    }


def _show(settings: Settings) -> None:
    rows = [
        (key, ", ".join(settings[key]) or "none") for key in ("harnesses", "stacks", "profiles")
    ]
    cli.print_table([("name", settings["name"]), *rows, *settings["commands"].items()])


def _asked(settings: Settings, given: Settings, plugins: Plugins) -> Settings:
    answers = {}
    for key, known in choices(plugins).items():
        if key not in given and sys.stdin.isatty():
            answers[key] = click.prompt(
                f"{key.capitalize()} ({', '.join(known)})",
                ", ".join(settings[key]) or "none",
                value_proc=lambda text, key=key: _chosen(key, text, plugins),  # type: ignore[misc]
            )
    return answers


def _scalar(text: str) -> str:
    bare = re.fullmatch(r"[A-Za-z][\w./-]*( [\w./&=-]+)*", text, re.ASCII)
    keyword = text.lower() in ("null", "true", "false", "yes", "no", "on", "off")
    return text if bare and not keyword else json.dumps(text, ensure_ascii=not text.isprintable())


def _config_text(settings: Settings) -> str:
    lines = [f"version: {CONFIG_VERSION}"]
    for key, value in settings.items():
        if isinstance(value, list):
            lines.append(f"{key}: [{', '.join(value)}]")
        elif isinstance(value, str):
            lines.append(f"{key}: {_scalar(value)}")
        elif value:
            lines += [f"{key}:", *(f"  {role}: {_scalar(line)}" for role, line in value.items())]
    return HEADER + "\n".join(lines) + "\n"


def _amended(tree: Tree, existing: ConfigFile, given: Mapping[str, list[str]]) -> Edit:
    """The user's config with only what the flags change. One with no harness gets those found."""
    if not existing.line("harnesses"):
        given = {"harnesses": _proposal(tree, existing.plugins)["harnesses"], **given}
    changed: dict[tuple[str, ...], list[str]] = {
        (key,): names
        for key, names in given.items()
        if set(names) != set(getattr(existing.choices, key))
    }
    return config_edit(tree, changed)
