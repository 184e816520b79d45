"""Works out every step of a run without taking any."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from attrs import Factory, define

from reporeins.api import Change, Edit, File
from reporeins.api.compilation import Kept, Step
from reporeins.api.tree import Content, Tree
from reporeins.writer.ledger import Record
from reporeins.writer.parts import Mood, Settlement, is_current
from reporeins.writer.targets import Reach, Target, as_bytes, gather
from reporeins.writer.turns import out_of_reach
from reporeins_runtime.errors import Refusal


@define
class Plan:
    """The steps, and what we own once they are taken."""

    steps: list[Step] = Factory(list)
    kept: list[Kept] = Factory(list)
    records: list[Record] = Factory(list)
    local_records: list[Record] = Factory(list)
    watched: set[str] = Factory(set)
    """Paths of the user's that decided something."""


def after(tree: Tree, steps: Sequence[Step]) -> Tree:
    """The tree as it will be."""
    return tree.edited(
        {s.path: None if s.after is None else Content(s.after, s.executable) for s in steps},
        [step.path for step in steps if step.link],
    )


def combined(first: Sequence[Step], then: Sequence[Step]) -> list[Step]:
    """One step for each file, in order."""
    steps = {step.path: step for step in first}
    for step in then:
        old = steps.get(step.path, step)
        backup = old.backup or step.backup
        steps[step.path] = step._replace(before=old.before, backup=backup, link=old.link)
    given = {*first, *then}
    return [step for step in steps.values() if step.before != step.after or step in given]


def edit_steps(tree: Tree, edits: Iterable[Edit]) -> list[Step]:
    reach, steps = Reach(tree), []
    for edit in edits:
        if edit.unlink and (link := tree.entry(edit.path)) and os.path.islink(tree.root / link):
            target = os.fsencode(os.readlink(tree.root / link))
            steps.append(Step(link, target, None, backup=True, link=True))
            continue
        real = reach.real(edit.path)
        if real is None:
            raise out_of_reach(edit.path)
        now = tree.load(real)
        content = None if edit.content is None else as_bytes(edit.content)
        executable = edit.executable or bool(now and now.executable)
        if now != (None if content is None else Content(content, executable)):
            before = now.data if now else None
            steps.append(Step(real, before, content, executable, backup=now is not None))
    return steps


class Planner:
    """Compares changes with one tree and its ledgers."""

    def __init__(
        self, tree: Tree, owned: Sequence[Record], owned_locally: Sequence[Record], mood: Mood
    ) -> None:
        self.tree, self.mood, self.reach = tree, mood, Reach(tree)
        self.local = {record.path for record in owned_locally if record.kind != "folder"}
        self.folders = {r.path for r in (*owned, *owned_locally) if r.kind == "folder"}
        self.old: dict[str, list[Record]] = defaultdict(list)
        self.moved: set[str] = set()
        for record in (*owned, *owned_locally):
            if record.kind != "folder" and (real := self.reach.real(record.path)):
                self.old[real].append(record if real == record.path else record._replace(path=real))
                if real != record.path and record.kind in ("file", "seed"):
                    self.moved.add(real)
        self._names = cache(self._list)
        self._has_folder = cache(lambda top: os.path.exists(tree.root / top) or tree.walk(top))

    def plan(self, changes: Mapping[str, Iterable[Change]], skip_local: bool = False) -> Plan:
        plan = Plan()
        targets = gather(changes, self.reach, plan.kept)
        for path, target in list(targets.items()):
            file = target.file
            if file and file.yields_to and (rival := self._rival(file, targets, plan)):
                plan.kept.append(Kept("theirs", rival, file.item))
                del targets[path]
        for path in sorted(targets.keys() | (self.old.keys() - self.moved)):
            target = targets.get(path) or Target(path, local=path in self.local)
            if not (skip_local and target.local):
                self._settle(target, plan)
        plan.watched.update(kept.path for kept in plan.kept)
        plan.kept = list(dict.fromkeys(plan.kept))
        plan.local_records += (Record(folder, "folder") for folder in self.folders)
        return plan

    def _rival(self, file: File, targets: Mapping[str, Target], plan: Plan) -> str | None:
        """The user's own file for the same item, if there is one."""
        for path in file.yields_to:
            top = "/".join(path.split("/")[:2]) + "/" if path.count("/") > 1 else path
            plan.watched.add(top)
            if top != path and not self._has_folder(top):
                continue
            real = self.tree.locate(path)
            if real not in self.old and (found := self.tree.load(path)):
                planned = targets.get(real or "")
                if not (planned and planned.file and self._adopts(planned.file, found)):
                    return path
        return None

    def _adopts(self, file: File, found: Content) -> bool:
        return self.mood.adopt and as_bytes(file.content) == found.data.replace(b"\r\n", b"\n")

    def _settle(self, target: Target, plan: Plan) -> None:
        now = self.tree.load(target.path)
        if now is None and target.owner and self._is_taken(target.path):
            plan.kept.append(Kept("theirs", target.path, target.file.item if target.file else ""))
            return
        old = self.old.get(target.path, ())
        if target.file and now and is_current(target.file, now, old):
            (plan.local_records if target.local else plan.records).extend(old)
            return
        settlement = Settlement(target, now, old, self.mood)
        settlement.settle()
        if step := settlement.step():
            plan.steps.append(step)
        plan.kept += settlement.kept
        (plan.local_records if target.local else plan.records).extend(settlement.records)
        if not target.local:
            changes = [target.file, *target.blocks, *[e for _, e in target.entries.values()]]
            for change in filter(None, changes):
                if change.path != target.path or not settlement.records:
                    plan.watched.add(change.path)

    def _is_taken(self, path: str) -> bool:
        """Whether a new file's name is in use. Also notes an empty folder that it would fill."""
        folder, _, name = path.rpartition("/")
        twin = (self._names(folder) or {}).get(name.lower())
        if twin and self.tree.removes(path[: -len(name)] + twin):
            twin = None
        if twin and twin != name:
            remedy = f"Rename it to {name}: clients need that case, and git cannot hold both."
            raise Refusal(
                "differs from our file only in case", path[: -len(name)] + twin, 0, remedy
            )
        while folder and self._names(folder) is None:
            folder = folder.rpartition("/")[0]
        if folder and not self._names(folder) and not any(p.startswith(folder) for p in self.old):
            self.folders.add(folder)
        return twin is not None and not os.path.isfile(self.tree.root / path)

    def _list(self, folder: str) -> dict[str, str] | None:
        full = self.tree.root / folder
        return {name.lower(): name for name in os.listdir(full)} if full.is_dir() else None
