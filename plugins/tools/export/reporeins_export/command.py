"""The `export` command."""

import hashlib
import re
import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from reporeins.api import Delivery, File, Refusal, Site, cli, sharing
from reporeins.api.checks import some
from reporeins.api.config_edits import config_edit
from reporeins.api.items import Item, McpServer, Skill
from reporeins.api.tree import Tree
from reporeins_runtime import secrets
from reporeins_runtime.markdown import slug

from .claude import HARNESS, json_file, pack
from .selection import choose

LEDGER = ".reporeins-export.json"
FOLDER = "claude-plugin"


@click.group()
def export() -> None:
    """Pack the source as a client's own plugin."""


@export.command("claude-plugin")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help=f"The plugin's folder. By default, {FOLDER} in the project.",
)
@click.option("--name", help="The plugin's and marketplace's name. By default, the project's.")
@click.option("--owner", help="Who publishes it. By default, the plugin's name.")
@click.option("--version", help="By default, one that changes whenever the content does.")
@click.option("--catalogs", is_flag=True, help="Also pack the items that come from catalogs.")
@click.option("--force", is_flag=True, help="Replace edited files, after a backup.")
@cli.dry_run_option
@cli.project_options
def claude_plugin(
    root: Path,
    out: Path | None,
    name: str | None,
    owner: str | None,
    version: str | None,
    catalogs: bool,
    force: bool,
    dry_run: bool,
) -> None:
    """Write a Claude Code plugin that is also its own marketplace."""
    tree = Tree(root)
    if not tree.exists(".reporeins/config.yaml"):
        raise Refusal("there is no source here to export", remedy="Run `reporeins init`.")
    out = out or root / FOLDER
    if root.is_relative_to(out.resolve()) or out.resolve().is_relative_to(root / ".reporeins"):
        raise Refusal("holds the project or its source", str(out), remedy="Name a new folder.")
    compilation = cli.load(root, [config_edit(tree, {("harnesses",): [HARNESS]})])
    title = name or compilation.build.config.name or root.name
    if not re.fullmatch(r"[a-z0-9-]+", name := slug(title)):
        raise Refusal(f"'{title}' cannot be a plugin's name", remedy="Pass --name, in ASCII.")

    selection = choose(compilation.build.source, catalogs)
    files, deliveries = pack(compilation, selection, name)
    _refuse_secrets(files)
    _refuse_private(tree, selection.items)
    about = {"name": name, "description": f"Skills, agents and rules of {title}"}
    author = {"name": owner or name}
    manifest = about | {"version": version or _version(files), "author": author}
    market = {
        "name": name,
        "owner": author,
        "metadata": {"description": about["description"]},
        "plugins": [about | {"source": "./"}],
    }
    manifests = [
        json_file(".claude-plugin/plugin.json", manifest),
        json_file(".claude-plugin/marketplace.json", market),
    ]
    site = Site(out, out / LEDGER)
    whole = cli.sync_site(site, [*files, *manifests], dry_run=dry_run, force=force)
    _report(deliveries)
    if not whole:
        raise Refusal("the plugin is incomplete", remedy="Move the kept files away, and export.")
    if not dry_run:
        click.echo(f"Next: claude plugin marketplace add {shlex.quote(str(out.resolve()))}")
        click.echo(f"Then: claude plugin install {name}@{name}")


def _bytes(file: File) -> bytes:
    return file.content.encode() if isinstance(file.content, str) else file.content


def _version(files: Iterable[File]) -> str:
    """The client takes an update only when the version differs."""
    digest = hashlib.sha256()
    for file in sorted(files, key=lambda file: file.path):
        digest.update(f"{file.path}\0".encode() + _bytes(file).replace(b"\r\n", b"\n"))
    return f"0.0.0-h{digest.hexdigest()[:12]}"


def _refuse_secrets(files: Iterable[File]) -> None:
    """A plugin is made to be handed on."""
    for file in files:
        for secret in secrets.find(_bytes(file).decode(errors="replace")):
            cause = f"the plugin's {file.path} would hold {secret.kind}, on line {secret.line}"
            raise Refusal(cause, remedy="Write a reference, such as ${API_TOKEN}, in the source.")


def _refuse_private(tree: Tree, items: Sequence[Item]) -> None:
    sharing.refuse_ignored(tree, {i.file: i.resources for i in items if isinstance(i, Skill)})
    for item in items:
        settings = dict(item.overrides.get(HARNESS, {}))
        if isinstance(item, McpServer):
            own = {"args": [*item.args], "env": item.env, "url": item.url, "headers": item.headers}
            settings = {"own": own, "overrides": settings}
        sharing.refuse_secret_settings(item.file, settings)


def _report(deliveries: Sequence[Delivery]) -> None:
    short: dict[tuple[str, str], list[str]] = {}
    for delivery in deliveries:
        if delivery.fidelity != "native":
            short.setdefault((delivery.fidelity, delivery.note), []).append(delivery.item)
    for (fidelity, note), items in sorted(short.items()):
        click.echo(f"  {fidelity} {some(items)}: {note}")
    packed = sum(delivery.fidelity != "lost" for delivery in deliveries)
    click.echo(f"Items packed: {packed}. The guards are not: they need reporeins in the project.")
