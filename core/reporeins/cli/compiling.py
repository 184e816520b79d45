"""A compile as every command makes it: written, then told to the user."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from reporeins.api import Edit
from reporeins.api.tree import Tree

if TYPE_CHECKING:
    from reporeins.pipeline import Run

UP_TO_DATE = "Up to date: nothing to write."


def build(
    tree: Tree, edits: Iterable[Edit], *, dry_run: bool, force: bool, quiet: bool = False
) -> Run:
    """Compile, write and report."""
    from reporeins.cli import report
    from reporeins.pipeline import prepare

    run = prepare(tree, edits, force=force, incremental=not dry_run)
    backups = None if dry_run else run.apply()
    compilation = run.compilation
    if quiet:
        return run
    report.notices(compilation.notices)
    report.steps(compilation.steps, dry_run, backups)
    report.kept(compilation.kept)
    if compilation.steps:
        report.shortfalls(compilation)
        items = report.count(len(compilation.build.source.items), "item")
        harnesses = ", ".join(compilation.outputs) or "no harness"
        click.echo("Nothing was written." if dry_run else f"Compiled {items} for {harnesses}.")
    elif not has_edits(run):
        click.echo(UP_TO_DATE)
    return run


def has_edits(run: Run) -> bool:
    return any(kept.why == "edited" for kept in run.compilation.kept)
