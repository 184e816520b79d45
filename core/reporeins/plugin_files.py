"""The files that make up an installed plugin, and their hash."""

import os
import sys
from collections.abc import Iterator
from functools import cache
from importlib import util

from reporeins.digests import digest, digest_value
from reporeins.installed import CORE, entry_points


def plugin_digest(name: str) -> str:
    """A hash of every file of a plugin, or of core, that is the same on every machine."""
    return digest_value([_hashes(package) for package in plugin_packages(name)])


def plugin_digests() -> dict[str, str]:
    """Of core and of every installed plugin, by name."""
    return {name: plugin_digest(name) for name in (CORE, *entry_points())}


def plugin_packages(name: str) -> list[str]:
    """The top-level modules that make up a plugin, or core."""
    if name == CORE:
        return ["reporeins", "reporeins_runtime"]
    return [entry_points()[name].module.partition(".")[0]]


@cache
def _hashes(package: str) -> list[tuple[str, str]]:
    return [(path, digest(content)) for path, content in package_files(package).items()]


@cache
def package_files(package: str) -> dict[str, bytes]:
    """In order, by paths such as `/runtime/codec.py`. A single module has its own name."""
    spec = sys.modules[package].__spec__ if package in sys.modules else util.find_spec(package)
    if spec is None:
        return {}
    if not spec.submodule_search_locations:
        return {package: _read(str(spec.origin))}
    return dict(sorted(file for top in spec.submodule_search_locations for file in _files(top, "")))


def _files(folder: str, shown: str) -> Iterator[tuple[str, bytes]]:
    for entry in list(os.scandir(folder)):
        if not entry.is_dir():
            yield f"{shown}/{entry.name}", _read(entry.path)
        elif entry.name != "__pycache__" and not entry.is_symlink():
            yield from _files(entry.path, f"{shown}/{entry.name}")


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.readall()
