"""`explain`."""

from collections import Counter
from pathlib import Path
from typing import Any, get_args

import click

from reporeins.api import Fidelity, Harness, Refusal, cli
from reporeins.api.compilation import Compilation
from reporeins.api.cost import always_loaded
from reporeins.cli.report import and_more
from reporeins_runtime.errors import did_you_mean
from reporeins_runtime.tokens import count_tokens


@click.command()
@click.argument("item", required=False)
@click.option("--harness", help="Only this harness, with every item.")
@cli.json_option
@cli.project_options
def explain(root: Path, item: str | None, harness: str | None, as_json: bool) -> None:
    """Show what each harness gets, loses and costs in tokens, or how one ITEM reaches each."""
    compilation = cli.load(root)
    if harness and harness not in compilation.outputs:
        remedy = did_you_mean(harness, list(compilation.outputs))
        raise Refusal(f"'{harness}' is not a selected harness", remedy=remedy)
    chosen = [h for h in compilation.build.harnesses if harness in (None, h.id)]
    accounts = {h.id: _account(compilation, h, item) for h in chosen}
    if item and not any(account["items"] for account in accounts.values()):
        remedy = did_you_mean(item, [known.id for known in compilation.build.source])
        raise Refusal(f"there is no item '{item}'", remedy=remedy)
    if as_json:
        cli.print_json(accounts)
        return
    for account in accounts.values():
        _show(account, every_item=bool(item or harness))
    if not item:
        click.echo("What each harness calls it:")
        concepts = dict.fromkeys(concept for h in chosen for concept in h.terms)
        rows = [(c, h.id, h.terms.get(c, "none")) for c in concepts for h in chosen]
        cli.print_table(rows, "  ")


def _account(compilation: Compilation, harness: Harness, item: str | None) -> dict[str, Any]:
    deliveries = compilation.deliveries[harness.id]
    counts = Counter(delivery.fidelity for delivery in deliveries)
    return {
        "title": harness.title,
        "always_loaded_tokens": always_loaded(compilation, harness.id),
        "counts": {fidelity: counts[fidelity] for fidelity in get_args(Fidelity)},
        "items": [
            {
                "item": d.item,
                "fidelity": d.fidelity,
                "tokens": count_tokens(d.loaded),
                "note": d.note,
            }
            for d in deliveries
            if item in (None, d.item, d.item.partition("/")[2])
        ],
        "terms": dict(harness.terms),
        "steps": list(compilation.outputs[harness.id].steps),
    }


def _show(account: dict[str, Any], every_item: bool) -> None:
    counts = ", ".join(f"{number} {fidelity}" for fidelity, number in account["counts"].items())
    tokens = account["always_loaded_tokens"]
    click.echo(f"{account['title']}: {counts}; about {tokens} tokens always loaded")
    groups: dict[tuple[str, ...], list[str]] = {}
    for row in account["items"]:
        if every_item or row["fidelity"] != "native" or row["note"]:
            key = (row["fidelity"], row["note"], row["item"] if every_item else "")
            groups.setdefault(key, []).append(row["item"])
    rows = [(and_more(items), fidelity, note) for (fidelity, note, _), items in groups.items()]
    cli.print_table(rows, "  ")
    for step in account["steps"]:
        click.echo(f"  To do: {step}")
    click.echo()
