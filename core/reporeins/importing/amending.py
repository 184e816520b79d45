"""Gives an item new text, fields or files, with the smallest change to the project's source."""

import difflib
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from reporeins.api import Edit
from reporeins.api.items import Agent, Item, Resource
from reporeins.api.tree import Tree, decode
from reporeins.importing.sources import (
    amended,
    fields_of,
    saved_like,
    source_path,
    source_text,
)
from reporeins.source.drafts import Draft, slug
from reporeins_runtime.errors import Refusal


def amend(
    tree: Tree,
    item: Item,
    last: Draft,
    body: str | None = None,
    changes: Mapping[str, Any] | None = None,
    files: Sequence[Resource] = (),
) -> Iterator[Edit]:
    """`last` is the file that defines the item last. A change to None removes that field.

    An addition extends a catalog's item. Another edit goes into a copy of the catalog's file,
    which `update` can merge. Where inherited text is edited, the item is written out in full.
    """
    old, new, never = _without_never(item, item.body if body is None else body)
    changes = {**(changes or {}), **({} if never else {"never": None})}
    shipped, inherited = last.layer != "project", getattr(item, "resources", ())
    path = source_path(item.kind, item.name) if shipped else last.file
    base = slug(item.extends.rpartition("/")[2])
    own = _own_text(last, old, new)
    if shipped and not _removes(changes) and f"{new}\n".startswith(f"{old}\n"):
        fields, inherited = {"extends": item.name} | changes, ()
        text = source_text(item.kind, fields, new[len(old) :].lstrip("\n"))
    elif own is not None and not (base and (_removes(changes) or (shipped and base == item.name))):
        path += ".jinja" * (shipped and last.template)
        text, inherited = decode(last.content, last.file), last.resources if shipped else ()
        if changes or old != new:
            literal = {k: _literal(v) if last.template else v for k, v in changes.items()}
            text = amended(last, text, literal, own)
    elif last.template and not shipped:
        remedy = "Make the change there, then run `reporeins compile --force`."
        raise Refusal("is a template, which fills in the edited lines", path, remedy=remedy)
    else:
        fields = {k: v for k, v in (fields_of(item) | changes).items() if v is not None}
        text = source_text(item.kind, fields | ({"optional": True} if item.optional else {}), new)
    if shipped and tree.load(path):
        raise Refusal("has a `when` that does not hold", path, remedy="Make the change there.")
    yield Edit(path, saved_like(tree, path, text))
    for file in {resource.path: resource for resource in (*inherited, *files)}.values():
        yield Edit(f"{posixpath.dirname(path)}/{file.path}", file.content, file.executable)


def _removes(changes: Mapping[str, Any]) -> bool:
    """`extends` adds to mappings, so it cannot take a key out of one."""
    return any(v is None or (isinstance(v, dict) and k != "overrides") for k, v in changes.items())


def _without_never(item: Item, body: str) -> tuple[str, str, bool]:
    """The old and the new text, less the list that `never` adds if that is still as it was."""
    old, new = item.body.strip("\n"), body.strip("\n")
    if not (isinstance(item, Agent) and item.never):
        return old, new, True
    listed = "\n\nNever:" + "".join(f"\n- {line}" for line in item.never)
    before, found, rest = new.rpartition(listed)
    if found and (not rest or rest.startswith("\n\n")):
        return old.removesuffix(listed), before + rest, True
    return old.removesuffix(listed), new, False


def _own_text(draft: Draft, old: str, new: str) -> str | None:
    """The body that this file needs, or None where the edit is in lines that are not its own."""
    own = draft.body.lstrip("\n").rstrip()
    spell = _literal if draft.template else str
    if own == old and not draft.template:
        return new
    if f"{new}\n".startswith(f"{old}\n"):
        return f"{own}{spell(new[len(old) :])}".lstrip("\n")
    lines, edited, own = old.split("\n"), new.split("\n"), f"\n{own}\n"
    for hunk in difflib.SequenceMatcher(None, lines, edited).get_grouped_opcodes(1):
        inner = [opcode for opcode in hunk if opcode[0] != "equal"]
        # Added lines are found by a neighbour, and changed ones by themselves if they can be.
        for span in (inner, hunk[:-1], hunk[1:], hunk):
            if not span or not set(inner) <= set(span):
                continue
            before = "\n".join(["", *lines[span[0][1] : span[-1][2]], ""])
            after = "\n".join(["", *edited[span[0][3] : span[-1][4]], ""])
            if before.strip() and own.count(before) == f"\n{old}\n".count(before) == 1:
                own = own.replace(before, spell(after))
                break
        else:
            return None
    return own.strip("\n")


def _literal(value: Any) -> Any:
    """Text that a template gives back as it is."""
    return re.sub(r"\{[{%#]", r"{{ '\g<0>' }}", value) if isinstance(value, str) else value
