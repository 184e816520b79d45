"""The distributions that core and the plugins come in, and their installers' records."""

import base64
import csv
import hashlib
import json
from collections.abc import Iterator
from functools import cache
from importlib import metadata, util
from pathlib import Path
from typing import Any

from reporeins.api import Finding, lifecycle


def distributions() -> dict[metadata.Distribution, list[str]]:
    """Each with the plugins that it holds."""
    core = metadata.distribution(lifecycle.CORE)
    found = {core: [lifecycle.CORE]}

    @cache
    def package(folder: str) -> metadata.Distribution:
        other = metadata.Distribution.at(folder)
        return core if other.name == core.name else other

    for name, point in lifecycle.entry_points().items():
        if point.metadata:
            found.setdefault(package(point.metadata), []).append(name)
    return found


def origin(package: metadata.Distribution) -> dict[str, Any]:
    """Where it was installed from; empty for a package index."""
    return dict(json.loads(package.read_text("direct_url.json") or "{}"))


def is_recorded(package: metadata.Distribution) -> bool:
    """An editable install's record lists only a pointer to its checkout."""
    editable = origin(package).get("dir_info", {}).get("editable")
    return not editable and package.read_text("RECORD") is not None


def record(package: metadata.Distribution) -> dict[Path, str]:
    """Each installed file and its `algorithm=hash`. `Distribution.files` hides missing ones."""
    rows = csv.reader((package.read_text("RECORD") or "").splitlines())
    return {Path(str(package.locate_file(row[0]))).resolve(): row[1] for row in rows if row[1:]}


def tampering(package: metadata.Distribution, plugins: list[str]) -> Iterator[Finding]:
    def fault(kind: str, message: str, file: Path) -> Finding:
        remedy = f"Reinstall {package.name}, and find out what changed it."
        return Finding(f"package.{kind}", "critical", message, str(file), remedy=remedy)

    recorded = record(package)
    for file, entry in recorded.items():
        algorithm, _, expected = entry.partition("=")
        if expected and not file.is_file():
            yield fault("missing", f"is in the record of {package.name}, but missing", file)
        elif expected and _hash(file, algorithm) != expected:
            yield fault("changed", f"differs from the record of {package.name}", file)
    for module in sorted({m for plugin in plugins for m in lifecycle.plugin_packages(plugin)}):
        for file in _loaded_files(module):
            if file not in recorded:
                yield fault("extra", f"is loaded with {package.name}, but not in its record", file)


def _hash(file: Path, algorithm: str) -> str:
    known = algorithm in hashlib.algorithms_guaranteed and not algorithm.startswith("shake")
    found = hashlib.new(algorithm, file.read_bytes()).digest() if known else b""
    return base64.urlsafe_b64encode(found).decode().rstrip("=")


def _loaded_files(module: str) -> Iterator[Path]:
    """From where Python really imports the module, which another path may shadow."""
    spec = util.find_spec(module)
    for folder in (spec and spec.submodule_search_locations) or ():
        files = (file for file in sorted(Path(folder).resolve().rglob("*")) if file.is_file())
        yield from (file for file in files if file.parent.name != "__pycache__")
    if spec and spec.origin and not spec.submodule_search_locations:
        yield Path(spec.origin).resolve()
