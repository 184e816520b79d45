"""Merges a catalog's new version of an item with the project's, from their common base."""

import re
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from reporeins.api import Edit, Refusal, lifecycle
from reporeins.api.lifecycle import Base, Draft
from reporeins.api.tree import decode

from .gitio import git

BOM = b"\xef\xbb\xbf"
MARKERS = re.compile(rb"^(<{7}|>{7}) ", re.MULTILINE)
TEMPLATED = re.compile(rb"^.*\{[{%#].*$", re.MULTILINE)
Files = Mapping[str, bytes]
"""An item's own file under the empty name, and a skill's other files by their paths."""


class Conflict(NamedTuple):
    """One file that both sides changed in the same place. An absent side is empty."""

    item: str
    path: str
    base: bytes
    yours: bytes
    theirs: bytes
    marked: bytes | None
    """The merge, with git's markers. None for a file that is not text."""


Resolver = Callable[[Conflict], bytes | None]
"""Gives a conflict's settled content, or None to leave it open. Its answer is checked."""


class Merge(NamedTuple):
    """The merged files, which count only if there is no conflict."""

    files: Files
    conflicts: list[Conflict]


def plain(files: Files) -> dict[str, bytes]:
    """Without the differences that an editor makes: BOM, line ends and the last newline."""
    return {name: _plain(content) for name, content in files.items()}


def files_of(draft: Draft) -> dict[str, bytes]:
    return plain(Base.of(draft).files)


def _plain(content: bytes) -> bytes:
    if b"\0" in content or not content:
        return content
    return lifecycle.unix(content.removeprefix(BOM)).removesuffix(b"\n") + b"\n"


def path_of(main: str, name: str) -> str:
    """Where one of an item's files is, given where its own file is."""
    return f"{main.rpartition('/')[0]}/{name}" if name else main


def merge(base: Base, yours: Draft, theirs: Draft, resolve: Resolver = lambda _: None) -> Merge:
    sides = plain(base.files), files_of(yours), files_of(theirs)
    files, conflicts = {}, []
    for name in sorted({name for side in sides for name in side}):
        old, mine, new = (side.get(name) for side in sides)
        path = path_of(yours.file, name)
        if new in (old, mine):
            content, clean = mine, True
        elif mine == old:
            content, clean = new, True
        else:
            content, clean = _merge_file(old or b"", mine or b"", new or b"")
        if clean and not name and content != mine and not _fits(yours, theirs, content or b""):
            content, clean = _merge_file(b"", mine or b"", new or b"")[0], False
        if not clean:
            conflict = Conflict(yours.id, path, old or b"", mine or b"", new or b"", content)
            settled = resolve(conflict)
            if settled is None or MARKERS.search(settled) or not (name or _reads(yours, settled)):
                conflicts.append(conflict)
                continue
            content = _plain(settled) or None
        if content is not None:
            files[name] = content
    return Merge(files, conflicts)


def _merge_file(base: bytes, yours: bytes, theirs: bytes) -> tuple[bytes | None, bool]:
    if b"\0" in base + yours + theirs:
        return None, False
    with tempfile.TemporaryDirectory() as folder:
        sides = {"yours": yours, "base": base, "catalog": theirs}
        for name, content in sides.items():
            Path(folder, name).write_bytes(content)
        done = git(Path(folder), "merge-file", "-p", "--diff3", *sides, codes=range(128))
    return done.stdout, done.returncode == 0


def _fits(yours: Draft, theirs: Draft, merged: bytes) -> bool:
    """Lines can merge and still set a field twice, or bring a template's braces into plain text."""
    brought = set(TEMPLATED.findall(merged)) - set(TEMPLATED.findall(_plain(yours.content)))
    return _reads(yours, merged) and not (brought and yours.template != theirs.template)


def _reads(like: Draft, content: bytes) -> bool:
    try:
        text = decode(content, like.file)
        if like.model.kind == "mcp":
            lifecycle.yaml.parse(text, like.file)
        elif like.model.kind not in ("hooks", "seeds"):
            lifecycle.frontmatter.split(text, like.file)
    except Refusal:
        return False
    return bool(text.strip())


def edits(main: str, old: Draft | None, files: Files, donor: Draft) -> list[Edit]:
    """Turn `old`, at `main`, into `files`, with its BOM and line ends and `donor`'s run bits."""
    was = {"": old.content, **{part.path: part.content for part in old.resources}} if old else {}
    runs = {part.path for part in donor.resources if part.executable}
    found = [Edit(path_of(main, name), None) for name in was if name not in files]
    for name, content in files.items():
        before = was.get(name, b"")
        if name not in was or _plain(before) != content:
            if b"\0" not in content:
                content = content.replace(b"\n", b"\r\n") if b"\r\n" in before else content
                content = BOM * before.startswith(BOM) + content
            found.append(Edit(path_of(main, name), content, name in runs))
    return found
