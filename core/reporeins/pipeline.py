"""One run, from config to the steps that `compile` takes, `check` reports and `--dry-run` shows."""

import os
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from reporeins import pinning
from reporeins.api import Change, Delivery, Edit, File, Output
from reporeins.api.compilation import Compilation, Kept, Step
from reporeins.api.config import CONFIG_PATH, Config
from reporeins.api.project import Project
from reporeins.api.tree import Tree
from reporeins.compiler import compile_project, deliveries
from reporeins.digests import digest
from reporeins.installed import CORE, distribution
from reporeins.memo import Memo, SavedMemo
from reporeins.plugin_files import plugin_digest
from reporeins.plugins import Plugins, is_selected
from reporeins.reading.config import ConfigFile
from reporeins.seal import LOCAL_LOCK_PATH, local_seal, read_lock, shared_seal
from reporeins.source.catalogs import Library
from reporeins.source.resolve import resolve
from reporeins.writer.ledger import LOCK_PATH, Lock, Maker, Record
from reporeins.writer.parts import Mood
from reporeins.writer.plan import Plan, Planner, after, combined, edit_steps
from reporeins.writer.project import Ledgers
from reporeins_runtime.errors import Refusal


class Run(NamedTuple):
    """A compilation, and what applying it takes."""

    compilation: Compilation
    plugins: Plugins
    """The selected ones."""
    ledgers: Ledgers
    records: Sequence[Record]
    bookkeeping: Sequence[Step]
    """Updates of the ledgers that are no drift: seals, and plugins' versions."""
    library: Library
    makers: Mapping[str, Maker]
    memo: Memo

    def apply(self) -> Path | None:
        """Returns the folder of backups, if any were due."""
        backups = self.ledgers.apply([*self.compilation.steps, *self.bookkeeping], self.records)
        self.memo.save()
        return backups

    def then(self, later: Run) -> Run:
        """One run that does this one and `later`, which was prepared on this one's result."""
        first, second = ([*run.compilation.steps, *run.bookkeeping] for run in (self, later))
        loud = {step.path for run in (self, later) for step in run.compilation.steps}
        steps = combined(first, second)
        compilation = evolve(later.compilation, steps=[s for s in steps if s.path in loud])
        quiet = [step for step in steps if step.path not in loud]
        return later._replace(compilation=compilation, ledgers=self.ledgers, bookkeeping=quiet)


def prepare(
    tree: Tree,
    edits: Iterable[Edit] = (),
    *,
    force: bool = False,
    committed_only: bool = False,
    incremental: bool = False,
    upgrade: pinning.Upgrade | None = None,
) -> Run:
    """Compile the project as it would be after `edits`, and compare it with the disk.

    Without `upgrade`, it refuses to change what is committed with other versions than the lock's.
    `incremental` reuses the last such run's reading of the source, and needs a `turn` to write.
    """
    ledgers = Ledgers(tree)
    cleared = pinning.clearing(tree, ledgers.lock, upgrade) if upgrade else []
    edited = edit_steps(tree, [*edits, *cleared])
    tree = after(tree, edited)
    memo = SavedMemo(tree) if incremental else Memo()
    file = ConfigFile(tree, memo)
    _require_makers(ledgers.lock, file.choices, file.plugins)
    config = file.complete()
    plugins = file.plugins.selected(config)
    makers = _makers(plugins)
    library = Library(tree, config, file.plugins, upgrade.fetched if upgrade else None)
    source, notices = resolve(tree, config, file.plugins, library, memo)
    pinning.refuse_hidden(source, library)
    notices += [*file.plugins.failures, *pinning.newcomers(ledgers.lock, makers, library)]
    project = Project(tree, config, source, tuple(plugins.harnesses.values()))
    compiled = compile_project(project, plugins)

    adopt = not ledgers.owned and tree.load(".reporeins/run.py") is not None
    owned, config_seed = _with_config_seed(ledgers.owned, edited)
    planner = Planner(tree, owned, ledgers.owned_locally, Mood(force, adopt, os.name == "posix"))
    own = [*compiled.changes[CORE], *pinning.stored(tree, library, upgrade)]
    changes = {**compiled.changes, CORE: own}
    plan = planner.plan(changes, skip_local=committed_only)
    plan.records += config_seed
    result = after(tree, plan.steps)  # with the steps that only undo an edit
    plan.steps = combined(edited, plan.steps)
    bookkeeping = _update_ledgers(ledgers, result, plan, makers, library)
    if not upgrade and (held := pinning.hold(ledgers.lock, makers, library)):
        if any(not step.local for step in plan.steps):
            raise held
        bookkeeping = [step for step in bookkeeping if step.local]

    fates = {
        name: _with_kept(deliveries(source, output), output, plan.kept)
        for name, output in compiled.outputs.items()
    }
    compilation = Compilation(
        compiled.build,
        compiled.outputs,
        fates,
        compiled.instructions,
        notices,
        plan.steps,
        plan.kept,
        [change for wanted in changes.values() for change in wanted],
    )
    records = [*plan.records, *plan.local_records]
    return Run(compilation, plugins, ledgers, records, bookkeeping, library, makers, memo)


def _makers(plugins: Plugins) -> dict[str, Maker]:
    selectors = {CORE: [], **{plugin.name: plugin.selectors for plugin in plugins.loaded}}
    return {n: Maker(*distribution(n), plugin_digest(n), tuple(s)) for n, s in selectors.items()}


def _require_makers(lock: Lock, config: Config, plugins: Plugins) -> None:
    """Compiling without a plugin that made the outputs would take its part out of them."""
    here = {CORE, *(plugin.name for plugin in plugins.loaded), *config.plugins.disable}
    absent = {
        name: maker
        for name, maker in lock.plugins.items()
        if name not in here and is_selected(maker.selected_by, config)
    }
    if broken := [f"{name} ({plugins.broken[name]})" for name in absent if name in plugins.broken]:
        cause = f"this project needs plugins that failed to load: {', '.join(broken)}"
        raise Refusal(cause, remedy="Reinstall them, or list them under plugins.disable in config.")
    if absent:
        packages = " ".join(sorted({maker.package for maker in absent.values()}))
        cause = f"this project was compiled with plugins that are absent here: {', '.join(absent)}"
        remedy = f"Install {packages}, or list them under plugins.disable in config."
        raise Refusal(cause, remedy=remedy)


def _with_config_seed(
    owned: Sequence[Record], edited: Sequence[Step]
) -> tuple[list[Record], list[Record]]:
    """Sets config's record apart. The file goes with `uninstall` while only we have written it."""
    seed = [record for record in owned if record.path == CONFIG_PATH][:1]
    for step in edited:
        ours = step.before is None or any(record.hash == digest(step.before) for record in seed)
        if step.path == CONFIG_PATH and step.after is not None and ours:
            seed = [Record(CONFIG_PATH, "seed", digest(step.after))]
    return [record for record in owned if record.path != CONFIG_PATH], seed


def _update_ledgers(
    ledgers: Ledgers, tree: Tree, plan: Plan, makers: dict[str, Maker], library: Library
) -> list[Step]:
    """Adds the lock to the plan if it is out of date, and returns the steps that are no drift."""
    pins = {name: reading.pin for name, reading in library.catalogs.items()}
    own = {record.path for record in plan.records if record.kind != "seed"}
    watched = tuple(sorted((tree.consulted | plan.watched) - own - {CONFIG_PATH}))
    lock = Lock(plugins=makers, watched=watched, outputs=tuple(plan.records), catalogs=pins)
    local = Lock(outputs=tuple(plan.local_records))
    if not any(kept.why == "edited" for kept in plan.kept):
        lock = lock._replace(seal=shared_seal(tree, lock))
        local = local._replace(seal=local_seal(tree, local, lock.seal))

    old, whole = read_lock(tree, LOCK_PATH)
    step = ledgers.step(LOCK_PATH, lock)
    quiet = [ledgers.step(LOCAL_LOCK_PATH, local)]
    if step and not (whole and _proofs(old) == _proofs(lock)):
        plan.steps.append(step)
    elif any(not s.local for s in plan.steps) or _inputs(old) != _inputs(lock):
        quiet.append(step)
    return [step for step in quiet if step]


def _inputs(lock: Lock) -> tuple[object, ...]:
    return lock.plugins, lock.catalogs, lock.watched


def _proofs(lock: Lock) -> list[tuple[object, ...]]:
    return sorted(map(attrgetter("path", "kind", "key", "marker", "hash"), lock.outputs))


def _with_kept(found: list[Delivery], output: Output, kept: Sequence[Kept]) -> list[Delivery]:
    """Corrects what a harness says of the items that the writer could not give it."""
    paths: Mapping[str, Change] = {
        path: change
        for change in (output.changes if kept else ())
        for path in (change.path, *(change.yields_to if isinstance(change, File) else ()))
    }
    notes = {
        "theirs": "your own {} has its name",
        "unreachable": "{} cannot be written, because of a link or a nested repository",
    }
    lost = {k.item: notes[k.why].format(k.path) for k in kept if k.why in notes and k.path in paths}
    return [Delivery(d.item, "lost", lost[d.item]) if d.item in lost else d for d in found]
