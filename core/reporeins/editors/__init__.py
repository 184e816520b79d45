"""Edits to files that are shared with the user, as pure functions over bytes.

Every editor splices text, so the bytes outside an edit stay as they were, and adding
something and then removing it gives back the original.
"""

import posixpath
from typing import Any

from reporeins.editors import block
from reporeins.editors.document import MISSING, Document, Key
from reporeins_runtime.errors import Refusal

__all__ = ["MISSING", "Document", "Key", "block", "open_document"]


def open_document(path: str, content: bytes | None, memo: dict[str, Any]) -> Document:
    """The editor for the format that `path` names. Its edits keep `memo` up to date."""
    suffix = posixpath.splitext(path)[1].lower()
    if suffix in (".json", ".jsonc"):
        from reporeins.editors.json_document import JsonDocument

        return JsonDocument(path, content or b"", memo)
    if suffix == ".toml":
        from reporeins.editors.toml_document import TomlDocument

        return TomlDocument(path, content or b"", memo)
    if suffix in (".yaml", ".yml"):
        from reporeins.editors.yaml_document import YamlDocument

        return YamlDocument(path, content or b"", memo)
    raise Refusal(
        "only JSON, JSONC, TOML and YAML files can hold entries",
        path,
        remedy="Plan a block or a whole file instead.",
    )
