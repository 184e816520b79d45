"""Collects what the readers find, less what reporeins wrote and what cannot be carried over."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from attrs import evolve

from reporeins.api import Finding
from reporeins.api.native import Found, left
from reporeins.api.tree import Tree
from reporeins.importing import prose
from reporeins.importing.secrets import Vault
from reporeins.importing.sources import checked
from reporeins.plugins import Plugins
from reporeins.source.drafts import item_name
from reporeins.writer.ledger import Record
from reporeins.writer.targets import Reach
from reporeins_runtime.errors import Refusal

IGNORED = "is ignored by git, so it may be yours alone; --ignored imports it"


class Copy(NamedTuple):
    """One native file's or entry's version of an item."""

    found: Found
    origins: tuple[str, ...]
    """Who reads it. The first one's reading counts."""
    files: tuple[str, ...]
    ignored: bool
    """By git, so it may be one person's."""
    checked: dict[str, Any]

    @property
    def place(self) -> str:
        found = self.found
        return " ".join(filter(None, (found.folder or found.path, ".".join(found.key))))


def theirs(
    tree: Tree, plugins: Plugins, owned: Iterable[Record]
) -> tuple[list[dict[str, Found]], list[tuple[str, Finding]]]:
    """Each place that is not ours, as every origin reads it; and who could not read what."""
    ours = {(r.path, r.key) for r in owned if r.kind in ("file", "entry")}
    places: dict[tuple[str, tuple[str, ...]], dict[str, Found]] = {}
    notes = []
    for origin, answers in plugins.natives(tree).items():
        for found in answers:
            if isinstance(found, Finding):
                notes += [] if (tree.locate(found.file), ()) in ours else [(origin, found)]
            elif (tree.locate(found.path), found.key) not in ours:
                places.setdefault((found.path, found.key), {})[origin] = found
    return list(places.values()), notes


def as_copy(
    tree: Tree,
    readings: dict[str, Found],
    selected: Collection[str],
    vault: Vault,
    shared: set[str],
) -> Copy:
    """`shared` has the files that git does not ignore. Refuses what must stay as it is."""
    # The reader that makes fields of a skill's files understands it best.
    origins = sorted(readings, key=lambda o: (o not in selected, len(readings[o].resources)))
    found = readings[origins[0]]
    if Reach(tree).real(found.path) is None:
        raise Refusal("is inside another repository", found.path)
    ignored = tree.locate(found.path) not in shared
    if found.kind == "instructions":
        return Copy(found, tuple(origins), (found.path,), ignored, {})
    files = [found.path]
    if found.folder:
        files = [p for p in tree.walk(found.folder) if ignored or tree.locate(p) in shared]
        inside = {path[len(found.folder) + 1 :] for path in files}
        found = evolve(found, resources=tuple(r for r in found.resources if r.path in inside))
    item_name(found.name, found.path)
    if found.kind == "mcp" and ("command" in found.fields) == ("url" in found.fields):
        raise Refusal("needs exactly one of command and url", found.path)
    if found.kind != "mcp" and not found.body:
        raise Refusal("has no text", found.path)
    if found.kind == "rules":
        found = evolve(found, body=_followed(tree, found))
    found = vault.scrubbed(found)
    return Copy(
        found, tuple(origins), tuple(files), ignored, checked(found.kind, found.fields, found.path)
    )


def _followed(tree: Tree, rule: Found) -> str:
    if not rule.pasted and prose.split_managed(rule.body)[1]:
        raise Refusal("has a block that another tool manages", rule.path)
    text = prose.followed(tree, rule.path, rule.body)
    if not text.strip():
        raise Refusal("only leads to AGENTS.md", rule.path)
    return text.lstrip("\n").rstrip()


def as_note(error: Refusal) -> Finding:
    return left(error.file, error.cause, error.line, error.remedy)
