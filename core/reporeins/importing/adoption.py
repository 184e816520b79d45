"""Finds what an edit of a compiled file means for the source."""

import difflib
from collections.abc import Iterator, Mapping
from typing import Any

from reporeins import editors
from reporeins.api import Edit, File
from reporeins.api.compilation import Step
from reporeins.api.items import Document, Item, Resource, Rule, Skill
from reporeins.api.native import Found
from reporeins.api.tree import Content, Tree, decode
from reporeins.digests import digest, digest_value
from reporeins.editors import block
from reporeins.importing.amending import amend
from reporeins.importing.secrets import Vault
from reporeins.importing.sources import checked
from reporeins.pipeline import prepare
from reporeins.writer.ledger import Record
from reporeins_runtime import scoped
from reporeins_runtime.errors import Refusal

BY_HAND = "Make the change in .reporeins/, then run `reporeins compile --force`."


class Adoption:
    """The edits that carry one file's changes to the source, and then compile it anew."""

    def __init__(self, tree: Tree, path: str) -> None:
        self.tree, self.path, self.vault = tree, path, Vault()
        self.run = prepare(Tree(tree.root), force=True)
        self.items = {item.id: item for item in self.run.compilation.build.source}
        library = self.run.library
        shipped = (d for catalog in library.catalogs.values() for d in catalog.drafts.values())
        self.drafts = {d.file: d for d in (*shipped, *(own.draft for own in library.own))}
        self.records = [record for record in self.run.ledgers.owned if record.path == path]
        self.edits = list(self._edits())

    def _refusal(self, cause: str, remedy: str = BY_HAND) -> Refusal:
        return Refusal(cause, self.path, remedy=remedy)

    def _edits(self) -> Iterator[Edit]:
        now = self.tree.load(self.path)
        if now is None:
            raise self._refusal("is not a file", "Name a compiled file that you edited.")
        if not self.records or self.records[0].kind == "seed":
            yield from self._new_resource(now)
            return
        step = next(
            (s for s in self.run.compilation.steps if s.path == self.path and s.backup), None
        )
        if step is None:
            raise self._refusal("has no edit of what reporeins wrote", "There is nothing to adopt.")
        kinds = {record.kind for record in self.records}
        if "file" in kinds:
            self._require_base(self.records[0], step.after and digest(step.after))
            yield from self._file(self._item(self.records[0]), now, step)
        elif edits := list(self._block(step) if "block" in kinds else self._entries(step)):
            yield from edits
        else:
            raise self._refusal("has no edit of a rule or a server, only of wiring or layout")
        yield Edit(self.path, self._as_compiled(step))

    def _as_compiled(self, step: Step) -> bytes | None:
        """The file as the lock knows it, so that the compile may update it."""
        entries = [r for r in self.records if r.kind == "entry" and not r.marker]
        if not entries:
            return step.after
        now, compiled = (editors.open_document(self.path, c, {}) for c in (step.before, step.after))
        for record in entries:
            if digest_value(value := compiled.get(record.key)) == record.hash:
                now.put(record.key, value)
        return now.content

    def _require_base(self, record: Record, compiled: object) -> None:
        """The edit is told from the source's own changes only while there are none."""
        if compiled != record.hash:
            raise self._refusal("and its source have both changed since it was compiled")

    def _item(self, record: Record) -> Item:
        if record.item not in self.items:
            raise self._refusal("does not come from an item of the source")
        return self.items[record.item]

    def _amend(self, item: Item, **changes: Any) -> Iterator[Edit]:
        return amend(self.tree, item, self.drafts[item.file], **changes)

    def _text(self, text: str, item: Item) -> str:
        return self.vault.prose(text, Found(path=self.path, name=item.name))

    def _skill_folders(self) -> dict[str, Item]:
        return {
            f"{self.tree.locate(change.path)}".removesuffix("SKILL.md"): self.items[change.item]
            for output in self.run.compilation.outputs.values()
            for change in output.changes
            if isinstance(change, File) and change.item.startswith("skills/")
            if change.path.endswith(f"/{change.item}/SKILL.md")
        }

    def _resource(self, now: Content) -> list[Edit]:
        for folder, skill in self._skill_folders().items():
            ours = any(record.path == f"{folder}SKILL.md" for record in self.run.ledgers.owned)
            if ours and self.path.startswith(folder) and self.path != f"{folder}SKILL.md":
                file = Resource(self.path[len(folder) :], *now)
                self.vault.scrubbed(Found(path=self.path, folder=folder[:-1], resources=(file,)))
                return list(self._amend(skill, files=[file]))
        return []

    def _new_resource(self, now: Content) -> list[Edit]:
        if edits := self._resource(now):
            return [*edits, Edit(self.path, None)]
        remedy = "`reporeins import` takes in files of your own."
        raise self._refusal("is not a file that reporeins compiled", remedy)

    def _file(self, item: Item, now: Content, step: Step) -> Iterator[Edit]:
        if isinstance(item, Skill) and (edits := self._resource(now)):
            yield from edits
        elif isinstance(item, Document) or self.path == scoped.rule_path(item.name):
            yield from self._amend(item, body=self._text(decode(now.data, self.path), item))
        else:
            yield from self._native(item, step, ())

    def _entries(self, step: Step) -> Iterator[Edit]:
        now, compiled = (editors.open_document(self.path, c, {}) for c in (step.before, step.after))
        for record in self.records:
            value = (
                now.get(record.key) if record.kind == "entry" and record.item else editors.MISSING
            )
            if value is not editors.MISSING and digest_value(value) != record.hash:
                item = self._item(record)
                self._require_base(record, digest_value(compiled.get(record.key)))
                yield from self._native(item, step, record.key)

    def _read(self, tree: Tree, key: tuple[str, ...]) -> tuple[str, Found]:
        cause = self._refusal("is in a format that no plugin reads back")
        for origin, answers in self.run.plugins.natives(tree).items():
            for found in answers:
                if not isinstance(found, Found):
                    if tree.locate(found.file) == self.path:
                        cause = Refusal(found.message, self.path, found.line, found.remedy)
                elif (tree.locate(found.path), found.key) == (self.path, key):
                    return origin, found
        raise cause

    def _native(self, item: Item, step: Step, key: tuple[str, ...]) -> Iterator[Edit]:
        """Both versions go through the client's reader, and what differs reaches the source."""
        origin, new = self._read(self.tree, key)
        _, old = self._read(self.tree.edited({self.path: Content(step.after or b"")}), key)
        if new.stays or new.kind != old.kind:
            raise self._refusal(
                f"cannot be adopted: {new.stays or 'it is now another kind of item'}"
            )
        old, new = self.vault.scrubbed(old), self.vault.scrubbed(new)
        before, now = (checked(found.kind, found.fields, self.path) for found in (old, new))
        changes = _differences(before, now)
        unread = "" if new.guidance else old.guidance
        text = new.body.replace(f"\n\n{unread}", "") if unread else new.body
        if text != new.body:  # it no longer fits the edited fields, but the user left it as it was
            changes = {name: value for name, value in changes.items() if value is not None}
            unread = ""
        body = None if old.body == text else text
        if body is not None and (unread or old.body != item.body.strip("\n")):
            raise self._refusal("has an edit that cannot be told from what compiling adds")
        if native := _differences(old.native, new.native):
            changes["overrides"] = _overrides(item, origin, native, new.native)
        if changes or body is not None:
            yield from self._amend(item, body=body, changes=changes)
        else:
            raise self._refusal(
                "differs only in layout or comments", "Run `reporeins compile --force`."
            )

    def _block(self, step: Step) -> Iterator[Edit]:
        """Each changed line goes to the rule that it is in. Added lines go to the rule above."""
        old, new = (
            block.find(content or b"", self.path) or "" for content in (step.after, step.before)
        )
        record = next(record for record in self.records if record.kind == "block")
        self._require_base(record, digest(old.encode()))
        lines, owners, bodies = old.split("\n"), self._owners(old), dict[str | None, list[str]]()
        edited = new.split("\n")
        matcher = difflib.SequenceMatcher(None, lines, edited, autojunk=len(lines) > 5000)
        for tag, start, end, first, last in matcher.get_opcodes():
            if tag == "equal" or end - start == last - first:
                for at, line in enumerate(edited[first:last], start):
                    bodies.setdefault(owners[at], []).append(line)
            else:
                owner = owners[max(start - (tag == "insert"), 0)]
                bodies.setdefault(owner, []).extend(edited[first:last])
        others = [line for line, owner in zip(lines, owners, strict=True) if owner is None]
        if bodies.pop(None, []) != others:
            raise self._refusal("has an edit in lines of our block that no rule gives")
        for name in dict.fromkeys(filter(None, owners)):
            rule, body = self.items[name], "\n".join(bodies.get(name, ())).strip("\n")
            if body != "\n".join(r for r, o in zip(lines, owners, strict=True) if o == name).strip(
                "\n"
            ):
                yield from self._amend(rule, body=self._text(body, rule))

    def _owners(self, text: str) -> list[str | None]:
        """For each line of our block, the id of its rule. The blank line after one is its too."""
        rules = [i for i in self.items.values() if isinstance(i, Rule) and not i.globs]
        lines, owners = text.split("\n"), list[str | None]()
        for rule in sorted(rules, key=lambda rule: rule.layer == "project"):
            own = rule.body.rstrip().split("\n")
            if lines[len(owners) : len(owners) + len(own)] == own:
                owners += [rule.id] * (len(own) + 1)
        return (owners + [None] * len(lines))[: len(lines)]


def _differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    same = {key for key in old if key in new and old[key] == new[key]}
    return {key: new.get(key) for key in (*old, *new) if key not in same}


def _overrides(
    item: Item, harness: str, changed: Mapping[str, Any], now: Mapping[str, Any]
) -> dict[str, Any]:
    """A field that is gone leaves the overrides, or is kept out where compiling would add it."""
    own = dict(item.overrides.get(harness, {}))
    for key, value in changed.items():
        if key in own and key not in now:
            del own[key]
        else:
            own[key] = value
    return {name: fields for name, fields in (item.overrides | {harness: own}).items() if fields}
