"""`index.json`: what a catalog holds, for those who choose or review it."""

import json
from collections.abc import Iterable
from typing import Any

from reporeins.api import Refusal
from reporeins.api.preview import Listed
from reporeins.api.tree import Tree
from reporeins_runtime.tokens import count_tokens

PATH = "index.json"
VERSION = 1
FIELDS = ("description", "globs", "extends", "when", "optional", "abstract")


def build(tree: Tree, listed: Iterable[Listed]) -> dict[str, Any]:
    """From each file's own words, so that it does not depend on what else is installed."""
    entries = (
        {
            "id": key,
            "file": item.file,
            **{name: fields[name] for name in FIELDS if name in fields},
            "tokens": count_tokens(tree.text(item.file) or ""),
            "digest": digest,
        }
        for key, digest, item, fields in listed
    )
    return {"version": VERSION, "items": json.loads(json.dumps(list(entries)))}  # tuples to lists


def saved(tree: Tree) -> dict[str, Any] | None:
    """The index on disk, if there is one. Refuses a file of that name that is something else."""
    if (text := tree.text(PATH)) is None:
        return None
    try:
        found = json.loads(text)
    except ValueError, RecursionError:
        found = None
    if not isinstance(found, dict) or found.keys() != {"version", "items"}:
        raise Refusal("is not a catalog's index", PATH, remedy="Move it away, or delete it.")
    return found
