"""`adopt`."""

import os
from pathlib import Path

import click

from reporeins.api import Refusal, cli
from reporeins.api.tree import Tree
from reporeins.cli import report
from reporeins.importing.adoption import Adoption
from reporeins.pipeline import prepare
from reporeins.seal import source_folders
from reporeins.writer.turns import turn


@click.command()
@click.argument("path", type=click.Path())
@cli.dry_run_option
@cli.project_options
def adopt(root: Path, path: str, dry_run: bool) -> None:
    with turn(root, dry_run) as tree:
        adoption = Adoption(tree, _located(tree, path))
        run = prepare(Tree(root), adoption.edits)
        backups = None if dry_run else run.apply()
    steps, folders = run.compilation.steps, tuple(f"{folder}/" for folder in source_folders(tree))
    adoption.vault.learn(steps)
    for step in steps:
        if dry_run or step.path.startswith(folders):
            click.echo(report.diff(step, adoption.vault.hidden), nl=False)
    report.listing(steps, report.WOULD if dry_run else report.VERBS)
    report.kept(kept for kept in run.compilation.kept if kept.why == "edited")
    for names in adoption.vault.places.values():
        click.echo(f"To do: set {', '.join(names)} to what {adoption.path} had.")
    if backups:
        click.echo(f"The earlier versions are in {backups}.")
    click.echo("Nothing was written." if dry_run else "Adopted. Next: review and commit.")


def _located(tree: Tree, path: str) -> str:
    """From the current folder, or else from the root, as `compile` prints it."""
    here = os.path.relpath(os.path.realpath(path), os.path.realpath(tree.root))
    found = [tree.locate(Path(spelling).as_posix()) for spelling in (here, path)]
    if real := next((one for one in found if one and tree.load(one)), found[0] or found[1]):
        return real
    raise Refusal("is not inside this repository", path)
