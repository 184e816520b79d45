"""What `uninstall` leaves behind for imported items: native files that need nothing of ours."""

import re
from collections.abc import Iterator

from attrs import evolve

from reporeins.api import Block, Change, Edit, Entry, File
from reporeins.api.compilation import Step
from reporeins.api.instructions import ROOT_FILE, holds, is_copy
from reporeins.api.items import Item, Rule, Source
from reporeins.api.project import Build
from reporeins.api.render import BANNER
from reporeins.api.tree import Tree
from reporeins.importing.sources import saved_like
from reporeins.plugins import Plugins
from reporeins.reading.config import ConfigFile
from reporeins.seal import source_folders
from reporeins.source.resolve import resolve
from reporeins.writer.parts import Mood
from reporeins.writer.plan import Planner, after, combined, edit_steps
from reporeins.writer.targets import as_bytes

MARK = re.compile(rb"""^\W*imported["']?[ \t]*:""", re.MULTILINE | re.IGNORECASE)


def has_imports(tree: Tree) -> bool:
    """A quick look that needs no plugin. It may say yes in vain, but never no."""
    files = (tree.load(path) for folder in source_folders(tree) for path in tree.walk(folder))
    return any(file and MARK.search(file.data) for file in files)


def with_handover(tree: Tree, removal: list[Step]) -> list[Step]:
    """The steps of a removal, changed so that each imported item still reaches the clients."""
    file = ConfigFile(tree)
    config = file.complete()
    plugins, later = file.plugins.selected(config), after(tree, removal)
    items = tuple(item for item in resolve(tree, config, file.plugins)[0] if item.imported)
    build = Build(later, config, Source(items), tuple(plugins.harnesses.values()), {})
    own = [
        change for rule in build.source.scoped_rules for change in _at_home(build, plugins, rule)
    ]
    paths = {change.path for change in own}
    changes = own + [
        change
        for output in plugins.compile(build).values()
        for change in output.changes
        if not paths.intersection((change.path, *getattr(change, "yields_to", ())))
    ]
    files = [_plain(c) for c in changes if isinstance(c, Entry) or (isinstance(c, File) and c.item)]
    steps = Planner(later, (), (), Mood()).plan({"import": files}).steps
    steps += edit_steps(later, _texts(build, [c for c in changes if isinstance(c, Block)]))
    return [step for step in combined(removal, steps) if step.before != step.after]


def _at_home(build: Build, plugins: Plugins, rule: Item) -> Iterator[Change]:
    """A rule's file for the client that it came from, even where our hook stood in for it."""
    for harness in build.harnesses:
        if harness.id in rule.imported:
            alone = evolve(build, source=Source((rule,)), harnesses=(harness,))
            only = plugins.selected(evolve(build.config, harnesses=(harness.id,)))
            changes = only.compile(alone)[harness.id].changes
            yield from (change for change in changes if isinstance(change, File) and change.item)


def _plain(change: Change) -> Change:
    if not isinstance(change, File):
        return change
    return change._replace(content=as_bytes(change.content).replace(f"# {BANNER}\n".encode(), b""))


def _texts(build: Build, pointers: list[Block]) -> Iterator[Edit]:
    """Always-on rules become the user's text, and so does what leads a client to that text."""
    tree = build.tree
    rules = [r.body for r in build.source.of(Rule) if not r.globs and not holds(tree, r.body)]
    roots = {
        ROOT_FILE,
        *(p for h in build.harnesses for p in h.instruction_files if is_copy(tree, p)),
    }
    wanted = dict.fromkeys((tree.locate(path) or path for path in roots), "\n".join(rules))
    if rules or tree.load(ROOT_FILE):
        wanted |= {pointer.path: f"{pointer.text}\n" for pointer in pointers}
    for path, text in sorted(wanted.items()):
        if text:
            old = (tree.text(path) or "").rstrip()
            yield Edit(path, saved_like(tree, path, f"{old}\n\n{text}" if old else text))
