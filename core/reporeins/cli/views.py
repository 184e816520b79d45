"""`list`, `plugins`, `schema` and `completion`."""

from pathlib import Path

import click
from click.shell_completion import get_completion_class

from reporeins.api import cli
from reporeins.api.items import KINDS
from reporeins.cli.mounting import disabled_plugins
from reporeins.installed import distribution, entry_points
from reporeins.plugins import Plugins
from reporeins.schemas import MODELS, schema


@click.command("list")
@click.argument("kind", required=False, type=click.Choice(list(KINDS), case_sensitive=False))
@cli.json_option
@cli.project_options
def list_items(root: Path, kind: str | None, as_json: bool) -> None:
    items = [item for item in cli.load(root).build.source if kind in (None, item.kind)]
    if as_json:
        fields = ("id", "kind", "name", "layer", "file", "description")
        cli.print_json([{field: getattr(item, field) for field in fields} for item in items])
    else:
        rows = [(item.id, item.layer, item.description[:80]) for item in items]
        cli.print_table([("ITEM", "FROM", "DESCRIPTION"), *rows])


@click.command("plugins")
@cli.json_option
@cli.project_options
def list_plugins(root: Path, as_json: bool) -> None:
    plugins = Plugins.load(disabled_plugins(["--dir", str(root)]))
    hooks = {p.name: sorted(h.removeprefix("reporeins_") for h in p.hooks) for p in plugins.loaded}
    rows = [
        {
            "name": name,
            "package": distribution(name)[0],
            "version": distribution(name)[1],
            "state": "on" if name in hooks else "broken" if name in plugins.broken else "off",
            "detail": plugins.broken.get(name) or ", ".join(hooks.get(name, ())),
        }
        for name in entry_points()
    ]
    if as_json:
        cli.print_json(rows)
    else:
        header = ("PLUGIN", "PACKAGE", "VERSION", "STATE", "HOOKS")
        cli.print_table([header, *(list(row.values()) for row in rows)])


@click.command("schema")
@click.argument("name", type=click.Choice(list(MODELS), case_sensitive=False))
def show_schema(name: str) -> None:
    cli.print_json(schema(name, Plugins.load().sections))


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes commands: eval "$(reporeins completion bash)"."""
    script = get_completion_class(shell)
    assert script
    click.echo(script(context.find_root().command, {}, "reporeins", "_REPOREINS_COMPLETE").source())
