"""The writer's own files in a project: its ledgers and its journal."""

from collections.abc import Sequence
from pathlib import Path

from reporeins.api.compilation import Step
from reporeins.api.tree import Tree
from reporeins.digests import unix
from reporeins.seal import CACHE, LOCAL, LOCAL_LOCK_PATH, STATE, read_lock
from reporeins.writer.ledger import LOCK_PATH, Lock, Record
from reporeins.writer.parts import Mood
from reporeins.writer.plan import Plan, Planner
from reporeins.writer.transaction import Transaction
from reporeins.writer.turns import inside, prune, remove_folder

BACKUPS = f"{LOCAL}/backups"
DISPOSABLE = (STATE, CACHE)


class Ledgers:
    """What we own in a project, by the lock, the local lock and an unfinished run's journal."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.transaction = Transaction(tree.root, inside(tree, STATE), inside(tree, BACKUPS))
        self.lock, _ = read_lock(tree, LOCK_PATH)
        local, _ = read_lock(tree, LOCAL_LOCK_PATH)
        journal = self.transaction.journal
        self.owned = journal.recover(tree, self.lock.outputs, local=False)
        self.owned_locally = journal.recover(tree, local.outputs, local=True)

    def step(self, path: str, lock: Lock | None) -> Step | None:
        """The step that writes or removes a ledger, unless it is so already."""
        real, now = inside(self.tree, path).relative_to(self.tree.root), self.tree.load(path)
        before, after = now and now.data, lock and lock.render()
        if (before and unix(before)) == after:
            return None
        return Step(real.as_posix(), before, after, local=path != LOCK_PATH)

    def apply(self, steps: Sequence[Step], records: Sequence[Record]) -> Path | None:
        if steps or self.transaction.journal.entries:
            return self.transaction.apply(steps, records)
        return None

    def removal(self, force: bool) -> Plan:
        """The plan that takes out everything of ours."""
        plan = Planner(self.tree, self.owned, self.owned_locally, Mood(force)).plan({})
        plan.steps += filter(None, (self.step(path, None) for path in (LOCAL_LOCK_PATH, LOCK_PATH)))
        return plan

    def sweep(self, plan: Plan) -> None:
        """After a removal: caches and state go, and what stays in `local` stays out of git."""
        tree = Tree(self.tree.root)
        removed = [step.path for step in plan.steps if step.after is None]
        code = {path.rpartition("/")[0] for path in removed if path.endswith(".py")}
        caches = [f"{folder}/__pycache__" for folder in code if folder.startswith(".reporeins")]
        for folder in (*caches, *DISPOSABLE):
            if tree.locate(folder) == folder:
                remove_folder(tree.root / folder)
        prune(tree.root, [*caches, *DISPOSABLE], {record.path for record in plan.local_records})
        if tree.walk(LOCAL):
            inside(tree, f"{LOCAL}/.gitignore").write_text("*\n")
