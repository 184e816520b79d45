"""What a plugin may ask the writer to do. Paths are relative to the root, with `/`."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple


class File(NamedTuple):
    """A whole file that reporeins owns."""

    path: str
    content: str | bytes
    item: str = ""
    """The source item that it carries, such as `skills/self-verify`."""
    executable: bool = False
    seed: bool = False
    """Written once, then the user's: never updated, and removed only while untouched."""
    local: bool = False
    """Belongs to this checkout alone: `compile` writes it and `check` ignores it."""
    yields_to: tuple[str, ...] = ()
    """Paths where a file of the user's means that theirs wins and this one is left out."""


class Block(NamedTuple):
    """Marked lines in a text file shared with the user.

    A file has one block. Several plugins' blocks for one path are joined, in order of text.
    """

    path: str
    text: str
    local: bool = False
    executable: bool = False
    preamble: str = ""
    """What comes before the block when the file has to be created, such as a shebang."""


class Entry(NamedTuple):
    """One value in a JSON, JSONC, TOML or YAML file shared with the user."""

    path: str
    key: tuple[str, ...]
    value: Any
    marker: str = ""
    """Makes `value` a member of the list at `key`: ours is the member that has this text."""
    item: str = ""
    local: bool = False
    defaults: Mapping[str, Any] = MappingProxyType({})
    """Top-level keys that the client requires, added where missing and gone with our last entry."""


Change = File | Block | Entry


class Edit(NamedTuple):
    """A requested change to a file that stays the user's, such as a new source item.

    `content=None` removes it. What it replaces is backed up first.
    """

    path: str
    content: str | bytes | None
    executable: bool = False
    unlink: bool = False
    """Where `path` is a link, remove the link and leave what it leads to."""


class Site(NamedTuple):
    """A folder outside the work tree, written only on request: git's hooks, a client's home."""

    root: Path
    ledger: Path
    """The JSON file that records what we own there."""
    renamed: Mapping[str, str] = MappingProxyType({})
    """Files that another tool has renamed since we wrote to them: the new name by the old."""
