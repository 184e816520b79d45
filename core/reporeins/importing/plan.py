"""Works out an import as edits, and proves in memory that no client loses what it had."""

import os
import posixpath
from collections.abc import Collection, Iterator, Sequence

from reporeins import editors
from reporeins.api import Edit, Finding
from reporeins.api.instructions import ROOT_FILE
from reporeins.api.items import Rule
from reporeins.api.native import Found, left
from reporeins.api.tree import Tree
from reporeins.importing import instructions, mentions
from reporeins.importing.copies import IGNORED, Copy, as_copy, as_note, theirs
from reporeins.importing.merging import Merged, merge, name_apart
from reporeins.importing.secrets import Vault
from reporeins.importing.sources import amended, fields_of, saved_like, source_path, source_text
from reporeins.pipeline import Run, prepare
from reporeins.reading.config import ConfigFile
from reporeins.source.drafts import Folder, slug
from reporeins.writer.plan import after
from reporeins_runtime.errors import Refusal


class Import:
    """What is imported, what stays and why, and the run that does it."""

    def __init__(
        self, tree: Tree, only: Collection[str], *, ignored: bool, keep_instructions: bool
    ) -> None:
        self.tree, self.vault = tree, Vault()
        self.before = _settled(prepare(Tree(tree.root)))
        self.plugins = ConfigFile(tree).plugins
        self.selected = self.before.compilation.build.config.harnesses
        self.drafts = Folder(tree, ".reporeins/", "project", []).drafts()
        self.notes: list[Finding] = []
        self.mentioned: dict[str, str] = {}
        copies = self._copies(only, ignored)
        roots = [] if keep_instructions else [c for c in copies if c.found.kind == "instructions"]
        self.root_files = [c for c in roots if instructions.has_text(tree, c.found.path)]
        chosen = {tree.locate(c.found.path) for c in self.root_files if _is_from(c, only)}
        self.roots = [c for c in self.root_files if tree.locate(c.found.path) in chosen]
        self.items = self._items([c for c in copies if c.found.kind != "instructions"], only)
        self.run = self._proven()

    def _copies(self, only: Collection[str], ignored: bool) -> list[Copy]:
        ledgers, shared, copies = self.before.ledgers, set(self.tree.files), []
        places, notes = theirs(self.tree, self.plugins, [*ledgers.owned, *ledgers.owned_locally])
        self.notes += (note for origin, note in notes if not only or origin in only)
        for readings in places:
            try:
                copy = as_copy(self.tree, readings, self.selected, self.vault, shared)
                copies.append(copy._replace(ignored=copy.ignored and not ignored))
            except Refusal as error:
                key = ".".join(next(iter(readings.values())).key)
                note = as_note(error)._replace(file=f"{error.file} {key}".rstrip())
                self.notes += [note] if not only or readings.keys() & only else []
        # Of differing copies the first keeps the name, and another tool's source is the original.
        return sorted(copies, key=lambda copy: copy.origins[0] in self.plugins.harnesses)

    def _items(self, copies: Sequence[Copy], only: Collection[str]) -> list[Merged]:
        source = self.before.compilation.build.source
        own = [item for item in source if item.layer == "project"]
        items = []
        for item in merge(copies, own, self.plugins.harnesses):
            if not any(_is_from(copy, only) for copy in item.copies):
                continue
            name = item.copies[0].found.name
            renamed = item.kind == "mcp" and name != slug(name)
            if not item.existing and all(copy.ignored for copy in item.copies):
                self._leave(item, IGNORED)
            elif file := renamed and mentions.of_server(self.tree, name):
                self._leave(item, f"would become {slug(name)}, but {file} names its tools")
            else:
                items.append(item)
        name_apart(items, self.drafts, {item.id for item in source if item.layer != "project"})
        return items

    def _leave(self, item: Merged, why: str) -> None:
        self.notes += (left(copy.place, why) for copy in item.copies)

    def why_it_stays(self, item: Merged, copy: Copy) -> str:
        """Why an original is copied and not moved; empty if it is moved."""
        origin = copy.origins[0]
        if origin not in self.plugins.harnesses:
            return f"{origin}'s own files are not touched"
        if copy.found.stays or origin in self.selected:
            return copy.found.stays
        moved = self.moves.moved
        hidden = any(c.origins[0] == origin and c.found.path not in moved for c in self.root_files)
        if item.kind == "rules" and "globs" not in item.checked and not hidden:
            return ""  # the client reads it in AGENTS.md
        return f"{' or '.join(copy.origins)} is not among the harnesses in config"

    def _proven(self) -> Run:
        """Leaves out whatever does not compile or would not reach its client, until all does."""
        while True:
            self.moves = instructions.move(
                self.tree, self.roots, self._rules(), self.selected, self.vault
            )
            try:
                run = prepare(Tree(self.tree.root), self._edits())
                lost = dict(self._lost(run))
            except Refusal as error:
                lost = {i: error.cause for i in self.items if error.file == self.path_of(i)}
                if not lost:
                    raise
            for item, why in lost.items():
                self._leave(item, why)
            self.items = [item for item in self.items if item not in lost]
            if not lost and not self._find_mentions(run):
                return run

    def _rules(self) -> list[Found]:
        source = self.before.compilation.build.source
        known = [Found(path="", body=r.body) for r in source.of(Rule) if not r.globs]
        return known + [
            Found(path="", body=item.body.strip(), fields=item.checked, pasted=copy.found.pasted)
            for item in self.items
            for copy in item.copies
            if item.kind == "rules"
        ]

    def _lost(self, run: Run) -> Iterator[tuple[Merged, str]]:
        present = {item.id for item in run.compilation.build.source}
        lost = {
            (harness, delivery.item): delivery.note
            for harness, deliveries in run.compilation.deliveries.items()
            for delivery in deliveries
            if delivery.fidelity == "lost"
        }
        for item in self.items:
            if item.id not in present:
                yield item, f"would be {item.id}, which config drops"
            for copy in item.copies:
                for origin in () if self.why_it_stays(item, copy) else copy.origins:
                    if (origin, item.id) in lost:
                        yield item, f"would no longer reach {origin}: {lost[origin, item.id]}"

    def _find_mentions(self, run: Run) -> bool:
        """Whether a skill's folder turned out to be named, so that its other files must stay."""
        later = after(self.tree, run.compilation.steps)
        found = [copy.found for item in self.items for copy in item.copies if not copy.found.key]
        gone = {f.folder or f.path for f in found if not later.load(f.path)}
        new = mentions.of_paths(self.tree, gone.union(self._removed_roots(later)))
        pinned = any(f.resources and f.folder in new.keys() - self.mentioned.keys() for f in found)
        self.mentioned |= new
        return pinned

    def _removed_roots(self, later: Tree) -> list[str]:
        return [path for path in self.moves.moved if not later.load(path)]

    def path_of(self, item: Merged) -> str:
        return item.existing.file if item.existing else source_path(item.kind, item.name)

    def _edits(self) -> list[Edit]:
        """Every write comes before any removal, so a run that is killed has lost nothing."""
        edits = [edit for item in self.items for edit in self._source(item)] + self.moves.edits
        tables: dict[str, dict[tuple[str, ...], None]] = {}
        for item in self.items:
            for copy in (c for c in item.copies if not self.why_it_stays(item, c)):
                if copy.found.key:
                    real = self.tree.locate(copy.found.path) or ""
                    tables.setdefault(real, {})[copy.found.key] = None
                else:
                    edits += (Edit(path, None, unlink=True) for path in self._originals(copy))
        return edits + [_without(self.tree, path, keys) for path, keys in tables.items()]

    def _originals(self, copy: Copy) -> Sequence[str]:
        found = copy.found
        if found.folder and os.path.islink(self.tree.root / found.folder):
            return [found.folder]
        return [found.path] if found.folder in self.mentioned else copy.files

    def _source(self, item: Merged) -> Iterator[Edit]:
        path, fields = self.path_of(item), dict(item.fields)
        origins = [*fields.pop("imported", ()), *(copy.origins[0] for copy in item.copies)]
        if "overrides" in fields:
            fields["overrides"] = fields.pop("overrides")
        fields["imported"] = list(dict.fromkeys(origins))
        if item.existing:
            old = fields_of(item.existing)
            if changes := {key: value for key, value in fields.items() if value != old.get(key)}:
                text = amended(self.drafts[item.id], self.tree.text(path) or "", changes)
                yield Edit(path, saved_like(self.tree, path, text))
            return
        comments = dict.fromkeys(line for copy in item.copies for line in copy.found.comments)
        yield Edit(path, source_text(item.kind, fields, item.body, [*comments]))
        for file in item.resources:
            yield Edit(f"{posixpath.dirname(path)}/{file.path}", file.content, file.executable)


def _is_from(copy: Copy, only: Collection[str]) -> bool:
    return not only or any(origin in only for origin in copy.origins)


def _settled(run: Run) -> Run:
    """An output that a compile cannot write could not take the place of an original."""
    for kept in run.compilation.kept:
        if kept.why == "edited":
            remedy = f"Run `reporeins adopt {kept.path}` or `reporeins compile --force` first."
            raise Refusal("is edited by hand", kept.path, remedy=remedy)
        if kept.why == "unreachable" and kept.path == ROOT_FILE:
            raise Refusal("is a link out of the repository", ROOT_FILE, remedy="Put a copy there.")
    return run


def _without(tree: Tree, path: str, keys: Collection[tuple[str, ...]]) -> Edit:
    """A file less these entries. A table that they leave empty goes too, and so does the file."""
    document = editors.open_document(path, tree.read(path), {})
    for table in dict.fromkeys(key[:-1] for key in keys):
        inside = [key for key in keys if key[:-1] == table]
        whole = len(inside) == len(document.get(table)) and not document.comments
        for key in [table] if whole else inside:
            document.remove(key)
    return Edit(path, None if document.empty else document.content)
