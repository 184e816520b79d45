"""Merges the copies of each item, and gives every item a name of its own."""

import copy as copying
import itertools
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from attrs import Factory, define, evolve

from reporeins.api.items import Item, Resource
from reporeins.importing.copies import Copy
from reporeins.importing.sources import fields_of
from reporeins.source.drafts import slug

MUST_AGREE = {"globs", "command", "args", "env", "url", "headers", "disable-model-invocation"}
"""For the other fields, a copy without one may only be from a client that has no such field."""


@define(eq=False)
class Merged:
    """An item of the source, and the native copies that it stands for."""

    kind: str
    name: str
    body: str
    resources: tuple[Resource, ...]
    fields: dict[str, Any] = Factory(dict)
    checked: dict[str, Any] = Factory(dict)
    copies: list[Copy] = Factory(list)
    existing: Item | None = None
    notes: list[str] = Factory(list)

    @property
    def id(self) -> str:
        return f"{self.kind}/{self.name}"

    @property
    def identity(self) -> tuple[object, ...]:
        """Equal for copies. A rule's name means nothing to a client."""
        files = {(r.path, r.content.replace(b"\r\n", b"\n")) for r in self.resources}
        text = [line.rstrip() for line in self.body.strip().split("\n")]
        return self.kind, self.kind == "rules" or self.name, *text, frozenset(files)

    def fits(self, copy: Copy) -> bool:
        ours, theirs = self.checked, copy.checked
        if any(ours.get(key) != theirs.get(key) for key in MUST_AGREE):
            return False
        one, other = (set(side.get("tools", ())) for side in (ours, theirs))
        both = (ours.keys() & theirs.keys()) - {"description", "tools", "overrides"}
        same = all(_words(ours[key]) == _words(theirs[key]) for key in both)
        return same and (one <= other or other <= one)

    def add(self, copy: Copy, harnesses: Collection[str]) -> None:
        origin, native = copy.origins[0], dict(copy.found.native)
        tools = copy.checked.get("tools"), self.checked.get("tools")
        if None not in tools and tools[0] != tools[1] and len(tools[0] or ()) < len(tools[1] or ()):
            del self.checked["tools"]
        if self.copies and _words(tools[0]) != _words(tools[1]):
            self.notes.append("its copies allow different tools, and it has the fewest")
        description = copy.checked.get("description")
        if description and self.checked.get("description", description) != description:
            native["description"] = description
        for key in copy.checked.keys() - self.checked.keys() - {"overrides"}:
            self.checked[key] = copy.checked[key]
            self.fields.pop(key, None)
        given = {k: v for k, v in copy.found.fields.items() if k in copy.checked}
        overrides = given.pop("overrides", {})
        self.fields |= {key: value for key, value in given.items() if key not in self.fields}
        if origin in harnesses:
            overrides = {**overrides, origin: native}
        for harness, fields in overrides.items():
            if fields:
                self.fields.setdefault("overrides", {}).setdefault(harness, {}).update(fields)
        self.copies.append(copy)


def _words(value: Any) -> Any:
    """A list in any order, however it was split."""
    return sorted(" ".join(value).split()) if isinstance(value, list) else value


def merge(copies: Sequence[Copy], own: Iterable[Item], harnesses: Collection[str]) -> list[Merged]:
    """`own` has the project's items, which a copy may equal."""
    kin: dict[tuple[object, ...], list[Merged]] = {}
    for item in own:
        fields, files = fields_of(item), getattr(item, "resources", ())
        merged = Merged(item.kind, item.name, item.body, files, copying.deepcopy(fields), fields)
        merged.existing = item
        kin.setdefault(merged.identity, []).append(merged)
    order: dict[Merged, None] = {}
    pasted = {copy.found.body for copy in copies if copy.found.pasted}
    for copy in copies:
        found = copy.found
        if found.kind in ("skills", "commands") and not found.folder and found.body in pasted:
            found = evolve(found, kind="rules")  # another tool's rule, written without its type
        alone = Merged(found.kind, slug(found.name), found.body, found.resources)
        alike = kin.setdefault(alone.identity, [])
        merged = next((other for other in alike if other.fits(copy)), alone)
        alike += [alone] if merged is alone else []
        merged.add(copy, harnesses)
        order[merged] = None
    return list(order)


def name_apart(items: Sequence[Merged], own: Collection[str], shipped: Collection[str]) -> None:
    """`own` and `shipped` have the ids that the project and its catalogs use.

    An agent, skill or command replaces a catalog's of its name, as its native file did.
    """
    taken = {*own, *(item for item in shipped if item.startswith("rules/"))}
    skills = {*own, *shipped, *(item.id for item in items)}
    clashing = []
    for item in items:
        if item.existing:
            continue
        if item.kind == "commands" and f"skills/{item.name}" in skills:
            item.name = f"{item.name[:48].rstrip('-')}-command"
            item.notes.append("renamed, because clients hide a command behind a skill of its name")
        clashing += [item] if item.id in taken else []
        taken.add(item.id)
    for item in clashing:
        first, origin = item.id, slug(item.copies[0].origins[0])
        start = f"{item.name[: 58 - len(origin)].rstrip('-')}-{origin}"
        names = itertools.chain([start], (f"{start}-{n}" for n in itertools.count(2)))
        item.name = next(name for name in names if f"{item.kind}/{name}" not in taken)
        taken.add(item.id)
        item.notes.append(f"differs from {first}, so both are kept: merge them or delete one")
        for native in item.fields.get("overrides", {}).values():
            native.pop("name", None)  # under it, a client would keep only one of the two
    for item in items:
        old = item.copies[0].found.name
        if item.id in shipped and not item.existing:
            item.notes.append("it replaces the catalog's item of that name")
        if item.kind in ("commands", "mcp") and old != slug(old):
            item.notes.append(f"it was called {old}")
