"""The same writer, for a folder outside the work tree."""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path

from reporeins.api import Change, Site
from reporeins.api.compilation import Step
from reporeins.api.tree import Tree
from reporeins.writer import ledger
from reporeins.writer.parts import Mood
from reporeins.writer.plan import Plan, Planner
from reporeins.writer.transaction import Transaction
from reporeins_runtime.store import Lock


def sync(site: Site, changes: Iterable[Change], dry_run: bool, force: bool = False) -> Plan:
    """Make what we own at a site equal to `changes`. None at all leaves no trace of ours."""
    wanted = list(changes)
    state = site.ledger.with_suffix(".state")
    if not (wanted or site.ledger.exists() or state.exists()):
        return Plan()
    if dry_run:
        return _sync(site, wanted, state, Mood(force), write=False)
    with Lock(str(state / "turn")):
        plan = _sync(site, wanted, state, Mood(force, modes=os.name == "posix"), write=True)
        with contextlib.suppress(OSError):
            (state / "turn").unlink()
            state.rmdir()
            site.ledger.parent.rmdir()
    return plan


def _sync(site: Site, changes: list[Change], state: Path, mood: Mood, write: bool) -> Plan:
    tree = Tree(site.root)
    transaction = Transaction(site.root, state, site.ledger.with_suffix(".backups"))
    before = site.ledger.read_bytes() if site.ledger.exists() else None
    lock, _ = ledger.parse(before, str(site.ledger))
    owned = transaction.journal.recover(tree, lock.outputs, local=False)
    owned = [record._replace(path=site.renamed.get(record.path, record.path)) for record in owned]
    plan = Planner(tree, owned, (), mood).plan({"site": changes})
    records = (*plan.records, *plan.local_records)
    after = ledger.Lock(outputs=records).render() if plan.records else None
    if write and (plan.steps or after != before):
        own = [Step(str(site.ledger.absolute()), before, after)] if after != before else []
        transaction.apply([*plan.steps, *own], records)
    return plan
