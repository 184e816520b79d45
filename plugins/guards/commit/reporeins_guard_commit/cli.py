"""`git-hooks`."""

from pathlib import Path

import click

from reporeins.api import Refusal, cli

from .places import Repository
from .wiring import blocks

force_option = click.option(
    "--force", is_flag=True, help="Go ahead where our lines were edited, after a backup."
)


@click.group()
def group() -> None:
    """Check every commit, through git's hooks."""


@group.command()
@force_option
@cli.dry_run_option
@cli.project_options
def install(root: Path, force: bool, dry_run: bool) -> None:
    """Add the commit checks to git's hooks, beside what is there."""
    repository = _repository(root)
    if not (root / ".reporeins" / "runtime" / str(__package__)).is_dir():
        remedy = "Run `reporeins compile`, or `reporeins init` in a new project."
        raise Refusal("the commit guard is not in this project yet", remedy=remedy)
    wanted, by_hand = blocks(repository)
    site = repository.site(repository.scripts)
    whole = cli.sync_site(site, wanted, dry_run=dry_run, force=force)
    for earlier in repository.known_sites():
        if earlier.root != site.root:
            cli.sync_site(earlier, (), dry_run=dry_run, force=force)
    if by_hand:
        raise by_hand[0]
    _finish(
        whole, dry_run, "Git now checks each commit. Undo with `reporeins git-hooks uninstall`."
    )


@group.command()
@force_option
@cli.dry_run_option
@cli.project_options
def uninstall(root: Path, force: bool, dry_run: bool) -> None:
    """Take the commit checks out of git's hooks."""
    sites = _repository(root).known_sites()
    cleared = [cli.sync_site(site, (), dry_run=dry_run, force=force) for site in sites]
    done = "Git's hooks are as they were." if sites else "No git hook of ours is installed."
    _finish(all(cleared), dry_run, done)


def _repository(root: Path) -> Repository:
    repository = Repository.at(root)
    if repository is None:
        raise Refusal("is not in a git repository", str(root), remedy="Run `git init` first.")
    return repository


def _finish(whole: bool, dry_run: bool, done: str) -> None:
    if not whole:
        raise click.exceptions.Exit(1)
    click.echo("Nothing was written." if dry_run else done)
