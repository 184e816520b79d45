"""`feed`."""

from collections.abc import Sequence
from pathlib import Path

import click

from reporeins.api import Refusal, cli, lifecycle, sharing
from reporeins.api.lifecycle import Draft, Upgrade
from reporeins.api.tree import Tree
from reporeins_runtime.errors import located

from . import leaks
from .offers import Checkout, Offer, offers
from .overrides import select
from .telling import say


@click.command()
@click.argument("items", nargs=-1)
@click.option(
    "--to",
    "target",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Export ITEMS into this checkout of a catalog.",
)
@click.option("--stack", metavar="NAME", help="Put them under this stack, or `none`.")
@click.option("--allow-names", is_flag=True, help="Export text that names this project.")
@cli.dry_run_option
@cli.json_option
@cli.project_options
def feed(
    root: Path,
    items: Sequence[str],
    target: Path | None,
    stack: str | None,
    allow_names: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    """List what this project adds to its catalogs, or export ITEMS to one. It commits nothing."""
    if bool(items) != bool(target) or (target and as_json):
        raise click.UsageError("To export, give ITEMS and --to. --json is for the list.")
    if stack is not None and not stack.replace("-", "").isalnum():
        raise click.UsageError(f"'{stack}' cannot be a stack's name.")
    if target and target.is_relative_to(root.resolve() / ".reporeins"):
        cause = "is in this project's own folder, where `update` would overwrite the export"
        raise Refusal(cause, str(target), remedy="Give --to a clone of the catalog.")
    tree = Tree(root)
    run = lifecycle.prepare(tree, upgrade=Upgrade())
    found = {offer.draft.id: offer for offer in offers(tree, run)}
    if target is None:
        _list(list(found.values()), as_json)
        return
    checkout = Checkout(target)
    chosen = dict.fromkeys(select(items, list(found), "this project adds or improves"))
    _refuse_private(tree, [found[item].draft for item in chosen])
    stack = stack and ("" if stack.lower() == "none" else stack.lower())
    edits = [edit for item in chosen for edit in checkout.edits(tree, found[item], stack)]
    names = leaks.own_names(tree, run.compilation.build.config)
    findings = list(leaks.scan(checkout.tree, edits, names, leaks.own_paths(tree)))
    for finding in findings:
        say(f"{finding.severity}: {located(finding.message, finding.file, finding.line)}", True)
    if any(finding.severity == "critical" for finding in findings):
        remedy = "Replace it with a reference such as ${TOKEN}. Nothing was exported."
        raise Refusal("the export would hold a secret", remedy=remedy)
    if findings and not allow_names:
        remedy = "Reword it for any project, or pass --allow-names. Nothing was exported."
        raise Refusal("the export would name this project", remedy=remedy)
    lifecycle.export(target, edits, dry_run)
    if not edits:
        say("The checkout has all of that already.")
    else:
        say("Nothing was written." if dry_run else f"Review it in {target}, and commit it there.")


def _refuse_private(tree: Tree, drafts: Sequence[Draft]) -> None:
    sharing.refuse_ignored(tree, {draft.file: draft.resources for draft in drafts})
    for draft in drafts:
        server = draft.model.kind == "mcp"
        fields = {k: v for k, v in draft.parse_head().items() if server or k.lower() == "overrides"}
        sharing.refuse_secret_settings(draft.file, lifecycle.yaml.natural(fields))


def _list(found: Sequence[Offer], as_json: bool) -> None:
    rows = [
        {
            "item": offer.draft.id,
            "change": offer.change,
            "catalog": offer.under.layer if offer.under else "",
            "stack": offer.stack,
        }
        for offer in found
    ]
    if as_json:
        cli.print_json(rows)
    elif rows:
        cli.print_table([("ITEM", "CHANGE", "CATALOG", "STACK"), *([*r.values()] for r in rows)])
        say("Export with `reporeins feed ITEM... --to CHECKOUT`.")
    else:
        say("This project has nothing that its catalogs lack.")
