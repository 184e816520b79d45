"""`new plugin`: a package that installs and passes its own tests."""

import re
import shlex
import sys
from collections.abc import Iterator
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from string import Template

import click

from reporeins.api import Edit, Refusal, cli

TEMPLATES = Path(__file__).with_name("templates")
"""`common/` and a folder for each kind. Paths hold PACKAGE and NAME, and contents `$names`."""
KINDS = ("stack", "guard", "harness")


@click.command("plugin")
@click.argument("name")
@click.option(
    "--kind",
    required=True,
    type=click.Choice(KINDS, case_sensitive=False),
    help="Rules for a technology, a check on tool calls, or support for a client.",
)
@click.option(
    "--dir",
    "parent",
    default=".",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder to make the package in.",
)
@cli.dry_run_option
def new(name: str, kind: str, parent: Path, dry_run: bool) -> None:
    names = _names(name, kind)
    folder = parent / names["distribution"]
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal("exists already", str(folder), remedy="Choose another name, or --dir.")
    cli.write(parent.resolve(), _files(kind, names), dry_run=dry_run)
    if not dry_run:
        python, target = shlex.quote(sys.executable), shlex.quote(f"{folder.absolute()}[test]")
        pip = f"{python} -m pip install" if find_spec("pip") else f"uv pip install -p {python}"
        click.echo("Next: install it beside reporeins, and run its tests.")
        click.echo(f"  {pip} -e {target}\n  {python} -m pytest {shlex.quote(str(folder))}")


def _names(given: str, kind: str) -> dict[str, str]:
    name = re.sub(r"[ _]", "-", given.lower()).removeprefix("reporeins-").removeprefix(f"{kind}-")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or len(name) > 32:
        remedy = "Use up to 32 letters, digits and hyphens, starting with a letter."
        raise Refusal(f"'{given}' cannot be a plugin's name", remedy=remedy)
    plugin = name if kind == "harness" else f"{kind}-{name}"
    package = f"reporeins_{plugin}".replace("-", "_")
    if plugin in entry_points(group="reporeins").names or find_spec(package):
        raise Refusal(f"the name '{plugin}' is in use here", remedy="Choose another.")
    return {
        "name": name,
        "title": name.replace("-", " ").title(),
        "variable": name.replace("-", "_").upper(),
        "kind": kind,
        "plugin": plugin,
        "package": package,
        "distribution": f"reporeins-{kind}-{name}",
    }


def _files(kind: str, names: dict[str, str]) -> Iterator[Edit]:
    for top in (TEMPLATES / "common", TEMPLATES / kind):
        for file in sorted(top.rglob("*.in")):
            path = file.relative_to(top).with_suffix("").as_posix()
            path = path.replace("PACKAGE", names["package"]).replace("NAME", names["name"])
            text = Template(file.read_text(encoding="utf-8")).substitute(names)
            yield Edit(f"{names['distribution']}/{path}", text)
