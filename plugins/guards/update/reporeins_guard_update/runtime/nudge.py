"""Compares the lock with what this machine has installed. Nothing here uses the network."""

from __future__ import annotations

import glob
import json
import os
import re

from reporeins_runtime.event import Verdict
from reporeins_runtime.store import read_text, write_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.event import Event

_SITES = ("lib/python*/*-packages", "Lib/site-packages")


def check(event: Event) -> Verdict | None:
    workspace = event.workspace
    newer = _newer(_locked(workspace.path(".reporeins", "lock.json")), _installed(workspace.root))
    said = workspace.local("state", "update-nudge")
    if not newer or read_text(said) == newer:
        return None
    write_text(said, newer)
    return Verdict(
        "note",
        "update.available",
        f"This machine has {newer}.",
        "Tell the user once that `reporeins update` takes the newer version. Do not run it.",
    )


def _newer(locked: dict[str, str], installed: dict[str, str]) -> str:
    return ", ".join(
        f"{name} {installed[name]} (the project was compiled with {version})"
        for name, version in sorted(locked.items())
        if name in installed and _order(installed[name]) > _order(version) > ()
    )


def _locked(path: str) -> dict[str, str]:
    """Versions by distribution. A lock that is damaged is for `check` to report."""
    try:
        plugins = json.loads(read_text(path) or "")["plugins"].values()
        return {_normal(plugin["package"]): str(plugin["version"]) for plugin in plugins}
    except (ValueError, LookupError, TypeError, AttributeError):
        return {}


def _installed(root: str) -> dict[str, str]:
    """Versions by distribution, from the folder names beside the `reporeins` that would run."""
    folders = [*os.get_exec_path(), *(os.path.join(root, ".venv", f) for f in ("bin", "Scripts"))]
    programs = (os.path.join(f, name) for f in folders for name in ("reporeins", "reporeins.exe"))
    program = next(filter(os.path.isfile, programs), None)
    if program is None:
        return {}
    # On Windows, uv and pipx copy the program out of its environment instead of linking to it.
    for prefix in (
        os.path.dirname(os.path.dirname(os.path.realpath(program))),
        os.path.expandvars("$APPDATA/uv/tools/reporeins"),
        os.path.expanduser("~/pipx/venvs/reporeins"),
    ):
        versions = _distributions(prefix)
        if "reporeins" in versions:
            return versions
    return {}


def _distributions(prefix: str) -> dict[str, str]:
    patterns = (os.path.join(glob.escape(prefix), site, "*.dist-info") for site in _SITES)
    names = (os.path.basename(folder) for pattern in patterns for folder in glob.glob(pattern))
    pairs = (name.removesuffix(".dist-info").partition("-") for name in names)
    return {_normal(name): version for name, _, version in pairs}


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _order(version: str) -> tuple[object, ...]:
    """A sort key, empty for what is no version. A local part, as in `1.0+all`, does not count."""
    match = re.fullmatch(r"(\d+(?:\.\d+)*)(?:\.?(dev|a|b|rc|post)(\d+))?[\w.+]{0,40}", version)
    if not match:
        return ()
    release = [int(part) for part in re.sub(r"(\.0+)+$", "", match[1]).split(".")]
    return release, ("dev", "a", "b", "rc", None, "post").index(match[2]), int(match[3] or 0)
