"""How an update is told to the user."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from reporeins.api import lifecycle
from reporeins.api.compilation import Step
from reporeins.api.lifecycle import report
from reporeins_runtime.human import visible

from . import planning
from .consent import Request
from .drift import STATES, Drift
from .overrides import CONFLICTS, worksheet
from .planning import Update

OUTCOMES = {
    "merged": "merged with your changes",
    "kept": "yours stays, and differs on purpose until the catalog changes it again",
    "taken": "the catalog's replaces yours",
}
ADVICE = {
    "broken": "`reporeins update --auto-fix` repairs what is mechanical",
    "stale": "`reporeins update` takes these",
    "enhancement": "`reporeins feed` gives an item back; `update --keep ITEM` stops listing it",
    "mixed": "`reporeins update` merges what it can; `--keep ITEM` or `--take ITEM` picks a side",
}


def say(text: str, err: bool = False) -> None:
    """A catalog's text must not steer the terminal."""
    click.echo(visible(text), err=err)


def shown_steps(update: Update) -> list[Step]:
    """With the lock where only its pins change, and without the worksheets."""
    quiet = [step for step in update.run.bookkeeping if not step.local]
    return [s for s in (*update.run.compilation.steps, *quiet) if not s.path.startswith(CONFLICTS)]


def requests(found: Sequence[Request], err: bool = False) -> None:
    for catalog, item, why, files in found:
        say(f"{catalog} {item}: {why}", err)
        for path, content in files.items():
            lines = lifecycle.unix(content).decode(errors="replace").splitlines()
            lines = [f"({len(content):,} bytes, not text)"] if b"\0" in content else lines
            say("\n".join([f"  {path}", *(f"  | {line}" for line in lines)]), err)


def outcome(update: Update, dry_run: bool, backups: Path | None, stacks_added: bool) -> None:
    report.notices(update.run.compilation.notices)
    for name in update.absent:
        say(f"{name}: its folder is not on this machine, so the project's copy stays.")
    for name, before, after in planning.moves(update):
        say(f"{name} {before} -> {after}" if before else f"{name} {after}")
    _items(update)
    for finding in update.repaired:
        say(f"  repaired {finding.file or finding.code}: {finding.message}")
    report.steps(shown_steps(update), dry_run, backups)
    added = {one.item for one in planning.news(update) if one.change == "added"}
    report.shortfalls(update.run.compilation, added)
    for name, signal in update.stacks.items():
        step = "added to config" if stacks_added else "`reporeins update --add-stacks` takes it"
        say(f"Detected the stack {name} ({signal.evidence}): {step}.")
    _conflicts(update, dry_run)


def _items(update: Update) -> None:
    own = {one.draft.id: one for one in update.run.library.own}
    replaced = {one.yours.id: one for one in update.overrides}
    for item, change, catalog in planning.news(update):
        if change == "optional":
            say(f"  new in {catalog}: {item}, if you list it under `include` in config")
        elif item not in own:
            say(f"  {change} {item} ({catalog})")
        elif change == "removed":
            say(f"  removed {item} ({catalog}): your own stays")
        elif own[item].extends:
            say(f"  {change} {item} ({catalog}): your additions stay")
        elif change == "added":
            say(f"  new in {catalog}: {item}, but your own of that name wins")
    for item, one in replaced.items():
        if one.outcome in OUTCOMES:
            say(f"  {item}: {OUTCOMES[one.outcome]}")
        elif one.outcome == "same" and one.base != one.next_base:
            say(f"  {item}: the catalog's now equals yours; `--take {item}` drops your copy")


def _conflicts(update: Update, dry_run: bool) -> None:
    for one in (one for one in update.overrides if one.conflicts):
        item = one.yours.id
        say(f"conflict: {item}: you and {one.theirs.layer} changed the same lines. Yours stays.")
        for conflict in one.conflicts:
            if conflict.marked and not dry_run:
                say(f"  Settle the markers in {worksheet(conflict)} and run `reporeins update`.")
        say(f"  To pick a side, pass `--keep {item}` or `--take {item}`.")
    for path in dict.fromkeys(update.edited):
        say(f"conflict: {path}: edited by hand, so it is kept and not updated.")
    if update.edited:
        say("  `reporeins adopt PATH` moves an edit into the source; --force drops it.")


def as_data(update: Update) -> dict[str, Any]:
    return {
        "versions": [move._asdict() for move in planning.moves(update)],
        "items": [one._asdict() for one in planning.news(update)],
        "overrides": {one.yours.id: one.outcome for one in update.overrides},
        "conflicts": [
            {"item": c.item, "path": c.path, "worksheet": c.marked and worksheet(c)}
            for c in update.conflicts
        ],
        "edited": update.edited,
        "consent": [{"catalog": r.catalog, "item": r.item, "why": r.why} for r in update.requests],
        "stacks": list(update.stacks),
        "repaired": [finding.code for finding in update.repaired],
        "files": [{"path": s.path, "action": report.action(s)} for s in shown_steps(update)],
    }


def drift(found: Sequence[Drift], remembered: Sequence[str]) -> None:
    for state in STATES:
        if rows := [one for one in found if one.state == state]:
            say(f"{state}: {ADVICE[state]}")
            for one in rows:
                diff = (f"    {line}" for line in one.diff.splitlines())
                say("\n".join([f"  {one.subject}: {one.note}", *diff]))
    if remembered:
        say(f"Kept on purpose: {', '.join(remembered)}.")
    if not found:
        say("No drift.")
