"""Works out a whole update in memory. Nothing is written here."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from reporeins.api import Edit, Finding, Refusal, Signal, health, lifecycle
from reporeins.api.config_edits import config_edit
from reporeins.api.lifecycle import Copy, Lock, Run, Upgrade
from reporeins.api.tree import Tree

from . import consent, fetching, overrides
from .merging import Conflict, Resolver
from .overrides import Override


class Options(NamedTuple):
    """The flags that change the plan."""

    keep: Collection[str] = ()
    take: Collection[str] = ()
    add_stacks: bool = False
    auto_fix: bool = False
    offline: bool = False
    downgrade: bool = False
    force: bool = False
    skip_checks: bool = False


class Update(NamedTuple):
    """One transaction, and all that there is to say about it."""

    run: Run
    upgrade: Upgrade
    overrides: Sequence[Override]
    requests: Sequence[consent.Request]
    stacks: Mapping[str, Signal]
    """Detected, and not in config before this update."""
    absent: Sequence[str]
    """Catalogs whose folders this machine lacks, so that the project's copies stay."""
    repaired: Sequence[Finding]
    broken: Sequence[Finding]
    """The critical findings that there would be afterwards."""

    @property
    def lock(self) -> Lock:
        """As it was before."""
        return self.run.ledgers.lock

    @property
    def conflicts(self) -> list[Conflict]:
        return [conflict for one in self.overrides for conflict in one.conflicts]

    @property
    def edited(self) -> list[str]:
        return [kept.path for kept in self.run.compilation.kept if kept.why == "edited"]


def plan(tree: Tree, options: Options, resolve: Resolver) -> Update:
    """`resolve` is asked about each conflict; those that it leaves open get a worksheet."""
    config = lifecycle.read_config(tree)
    found = tree.load(lifecycle.LOCK_PATH)
    lock = lifecycle.parse_lock(found and found.data)
    fetched: dict[str, Copy] = {}
    absent = []
    for name, wanted in config.catalogs.items():
        old, remote = lock.catalogs.get(name), fetching.is_git(wanted)
        if options.offline and remote:
            continue
        here = remote or fetching.local_folder(tree.root, wanted).is_dir()
        if here or not fetching.is_pinned(wanted, old):
            fetched[name] = fetching.fetch(tree.root, name, wanted, old, options.downgrade)
        else:
            absent.append(name)

    stacks = lifecycle.unselected_stacks(tree.root, config)
    edits: list[Edit] = []
    if options.add_stacks and stacks:
        edits.append(config_edit(tree, {("stacks",): [*config.stacks, *stacks]}))
    run = lifecycle.prepare(tree, edits, force=options.force, upgrade=Upgrade(fetched))
    if not options.downgrade:
        _refuse_older(run)

    settled = overrides.settle(tree, run, options.keep, options.take, resolve)
    upgrade = Upgrade(fetched, {one.yours.id: one.next_base for one in settled})
    merges = [edit for one in settled for edit in one.edits]
    merges += overrides.worksheet_edits(tree, settled)
    if settled or merges:
        run = lifecycle.prepare(tree, [*edits, *merges], force=options.force, upgrade=upgrade)
    requests = list(consent.requests(lock, run.library.catalogs))
    run, repaired, broken = _examined(tree, run, options)
    return Update(run, upgrade, settled, requests, stacks, absent, repaired, broken)


def _refuse_older(run: Run) -> None:
    for package, (was, now) in lifecycle.versions(run.ledgers.lock, run.makers).items():
        if lifecycle.is_older(now, was):
            remedy = f"Install {package}=={was} or later. {fetching.DOWNGRADE}"
            raise Refusal(f"{package} {now} is older than the lock's {was}", remedy=remedy)


def _examined(tree: Tree, run: Run, options: Options) -> tuple[Run, list[Finding], list[Finding]]:
    """Doctor's checks and repairs, made on the result before any of it is on disk."""
    if options.skip_checks and not options.auto_fix:
        return run, [], []
    repaired: list[Finding] = []
    result = lifecycle.landed(tree, run)
    report = health.examine_tree(result)
    for _ in range(health.MOST_ROUNDS if options.auto_fix else 0):
        if not (fixes := health.fixes(report.findings)):
            break
        repaired += (finding for finding in report.findings if finding.fix)
        run = run.then(lifecycle.prepare(result, fixes))
        result = lifecycle.landed(tree, run)
        report = health.examine_tree(result)
    left = {finding[:-1] for finding in report.findings}
    done = list({f[:-1]: f for f in repaired if f[:-1] not in left}.values())
    return run, done, [] if options.skip_checks else report.critical


class Move(NamedTuple):
    """A package or an outside catalog that changes version."""

    name: str
    before: str
    after: str


def moves(update: Update) -> Iterator[Move]:
    for package, pair in lifecycle.versions(update.lock, update.run.makers).items():
        yield Move(package, *pair)
    for name, reading in update.run.library.catalogs.items():
        old = update.lock.catalogs.get(name)
        if reading.copy and (old is None or label(old) != label(reading.pin)):
            yield Move(name, label(old) if old else "", label(reading.pin))


def label(pin: lifecycle.Pin) -> str:
    return " at ".join(filter(None, (pin.version, pin.commit[:7]))) or pin.source


class News(NamedTuple):
    """What a catalog did to one item."""

    item: str
    change: str
    catalog: str


def news(update: Update) -> Iterator[News]:
    """Of the items that reach this project, and new ones that it may include."""
    compilation = update.run.compilation
    installed = {item.id for item in compilation.build.source}
    for name, reading in update.run.library.catalogs.items():
        old = update.lock.catalogs[name].items if name in update.lock.catalogs else {}
        for key in reading.applied if update.lock.plugins else ():
            draft = reading.drafts[key]
            flags = {k.lower() for k, v in draft.parse_head().items() if str(v).lower() == "true"}
            edited = key in old and old[key] != reading.pin.items[key]
            if key not in old and draft.id in installed:
                yield News(draft.id, "added", name)
            elif key not in old and "optional" in flags and old:
                yield News(draft.id, "optional", name)
            elif edited and (draft.id in installed or "abstract" in flags):
                yield News(draft.id, "changed", name)
        for key in old:
            if key not in reading.drafts:
                yield News(key, "removed", name)
