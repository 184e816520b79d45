"""`uninstall`. It goes by the ledgers, and needs config and the plugins only for imported items."""

from pathlib import Path

import click

from reporeins.api import Refusal, cli
from reporeins.api.tree import Tree
from reporeins.cli import report
from reporeins.importing.handover import has_imports, with_handover
from reporeins.plugins import Plugins
from reporeins.writer.plan import Plan
from reporeins.writer.project import Ledgers
from reporeins.writer.turns import turn


@click.command()
@click.option("--force", is_flag=True, help="Also remove edited outputs, after a backup.")
@click.option("--user", is_flag=True, help="Undo only what `compile --user` wrote in your home.")
@cli.yes_option
@cli.dry_run_option
@cli.project_options
def uninstall(root: Path, force: bool, user: bool, yes: bool, dry_run: bool) -> None:
    if not (yes or dry_run):
        if not user:
            report.listing(_removal(Ledgers(Tree(root)), force).steps, report.WOULD)
        cli.confirm(f"Remove reporeins from {'your home' if user else root}?")
    plugins = Plugins.load()
    for site in plugins.user_level().sites(root) if user else plugins.sites(root):
        cli.sync_site(site, (), dry_run=dry_run, force=force)
    if user:
        return
    with turn(root, dry_run) as tree:
        ledgers = Ledgers(tree)
        plan = _removal(ledgers, force)
        if not plan.steps:
            click.echo("reporeins is not installed here.")
            return
        backups = None
        if not dry_run:
            backups = ledgers.apply(plan.steps, [*plan.records, *plan.local_records])
            ledgers.sweep(plan)
    report.steps([step for step in plan.steps if not step.local], dry_run, backups)
    for kept in plan.kept:
        click.echo(f"  kept {kept.path} {kept.key}".rstrip() + ": you edited it")
    if dry_run:
        click.echo("Nothing was written.")
    else:
        left = " What you wrote is still in .reporeins/." if (root / ".reporeins").exists() else ""
        click.echo(f"Uninstalled.{left}")


def _removal(ledgers: Ledgers, force: bool) -> Plan:
    plan = ledgers.removal(force)
    if plan.steps and has_imports(ledgers.tree):
        try:
            plan.steps = with_handover(ledgers.tree, plan.steps)
        except Refusal as error:
            if not force:
                more = (
                    "Imported items get native files only once it compiles; --force does without."
                )
                remedy = f"{error.remedy} {more}".strip()
                raise Refusal(error.cause, error.file, error.line, remedy) from None
    return plan
