"""`compile` and `check`. Both try the seal first, before the compiler is even imported."""

from pathlib import Path

import click

from reporeins.api import Refusal, cli
from reporeins.api.tree import Tree
from reporeins.cli.compiling import UP_TO_DATE, build, has_edits
from reporeins.seal import is_sealed
from reporeins.writer.turns import turn

DRIFT = {
    "missing": "is missing",
    "stale": "differs from what the source compiles to",
    "orphaned": "has no source any more",
    "edited": "was edited by hand: move the edit into .reporeins/",
}


@click.command("compile")
@click.option("--force", is_flag=True, help="Replace edited outputs, after a backup.")
@click.option("--user", is_flag=True, help="Also wire clients that take hooks only from your home.")
@cli.dry_run_option
@cli.project_options
def compile_command(root: Path, force: bool, user: bool, dry_run: bool) -> None:
    with turn(root, dry_run) as tree:
        if not user and is_sealed(tree, with_local=True):
            click.echo(UP_TO_DATE)
            return
        run = build(tree, (), dry_run=dry_run, force=force)
    wiring = run.plugins.install_user(run.compilation.build) if user else []
    wired = [cli.sync_site(*pair, dry_run=dry_run, force=force) for pair in wiring]
    if has_edits(run) or not all(wired):
        raise SystemExit(1)


@click.command()
@click.option("--full", is_flag=True, help="Compile even where the lock's seal matches.")
@click.option("--github", is_flag=True, help="Also print findings as GitHub Actions annotations.")
@cli.json_option
@cli.project_options
def check(root: Path, full: bool, github: bool, as_json: bool) -> None:
    if github and as_json:
        raise click.UsageError("--json and --github exclude each other")
    tree = Tree(root)
    try:
        drift = [] if not full and is_sealed(tree, with_local=False) else _drift(tree, as_json)
    except Refusal as refusal:
        if github:
            _annotate(root, refusal)
        raise
    for found in drift if github else ():
        remedy = "Run `reporeins compile`, and commit the result."
        _annotate(root, Refusal(DRIFT[found["state"]], found["path"], remedy=remedy))
    if as_json:
        cli.print_json({"clean": not drift, "drift": drift})
    else:
        click.echo("Run `reporeins compile`." if drift else "The outputs match the source.")
    if drift:
        raise SystemExit(1)


def _annotate(root: Path, fault: Refusal) -> None:
    from reporeins_runtime.annotations import annotation

    place = fault.file, fault.line
    click.echo(annotation(str(root), "reporeins check", fault.cause, *place, fault.remedy))


def _drift(tree: Tree, as_json: bool) -> list[dict[str, str]]:
    from reporeins.cli import report
    from reporeins.pipeline import prepare

    states = {"create": "missing", "update": "stale", "remove": "orphaned"}
    run = prepare(tree, committed_only=True)
    steps, edited = run.compilation.steps, [k for k in run.compilation.kept if k.why == "edited"]
    report.notices(run.compilation.notices)
    if not as_json:
        report.listing(steps, states)
        report.kept(edited)
    drift = [{"path": step.path, "state": states[report.action(step)]} for step in steps]
    return drift + [{"path": kept.path, "state": "edited"} for kept in edited]
