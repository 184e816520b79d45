"""Decides what becomes of each item that the project has in place of a catalog's."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from reporeins.api import Edit, Refusal, lifecycle
from reporeins.api.assistants import Assistant
from reporeins.api.lifecycle import Base, Draft, Run, Upgrade
from reporeins.api.tree import Tree
from reporeins_runtime.errors import did_you_mean

from . import merging
from .merging import Conflict, Resolver, files_of, plain

CONFLICTS = f"{lifecycle.LOCAL}/conflicts"
NO_BASE = Base({"": b""})
Outcome = Literal["same", "differs", "remembered", "merged", "conflict", "kept", "taken"]


class Override(NamedTuple):
    """The three versions of an item, and what this update does about them."""

    base: Base
    yours: Draft
    theirs: Draft
    outcome: Outcome
    edits: Sequence[Edit] = ()
    conflicts: Sequence[Conflict] = ()

    @property
    def next_base(self) -> Base:
        if self.outcome in ("conflict", "differs", "remembered"):
            return self.base
        return Base.of(self.theirs, kept=self.outcome == "kept")


def settle(
    tree: Tree, run: Run, keep: Collection[str], take: Collection[str], resolve: Resolver
) -> list[Override]:
    own = [one for one in run.library.own if one.under and not one.extends]
    known = [one.draft.id for one in own]
    kept, taken = (set(select(ids, known, "replaces a catalog's")) for ids in (keep, take))
    if both := sorted(kept & taken):
        raise Refusal(f"{both[0]} is given to both --keep and --take", remedy="Choose one.")
    pinned = cache(lambda: _pinned(tree, run))
    found = []
    for yours, theirs, _ in own:
        assert theirs
        base = lifecycle.read_base(tree, yours.id) or pinned().get(yours.id) or Base.of(theirs)
        one = Override(base, yours, theirs, "remembered" if base.kept else "differs")
        if yours.id in taken:
            one = one._replace(outcome="taken", edits=merging.edits(yours.file, yours, {}, theirs))
        elif files_of(yours) == files_of(theirs):
            one = one._replace(outcome="same")
        elif yours.id in kept:
            one = one._replace(outcome="kept")
        elif plain(base.files) != files_of(theirs):
            files, conflicts = merging.merge(base, yours, theirs, resolve)
            edits = [] if conflicts else merging.edits(yours.file, yours, files, theirs)
            one = Override(
                base, yours, theirs, "conflict" if conflicts else "merged", edits, conflicts
            )
        found.append(one)
    return found


def select(names: Iterable[str], known: Sequence[str], what: str) -> list[str]:
    """The ids that the user means, given with or without their kinds."""
    found = []
    for name in names:
        matches = [item for item in known if name.lower() in (item, item.partition("/")[2])]
        if len(matches) != 1:
            remedy = f"Write {' or '.join(matches)}." if matches else did_you_mean(name, [*known])
            raise Refusal(f"'{name}' does not name one item that {what}", remedy=remedy)
        found += matches
    return found


def _pinned(tree: Tree, run: Run) -> Mapping[str, Base]:
    """Bases for overrides that were written since the last compile, of items that have moved.

    The project's copy of an outside catalog still has the old version. A plugin's is gone.
    """
    bases = {
        reading.drafts[key].id: NO_BASE
        for name, reading in run.library.catalogs.items()
        if (pin := run.ledgers.lock.catalogs.get(name))
        for key in reading.applied
        if pin.items.get(key, reading.pin.items[key]) != reading.pin.items[key]
    }
    try:
        before = lifecycle.prepare(tree, upgrade=Upgrade()).library
    except Refusal:
        return bases
    outside = (one.under for one in before.own if one.under)
    return bases | {d.id: Base.of(d) for d in outside if d.layer in before.config.catalogs}


def worksheet(conflict: Conflict) -> str:
    """Where the user settles a conflict. Its name changes with either side, so none goes stale."""
    sides = lifecycle.digest(b"\0".join((conflict.base, conflict.yours, conflict.theirs)))
    return f"{CONFLICTS}/{conflict.path.removeprefix('.reporeins/')}.{sides[:8]}.conflict"


def from_worksheets(tree: Tree) -> Resolver:
    return lambda conflict: found.data if (found := tree.load(worksheet(conflict))) else None


def assisted(own: Resolver, assistant: Assistant) -> Resolver:
    """The assistant gets what the user has left open, with the work that they have done on it."""

    def resolve(conflict: Conflict) -> bytes | None:
        sheet = own(conflict)
        marked = conflict.marked if sheet is None else sheet
        if marked and merging.MARKERS.search(marked):
            return assistant.settle(conflict.path, marked)
        return sheet

    return resolve


def worksheet_edits(tree: Tree, overrides: Sequence[Override]) -> list[Edit]:
    """Writes the missing ones, and removes those of items that are settled."""
    open_items = [one for one in overrides if one.conflicts]
    wanted = {worksheet(c): c.marked for one in open_items for c in one.conflicts if c.marked}
    folders = tuple(f"{CONFLICTS}/{one.yours.id}" for one in open_items)
    present = tree.walk(CONFLICTS)
    stale = [path for path in present if path not in wanted and not path.startswith(folders)]
    fresh = [Edit(path, marked) for path, marked in wanted.items() if path not in present]
    return fresh + [Edit(path, None) for path in stale]
