"""Changes to `config.yaml` that keep the user's comments, order and spelling."""

from collections.abc import Mapping
from typing import Any

from reporeins.api import Edit
from reporeins.api.config import CONFIG_PATH
from reporeins.api.tree import Tree
from reporeins.editors import MISSING, Document, open_document
from reporeins.reading.models import fold


def config_edit(tree: Tree, values: Mapping[tuple[str, ...], Any]) -> Edit:
    """Set each key. None removes it, along with the mappings that this leaves empty."""
    document = open_document(CONFIG_PATH, tree.read(CONFIG_PATH), {})
    for wanted, value in values.items():
        key = _as_written(document, wanted)
        if value is not None:
            document.put(key, value)
        elif document.get(key) is not MISSING:
            while len(key) > 1 and len(document.get(key[:-1])) == 1:
                key = key[:-1]
            document.remove(key)
    return Edit(CONFIG_PATH, document.content)


def _as_written(document: Document, wanted: tuple[str, ...]) -> tuple[str, ...]:
    key: tuple[str, ...] = ()
    for part in wanted:
        parent = document.get(key)
        siblings = parent if isinstance(parent, dict) else {}
        key += (next((name for name in siblings if fold(str(name)) == fold(part)), part),)
    return key
