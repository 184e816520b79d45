"""The plugins that this Python has, without importing them."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from operator import attrgetter
from typing import Any, NamedTuple

from reporeins import __version__

CORE = "reporeins"
GROUP = re.compile(r"^\[reporeins\]\s*?$(.*?)(?=^\[|\Z)", re.MULTILINE | re.DOTALL)
POINT = re.compile(r"^[ \t]*([^#;=\s][^=\n]*?) *= *([\w.]+) *:? *([\w.]*)", re.MULTILINE)
FIELD = re.compile(r"^(Name|Version): *(\S+)", re.MULTILINE)


class EntryPoint(NamedTuple):
    """A plugin's line in the group `reporeins`."""

    target: str
    """`module`, or `module:name`."""
    metadata: str = ""
    """The `.dist-info` or `.egg-info` folder of its distribution."""

    @property
    def module(self) -> str:
        return self.target.partition(":")[0]


@cache
def entry_points() -> dict[str, EntryPoint]:
    """By name. `importlib.metadata` takes longer to import than all plugins together."""
    found = {}
    for folder in metadata_folders():
        if group := GROUP.search(_text(folder, "entry_points.txt")):
            for name, module, attribute in POINT.findall(group[1]):
                found[name] = EntryPoint(f"{module}:{attribute}".rstrip(":"), folder)
    return dict(sorted(found.items()))


def metadata_folders() -> Iterable[str]:
    """One for each distribution: the first on `sys.path`, as with imports."""
    found: dict[str, str] = {}
    for site in map(os.path.abspath, sys.path):
        with suppress(OSError):
            for name in os.listdir(site):
                stem, suffix = os.path.splitext(name.lower())
                if suffix in (".dist-info", ".egg-info"):
                    package = stem.partition("-")[0].replace(".", "_")
                    found.setdefault(package, os.path.join(site, name))
    return found.values()


def _text(folder: str, name: str) -> str:
    with suppress(OSError), open(os.path.join(folder, name), encoding="utf-8") as file:
        return file.read()
    return ""


def distribution(name: str) -> tuple[str, str]:
    """The package that installs a plugin, and its version. The bundle counts as core."""
    return (CORE, __version__) if name == CORE else _describe(entry_points()[name].metadata)


@cache
def _describe(folder: str) -> tuple[str, str]:
    text = folder and (_text(folder, "METADATA") or _text(folder, "PKG-INFO"))
    fields = dict(FIELD.findall(text.partition("\n\n")[0]))
    return fields.get("Name", ""), fields.get("Version", "").removesuffix("+all")


def import_target(target: str) -> Any:
    """The object that `module` or `module:name` stands for."""
    module, _, name = target.partition(":")
    return attrgetter(name)(import_module(module)) if name else import_module(module)
