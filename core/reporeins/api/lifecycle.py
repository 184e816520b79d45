"""What commands need in order to move a project between versions, or to compare it with them.

with turn(root) as tree:
    run = prepare(tree, edits, upgrade=Upgrade())
    run.apply()
"""

import contextlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

import click

from reporeins import editors
from reporeins.api import Edit, File, Signal
from reporeins.api.config import Config
from reporeins.api.tree import Content, Tree
from reporeins.cli import report
from reporeins.digests import digest, unix
from reporeins.installed import CORE, entry_points
from reporeins.pinning import Base, Upgrade, is_older, read_base, versions
from reporeins.pipeline import Run, prepare
from reporeins.plugin_files import plugin_digest, plugin_packages
from reporeins.plugins import Plugins
from reporeins.reading import frontmatter, yaml
from reporeins.reading.config import ConfigFile, choices
from reporeins.seal import LOCAL, source_folders
from reporeins.source.catalogs import SELECTED_BY, Copy, Own, Reading, sections
from reporeins.source.drafts import LITTER, Draft, Folder
from reporeins.writer import ledger
from reporeins.writer.ledger import LOCK_PATH, Lock, Pin
from reporeins.writer.parts import Mood
from reporeins.writer.plan import Planner, after, edit_steps
from reporeins.writer.transaction import Transaction
from reporeins.writer.turns import turn
from reporeins_runtime.progress import waiting

__all__ = [
    "CORE",
    "LITTER",
    "LOCAL",
    "LOCK_PATH",
    "SELECTED_BY",
    "Base",
    "Copy",
    "Draft",
    "Folder",
    "Lock",
    "Own",
    "Pin",
    "Reading",
    "Run",
    "Upgrade",
    "digest",
    "editors",
    "entry_points",
    "export",
    "frontmatter",
    "grafted",
    "is_older",
    "landed",
    "parse_lock",
    "plugin_digest",
    "plugin_packages",
    "prepare",
    "read_base",
    "read_config",
    "report",
    "sections",
    "source_folders",
    "turn",
    "unix",
    "unselected_stacks",
    "versions",
    "yaml",
]


def read_config(tree: Tree) -> Config:
    """Without the plugins' sections, and whether or not the project compiles."""
    return ConfigFile(tree).choices


def parse_lock(content: bytes | None) -> Lock:
    return ledger.parse(content, LOCK_PATH)[0]


def landed(tree: Tree, run: Run) -> Tree:
    """The tree as it will be once the run is applied."""
    return after(tree, [*run.compilation.steps, *run.bookkeeping])


def unselected_stacks(root: Path, config: Config) -> dict[str, Signal]:
    """Stacks that the repository shows and config does not list, each with its first signal."""
    plugins = Plugins.load(config.plugins.disable)
    unlisted = set(choices(plugins)["stacks"]) - set(config.stacks)
    with waiting("Listing files"):
        signals = reversed(plugins.detect(Tree(root), os.environ))
    return dict(
        sorted({s.name: s for s in signals if s.kind == "stack" and s.name in unlisted}.items())
    )


def grafted(run: Run, lock: Lock, files: Mapping[str, bytes | None]) -> dict[str, bytes | None]:
    """Other versions of shared files, whose lock is `lock`, with this run's blocks and entries."""
    tree = Tree(run.ledgers.tree.root)
    tree = tree.edited({path: None if c is None else Content(c) for path, c in files.items()})
    parts = [change for change in run.compilation.changes if not isinstance(change, File)]
    owned = [record for record in lock.outputs if record.path in files]
    changes = {CORE: [change for change in parts if tree.locate(change.path) in files]}
    plan = Planner(tree, owned, (), Mood(force=True)).plan(changes)
    return {**files, **{step.path: step.after for step in plan.steps}}


def export(folder: Path, edits: Iterable[Edit], dry_run: bool) -> None:
    """Make all the edits or none in a folder that is no project, and show them. No backups."""
    steps = [step._replace(backup=False) for step in edit_steps(Tree(folder), edits)]
    for step in steps:
        click.echo(report.diff(step), nl=False)
    if steps and not dry_run:
        state = folder / ".reporeins-export"
        try:
            Transaction(folder, state, state).apply(steps, ())
        finally:
            with contextlib.suppress(OSError):
                state.rmdir()
    report.listing(steps, report.WOULD if dry_run else report.VERBS)
