"""What a plugin's click command needs in order to behave like core's.

The compiler is imported on need, so that a command with nothing to do stays quick.
"""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from reporeins.api import Change, Edit, Refusal, Score, Site
from reporeins.api.tree import Tree
from reporeins_runtime.commands import find_root, print_json

if TYPE_CHECKING:
    from reporeins.api.compilation import Compilation

__all__ = [
    "apply",
    "confirm",
    "dry_run_option",
    "evaluate",
    "json_option",
    "load",
    "print_json",
    "print_table",
    "project_options",
    "reports",
    "sync_site",
    "write",
    "yes_option",
]

project_options = click.option(
    "--dir",
    "root",
    default=".",
    type=click.Path(exists=True, file_okay=False),
    callback=lambda context, option, value: Path(find_root(value)),
    help="A folder inside the project.",
)
"""Gives the command `root: Path`."""
dry_run_option = click.option("--dry-run", is_flag=True, help="Show the diff and write nothing.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask.")


def confirm(question: str, default: bool = False) -> None:
    """Go on only if the user agrees. Without a terminal, refuse."""
    if not sys.stdin.isatty():
        raise Refusal("there is no terminal to ask on", remedy="Pass --yes to go ahead.")
    click.confirm(question, default, abort=True)


def print_table(rows: Sequence[Sequence[object]], indent: str = "") -> None:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        click.echo(indent + "  ".join(map(str.ljust, row, widths, strict=False)).rstrip())


def load(root: Path, edits: Iterable[Edit] = ()) -> Compilation:
    """Compile in memory with what is installed, as the project would be after `edits`."""
    from reporeins.pinning import Upgrade
    from reporeins.pipeline import prepare

    return prepare(Tree(root), edits, upgrade=Upgrade()).compilation


def evaluate(root: Path) -> tuple[Compilation, list[Score]]:
    """The selected plugins' scores."""
    from reporeins.pipeline import prepare

    run = prepare(Tree(root))
    return run.compilation, run.plugins.evaluate(run.compilation)


def reports(root: Path) -> dict[str, Callable[[], Any]]:
    """What the selected plugins offer through `reporeins_reports`, by topic."""
    from reporeins.reading.config import ConfigFile

    file = ConfigFile(Tree(root))
    return file.plugins.selected(file.choices).reports(root)


def apply(
    root: Path,
    edits: Iterable[Edit] = (),
    *,
    dry_run: bool = False,
    force: bool = False,
    quiet: bool = False,
) -> Compilation:
    """Make the edits and compile, in one transaction, and say what was done."""
    from reporeins.cli.compiling import build
    from reporeins.writer.turns import turn

    with turn(root, dry_run) as tree:
        return build(tree, edits, dry_run=dry_run, force=force, quiet=quiet).compilation


def write(root: Path, edits: Iterable[Edit], *, dry_run: bool = False, backup: bool = True) -> None:
    """Make the edits without compiling, and say what was done.

    `backup=False` is for a generated file, whose earlier version is nobody's work.
    """
    from reporeins.cli import report
    from reporeins.writer.plan import edit_steps
    from reporeins.writer.project import Ledgers
    from reporeins.writer.turns import turn

    with turn(root, dry_run) as tree:
        steps = [step._replace(backup=step.backup and backup) for step in edit_steps(tree, edits)]
        report.steps(steps, dry_run, None if dry_run else Ledgers(tree).apply(steps, ()))


def sync_site(
    site: Site, changes: Iterable[Change], *, dry_run: bool = False, force: bool = False
) -> bool:
    """Make what we own at a site equal to `changes`, and say so. False if some were kept out."""
    from reporeins.cli import report
    from reporeins.writer import sites

    plan = sites.sync(site, changes, dry_run, force)
    report.steps([s._replace(path=(site.root / s.path).as_posix()) for s in plan.steps], dry_run)
    report.kept([kept._replace(path=(site.root / kept.path).as_posix()) for kept in plan.kept])
    return not plan.kept
