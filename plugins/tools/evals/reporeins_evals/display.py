"""Reports and comparisons, for a terminal."""

import click

from reporeins.api.cli import print_table
from reporeins_evals.summaries import Data
from reporeins_runtime.human import visible

FORMATS = {"tokens": ",.0f", "cost": ".4f", "seconds": ".1f"}


def say(text: str, err: bool = False) -> None:
    """Print text that a model or a stored file may have written."""
    click.echo(visible(text), err=err)


def number(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


def report(group: Data) -> None:
    say(group["label"])
    table = [["SCENARIO", "VARIANT", "PASSED", "PASS@3", "SCORE", "ERRORS"]]
    table[0] += map(str.upper, FORMATS)
    for row in (*group["rows"], *group["variants"]):
        names = (visible(row.get("scenario", "all")), visible(row["variant"]))
        rates = (number(row["pass_at_3"], ".0%"), number(row["score"], ".2f"))
        costs = (number(row[name], form) for name, form in FORMATS.items())
        table.append([*names, f"{row['passes']}/{row['trials']}", *rates, row["errors"], *costs])
    print_table(table, "  ")
    for row in group["rows"]:
        issues = [f"{issue} ({count})" for issue, count in list(row["issues"].items())[:3]]
        issues += [f"stopped at a limit ({row['capped']})"] * bool(row["capped"])
        if issues:
            say(f"  {row['scenario']}, {row['variant']}: {'; '.join(issues)}")


def comparison(found: Data) -> None:
    say(f"{found['variant']} against {found['against']}: {found['label']}")
    pairs = f"{found['wins']} better, {found['losses']} worse, {found['ties']} tied"
    left_out = f"; {found['errors']} left out for an error" * bool(found["errors"])
    middle, mean = (number(found[f"{kind}_difference"], "+.2f") for kind in ("median", "mean"))
    rows = [
        ("pairs", pairs + left_out),
        ("score", f"median {middle}, mean {mean}"),
        ("sign test", f"p = {found['p']:.3g}"),
    ]
    for name, form in FORMATS.items():
        if change := found["changes"][name]:
            sides = f"{change['variant']:{form}} against {change['against']:{form}}"
            rows.append((name, f"median {change['difference']:+{form}} ({sides})"))
    print_table(rows, "  ")
    for note in found["notes"]:
        say(f"  {note}")
    say(f"{found['verdict']}: {found['reason']}.")
