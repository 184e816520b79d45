"""The plugins that this Python has, without importing them."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module, util
from operator import attrgetter
from typing import Any, NamedTuple

from reporeins import __version__
from reporeins.digests import digest, digest_value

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
    for folder in _metadata_folders():
        if group := GROUP.search(_text(folder, "entry_points.txt")):
            for name, module, attribute in POINT.findall(group[1]):
                found[name] = EntryPoint(f"{module}:{attribute}".rstrip(":"), folder)
    return dict(sorted(found.items()))


def _metadata_folders() -> Iterable[str]:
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


def plugin_digest(name: str) -> str:
    """A hash of every file of a plugin, or of core, that is the same on every machine."""
    return digest_value([_package_files(package) for package in plugin_packages(name)])


def plugin_packages(name: str) -> list[str]:
    """The top-level modules that make up a plugin, or core."""
    if name == CORE:
        return ["reporeins", "reporeins_runtime"]
    return [entry_points()[name].module.partition(".")[0]]


@cache
def _package_files(package: str) -> list[tuple[str, str]]:
    spec = sys.modules[package].__spec__ if package in sys.modules else util.find_spec(package)
    if spec is None:
        return []
    if not spec.submodule_search_locations:
        return [(package, _file_digest(str(spec.origin)))]
    found = []
    for top in spec.submodule_search_locations:
        for folder, folders, names in os.walk(top):
            folders[:] = [name for name in folders if name != "__pycache__"]
            start = folder[len(top) :].replace(os.sep, "/")
            found += [(f"{start}/{name}", _file_digest(f"{folder}/{name}")) for name in names]
    return sorted(found)


def _file_digest(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        return digest(file.readall())
