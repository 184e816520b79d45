"""Sorts the plugins' changes by the file that each one really lands in."""

import os
from collections.abc import Iterable, Mapping
from functools import cache

from attrs import Factory, define

from reporeins.api import Block, Change, Entry, File
from reporeins.api.compilation import Kept
from reporeins.api.tree import Tree
from reporeins.digests import unix
from reporeins_runtime.errors import Refusal


@define
class Target:
    """All that is planned for one file."""

    path: str
    owner: str = ""
    local: bool = False
    file: File | None = None
    blocks: list[Block] = Factory(list)
    entries: dict[tuple[tuple[str, ...], str], tuple[str, Entry]] = Factory(dict)


def as_bytes(content: str | bytes) -> bytes:
    return content if isinstance(content, bytes) else content.encode()


class Reach:
    """What the writer may touch: nothing outside the root, in `.git` or in a nested repository."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._open: dict[str, bool] = {"": True}
        self._root = os.path.join(tree.root, "")
        self.real = cache(self._real)

    def _real(self, path: str) -> str | None:
        real = self.tree.locate(path)
        folder, _, name = (real or "").rpartition("/")
        return real if name.lower() not in ("", ".git") and self._is_open(folder) else None

    def _is_open(self, folder: str) -> bool:
        if folder not in self._open:
            parent, _, name = folder.rpartition("/")
            full = self._root + folder
            self._open[folder] = (
                self._is_open(parent)
                and name.lower() != ".git"
                and not os.path.lexists(f"{full}/.git")
                and (os.path.isdir(full) or not os.path.lexists(full))
            )
        return self._open[folder]


def gather(
    changes: Mapping[str, Iterable[Change]], reach: Reach, kept: list[Kept]
) -> dict[str, Target]:
    """Equal changes are shared; two that disagree are refused, with both plugins named."""
    targets: dict[str, Target] = {}
    for owner, wanted in changes.items():
        for change in wanted:
            real = reach.real(change.path)
            if real is None:
                kept.append(Kept("unreachable", change.path, getattr(change, "item", "")))
                continue
            target = targets.get(real) or targets.setdefault(
                real, Target(real, owner, change.local)
            )
            if isinstance(change, File):
                _add_file(target, owner, change, kept)
            elif target.file or (target.entries if isinstance(change, Block) else target.blocks):
                raise _disagreement(target.owner, owner, real)
            elif isinstance(change, Block):
                target.blocks.append(change)
            else:
                first, entry = target.entries.setdefault(
                    (change.key, change.marker), (owner, change)
                )
                if entry.value != change.value:
                    raise _disagreement(first, owner, real, ".".join(change.key))
    _refuse_twins(targets)
    return targets


def _refuse_twins(paths: Iterable[str]) -> None:
    """On macOS and Windows, the later of two such files would replace the earlier."""
    seen: dict[str, str] = {}
    for path in paths:
        if (twin := seen.setdefault(path.lower(), path)) != path:
            remedy = "Rename one of the two in the source."
            raise Refusal(f"differs from {twin} only in case", path, remedy=remedy)


def _add_file(target: Target, owner: str, file: File, kept: list[Kept]) -> None:
    first = target.file
    if target.blocks or target.entries:
        raise _disagreement(target.owner, owner, target.path)
    if first is None:
        target.file = file
    elif first == file:
        return
    elif unix(as_bytes(first.content)) == unix(as_bytes(file.content)):
        target.file = first._replace(yields_to=(*first.yields_to, *file.yields_to))
    elif first.path == file.path:
        raise _disagreement(target.owner, owner, target.path)
    else:  # the user's link makes one file of two: the name that is not a link gets it
        target.file, other = (file, first) if file.path == target.path else (first, file)
        kept.append(Kept("unreachable", other.path, other.item))


def _disagreement(first: str, second: str, path: str, key: str = "") -> Refusal:
    cause = f"plugins '{first}' and '{second}' plan different content{key and ' for '}{key}"
    return Refusal(cause, path, remedy="Rename the item, or list one plugin under plugins.disable.")
