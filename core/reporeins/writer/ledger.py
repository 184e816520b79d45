"""The lock's format: what we own, and the plugins that made it.

Each record has a line of its own, so git merges two branches' locks line by line. Where a merge
leaves conflict markers or a stray comma, the records of both sides are still read.
"""

import json
from collections.abc import Iterable
from functools import lru_cache
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, cast

from reporeins_runtime.errors import Refusal
from reporeins_runtime.quickjson import dumps as _line

LOCK_PATH = ".reporeins/lock.json"
LOCK_VERSION = 1
EMPTY: dict[str, Any] = cast("dict[str, Any]", MappingProxyType({}))


class Record(NamedTuple):
    """One thing that we own, or need to know in order to leave without a trace."""

    path: str
    kind: Literal["file", "seed", "block", "entry", "default", "shared", "folder"]
    """`default`: a key that a client requires. `shared`: how a file was before our block or
    entries. `folder`: it was there, empty, before us."""
    hash: str = ""
    key: tuple[str, ...] = ()
    marker: str = ""
    item: str = ""
    created: bool = False
    memo: dict[str, Any] = EMPTY

    @property
    def identity(self) -> tuple[str, str, tuple[str, ...], str]:
        return self.path, self.kind, self.key, self.marker

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in zip(self._fields, self, strict=True) if value}

    @classmethod
    def from_json(cls, data: Any) -> Record:
        record = cls(**{**data, "key": tuple(data.get("key", ()))})
        texts = (record.path, record.kind, record.hash, record.marker, record.item, *record.key)
        if "\0" in "".join(texts) or not isinstance(data.get("memo", {}), dict):
            raise ValueError(data)
        return record


class Maker(NamedTuple):
    """A plugin that took part in the compile."""

    package: str
    version: str
    digest: str
    selected_by: tuple[str, ...] = ()
    """The config values that bring it in; none where it always takes part."""


class Pin(NamedTuple):
    """A catalog as the project last took it."""

    source: str
    """The package that has it, or for an outside catalog its folder or git URL."""
    version: str = ""
    ref: str = ""
    path: str = ""
    commit: str = ""
    items: dict[str, str] = EMPTY
    """A hash of each item's files."""

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value or key == "source"}

    @classmethod
    def from_json(cls, data: Any) -> Pin:
        texts = {key: str(value) for key, value in data.items() if key != "items"}
        return cls(**texts, items={k: str(v) for k, v in data.get("items", {}).items()})


class Lock(NamedTuple):
    """`.reporeins/lock.json`, and the ledgers of the same format that git does not track."""

    version: int = LOCK_VERSION
    seal: str = ""
    """A hash of all that the last compile read and wrote; see `reporeins.seal`."""
    plugins: dict[str, Maker] = EMPTY
    watched: tuple[str, ...] = ()
    """Other files, and folders (ending in `/`), whose state the compile depended on."""
    outputs: tuple[Record, ...] = ()
    catalogs: dict[str, Pin] = EMPTY

    def render(self) -> bytes:
        plugins = (f"{_line(n)}: {_line(m._asdict())}" for n, m in sorted(self.plugins.items()))
        pins = (f"{_line(n)}: {_line(p.to_json())}" for n, p in sorted(self.catalogs.items()))
        outputs = sorted(self.outputs, key=lambda record: record.identity)
        return (
            f'{{\n  "version": {self.version},\n  "seal": {_line(self.seal)},\n'
            f'  "plugins": {{{_lines(plugins)}}},\n'
            f'  "catalogs": {{{_lines(pins)}}},\n'
            f'  "watched": [{_lines(map(_line, sorted(self.watched)))}],\n'
            f'  "outputs": [{_lines(_line(record.to_json()) for record in outputs)}]\n}}\n'
        ).encode()


def _lines(lines: Iterable[str]) -> str:
    joined = ",\n    ".join(lines)
    return joined and f"\n    {joined}\n  "


@lru_cache(maxsize=4)  # a run asks for each ledger several times
def parse(content: bytes | None, file: str) -> tuple[Lock, bool]:
    """The lock, and whether it was whole rather than pieced together after a merge."""
    if content is None:
        return Lock(), True
    try:
        text = content.decode("utf-8-sig")
        try:
            return _structured(json.loads(text), file), True
        except json.JSONDecodeError:
            return _structured(_salvaged(text), file), False
    except ValueError, TypeError, KeyError, AttributeError, RecursionError:
        remedy = "Restore it from git. Without it, only outputs that are up to date count as ours."
        raise Refusal("is damaged", file, remedy=remedy) from None


def _structured(data: Any, file: str) -> Lock:
    if data["version"] > LOCK_VERSION:
        raise Refusal(f"is in format {data['version']}", file, remedy="Upgrade reporeins.")
    plugins = {
        name: Maker(**{**maker, "selected_by": tuple(map(str, maker["selected_by"]))})
        for name, maker in data["plugins"].items()
    }
    watched = tuple(path for path in data["watched"] if path.isprintable())
    outputs = tuple(map(Record.from_json, data["outputs"]))
    pins = {name: Pin.from_json(pin) for name, pin in data.get("catalogs", {}).items()}
    return Lock(LOCK_VERSION, str(data["seal"]), plugins, watched, outputs, pins)


def _salvaged(text: str) -> dict[str, Any]:
    data: dict[str, Any] = {"seal": "", "plugins": {}, "watched": [], "outputs": []}
    if not text.rstrip().endswith("}") or "\n}" not in text:
        raise ValueError("cut short")
    for line in (line.strip().rstrip(",") for line in text.splitlines()):
        if line.startswith('{"path"'):
            data["outputs"].append(json.loads(line))
        elif line.startswith('"version"'):
            data["version"] = max(data.get("version", 0), int(line.partition(":")[2]))
        elif '{"package"' in line:
            data["plugins"] |= json.loads(f"{{{line}}}")
        elif '{"source"' in line:
            data.setdefault("catalogs", {}).update(json.loads(f"{{{line}}}"))
    return data
