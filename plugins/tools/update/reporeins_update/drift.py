"""Sorts the differences between a project and its catalogs by who made them."""

import difflib
from collections.abc import Iterator
from typing import Literal, NamedTuple

from reporeins.api import lifecycle
from reporeins.api.tree import Tree

from . import planning
from .merging import Files, files_of, path_of, plain
from .overrides import Override
from .planning import Update

State = Literal["broken", "stale", "enhancement", "mixed"]
STATES: tuple[State, ...] = ("broken", "stale", "enhancement", "mixed")


class Drift(NamedTuple):
    """One item, file or package that differs."""

    state: State
    subject: str
    note: str
    diff: str = ""


def survey(tree: Tree, update: Update) -> list[Drift]:
    found = [*_broken(update), *_edited(tree, update)]
    found += (one for override in update.overrides for one in _overridden(override))
    replaced = {override.yours.id for override in update.overrides}
    for name, before, after in planning.moves(update):
        found.append(Drift("stale", name, f"{before or 'not fetched'}, now {after}"))
    for item, change, catalog in planning.news(update):
        if item not in replaced:
            words = "added, as optional," if change == "optional" else change
            found.append(Drift("stale", item, f"{words} in {catalog}"))
    steps = [step for step in update.run.compilation.steps if not step.local]
    if steps and all(one.state == "enhancement" for one in found):
        paths = lifecycle.report.and_more([step.path for step in steps])
        found.append(Drift("stale", paths, "not what the source and the plugins call for"))
    return sorted(found, key=lambda one: (STATES.index(one.state), one.subject))


def _broken(update: Update) -> Iterator[Drift]:
    recorded = {record.path for record in update.lock.outputs}
    for step in update.run.compilation.steps:
        if step.before is None and step.path in recorded:
            yield Drift("broken", step.path, "is missing")
    for finding in update.broken:
        yield Drift("broken", finding.file or finding.code, finding.message)


def _edited(tree: Tree, update: Update) -> Iterator[Drift]:
    """Outputs that were edited by hand. Mixed, where the update has other content for them too."""
    faulty = {finding.file for finding in update.broken}
    if paths := [path for path in dict.fromkeys(update.edited) if path not in faulty]:
        result = lifecycle.landed(tree, update.run)
        forced = lifecycle.prepare(result, force=True)
        moved = {record[:3] for record in forced.records} ^ {r[:3] for r in update.run.records}
        diffs = {
            step.path: lifecycle.report.diff(step._replace(before=step.after, after=step.before))
            for step in forced.compilation.steps
        }
        for path in paths:
            if any(record[0] == path for record in moved):
                note = "edited by hand, and its source has changed"
                yield Drift("mixed", path, note, diffs.get(path, ""))
            else:
                yield Drift("enhancement", path, "edited by hand", diffs.get(path, ""))


def _overridden(override: Override) -> Iterator[Drift]:
    item, main = override.yours.id, override.yours.path
    base = plain(override.base.files)
    yours = changes(main, base, files_of(override.yours), "yours")
    theirs = changes(main, base, files_of(override.theirs), "catalog")
    catalog = override.theirs.layer
    if override.outcome == "differs":
        yield Drift("enhancement", item, f"you changed {catalog}'s", yours)
    elif override.outcome == "conflict":
        yield Drift("mixed", item, f"you and {catalog} changed the same lines", yours + theirs)
    elif override.outcome == "merged" and yours:
        yield Drift("mixed", item, f"you and {catalog} changed it, and it merges", yours + theirs)
    elif override.outcome == "merged":
        yield Drift("stale", item, f"changed in {catalog}; yours is the old version", theirs)


def changes(main: str, base: Files, side: Files, label: str) -> str:
    lines: list[str] = []
    for name in sorted({*base, *side}):
        old, new, path = base.get(name, b""), side.get(name, b""), path_of(main, name)
        if old != new and b"\0" in old + new:
            lines.append(f"Binary files base/{path} and {label}/{path} differ")
        elif old != new:
            before, after = (text.decode(errors="replace").splitlines() for text in (old, new))
            names = f"base/{path}", f"{label}/{path}"
            lines += difflib.unified_diff(before, after, *names, lineterm="")
    return "".join(f"{line}\n" for line in lines)
