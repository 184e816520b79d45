"""Keeps a project on the versions in its lock, and stores what `update` needs to move it.

That is a copy of each outside catalog, so that a fresh clone needs no network, and the base of
each item that the project replaces. Both are outputs like any other.
"""

import json
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from reporeins.api import Edit, File, Finding
from reporeins.api.items import Source
from reporeins.api.tree import Tree
from reporeins.digests import digest, unix
from reporeins.source.catalogs import COPIES, Copy, Library
from reporeins.source.drafts import Draft
from reporeins.writer.ledger import Lock, Maker
from reporeins_runtime.errors import Refusal

BASES = ".reporeins/bases"
BASE_VERSION = 1
UPDATE = "Run `reporeins update` (from the package reporeins-update)"


class Base(NamedTuple):
    """The catalog's item that the project's replacement of it last caught up with."""

    files: Mapping[str, bytes]
    """The item's own file under the empty name, and a skill's other files by their paths."""
    template: bool = False
    kept: bool = False
    """The user has chosen to differ from this version."""

    @classmethod
    def of(cls, draft: Draft, kept: bool = False) -> Base:
        files = {"": draft.content, **{part.path: part.content for part in draft.resources}}
        return cls({name: unix(content) for name, content in files.items()}, draft.template, kept)

    def render(self) -> str:
        """A line of text on each line, so that a change reads well in a diff."""
        files = {n: c.decode(errors="surrogateescape").split("\n") for n, c in self.files.items()}
        data = {"version": BASE_VERSION, **self._asdict(), "files": files}
        return json.dumps(data, indent=1) + "\n"


class Upgrade(NamedTuple):
    """Leave to compile with what is installed, whatever the lock pins."""

    fetched: Mapping[str, Copy] = MappingProxyType({})
    """Outside catalogs to take in place of the project's copies, by name."""
    bases: Mapping[str, Base] = MappingProxyType({})
    """By item id."""


def base_path(item: str) -> str:
    return f"{BASES}/{item}.json"


def read_base(tree: Tree, item: str) -> Base | None:
    path = base_path(item)
    found = tree.load(path)
    if found is None:
        return None
    try:
        data = json.loads(found.data)
        if data["version"] > BASE_VERSION:
            raise Refusal(f"is in format {data['version']}", path, remedy="Upgrade reporeins.")
        texts = {name: "\n".join(lines) for name, lines in data["files"].items()}
        files = {name: text.encode(errors="surrogateescape") for name, text in texts.items()}
        return Base(files, bool(data["template"]), bool(data["kept"]))
    except ValueError, TypeError, KeyError, AttributeError, RecursionError:
        remedy = "Restore it from git, or delete it to start from the catalog's present version."
        raise Refusal("is damaged", path, remedy=remedy) from None


def stored(tree: Tree, library: Library, upgrade: Upgrade | None) -> Iterator[File]:
    for name, reading in library.catalogs.items():
        for path, content in reading.copy.files.items() if reading.copy else ():
            yield File(f"{COPIES}/{name}/{path}", content.data, executable=content.executable)
    for draft, under, extends in library.own:
        if under and not extends:
            newer = upgrade and upgrade.bases.get(draft.id)
            base = newer or read_base(tree, draft.id) or Base.of(under)
            yield File(base_path(draft.id), base.render())


def clearing(tree: Tree, lock: Lock, upgrade: Upgrade) -> list[Edit]:
    """Removes, after a backup, whatever else stands where new copies and bases go."""
    known = {(record.path, record.hash) for record in lock.outputs}
    paths = [path for name in upgrade.fetched for path in tree.walk(f"{COPIES}/{name}")]
    found = {path: tree.load(path) for path in (*paths, *map(base_path, upgrade.bases))}
    return [Edit(p, None) for p, now in found.items() if now and (p, digest(now.data)) not in known]


def refuse_hidden(source: Source, library: Library) -> None:
    """A template, or an escape in YAML, can produce what the catalog's files do not show."""
    for item in source:
        if item.layer in library.config.catalogs:
            from reporeins.api.hidden import hidden_characters

            texts = (item.body, json.dumps([item.description, item.overrides], ensure_ascii=False))
            for _, name in hidden_characters("\n".join(texts)):
                remedy = f"Tell the catalog's authors, or list {item.id} under `drop` in config."
                raise Refusal(f"produces a hidden character, {name}", item.file, remedy=remedy)


def newcomers(lock: Lock, makers: Mapping[str, Maker], library: Library) -> Iterator[Finding]:
    """Catalogs that take part merely because a plugin has been installed since the last compile."""
    for name in library.catalogs if lock.plugins else ():
        maker = makers.get(plugin := name.partition("/")[0])
        if maker and not maker.selected_by and plugin not in lock.plugins:
            message = f"the newly installed plugin '{plugin}' adds its catalog to this project"
            remedy = "Teammates will need it too. To go without, list it under plugins.disable."
            yield Finding("catalog.new", "warning", message, remedy=remedy)


def versions(lock: Lock, makers: Mapping[str, Maker]) -> dict[str, tuple[str, str]]:
    """The packages that are installed in another version than the lock's: that one, and this."""
    pairs = ((lock.plugins[name], maker) for name, maker in makers.items() if name in lock.plugins)
    return {
        now.package: (was.version, now.version) for was, now in pairs if was.version != now.version
    }


def is_older(version: str, than: str) -> bool:
    from packaging.version import InvalidVersion, Version

    try:
        return Version(version) < Version(than)
    except InvalidVersion:
        return False


def hold(lock: Lock, makers: Mapping[str, Maker], library: Library) -> Refusal | None:
    """Why nothing that is committed may change, where this machine and the lock disagree."""
    moved = versions(lock, makers)
    if older := {package: pair for package, pair in moved.items() if is_older(pair[1], pair[0])}:
        here = ", ".join(f"{package} {now}" for package, (_, now) in older.items())
        wanted = " ".join(f"{package}=={was}" for package, (was, _) in older.items())
        return Refusal(f"{here} is older than this project's lock", remedy=f"Install {wanted}.")
    if moved:
        here = ", ".join(f"{package} {now}" for package, (_, now) in moved.items())
        wanted = " ".join(f"{package}=={was}" for package, (was, _) in moved.items())
        remedy = f"{UPDATE} to move the project, or install {wanted} to stay."
        return Refusal(f"{here} is newer than this project's lock", remedy=remedy)
    changed = [
        name
        for name, reading in library.catalogs.items()
        if name in lock.catalogs and lock.catalogs[name].items != reading.pin.items
    ]
    if changed:
        cause = f"installed catalogs differ from what the lock pins: {', '.join(changed)}"
        return Refusal(cause, remedy=f"{UPDATE} to take them, or install the project's version.")
    return None
