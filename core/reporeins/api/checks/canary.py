"""Fires the canary through the hook command that is wired on disk.

The wired line and the runtime are a repository's text, and the repository may be a stranger's. So
a line runs only if it is the one that this installation would write, and it runs in a temporary
folder, on a copy of those runtime files that equal the installed plugins' own.
"""

import json
import os
import re
import shutil
import subprocess
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple

from attrs import evolve

from reporeins.api import Change, Edit, Entry, File, Finding, Site
from reporeins.api.checks import RECOMPILE, files, step
from reporeins.api.compilation import Compilation
from reporeins.api.config import CONFIG_PATH
from reporeins.api.project import Build
from reporeins.api.tree import Tree
from reporeins.api.wiring import GUARDED, LAUNCHER
from reporeins.digests import digest
from reporeins.writer.parts import find_entry
from reporeins.writer.targets import as_bytes
from reporeins_runtime.canary import COMMAND, RULE
from reporeins_runtime.policy import FAILED
from reporeins_runtime.workspace import MANIFEST, RUNTIME

__all__ = ["COMMAND", "Probe", "fire", "runtime_files"]

SECONDS = 60
PYTHON_PIN = ".python-version"
USER_REMEDY = "Run `reporeins compile --user --force`."
_copies: weakref.WeakKeyDictionary[Tree, Path] = weakref.WeakKeyDictionary()


class Probe(NamedTuple):
    """How a client runs its hook before a shell command."""

    harness: str
    wire: Callable[[Build], Sequence[Change]]
    lines: Callable[[Any], tuple[str, str | None]]
    """From the entry's value or the file's text: the line for `sh`, and any for PowerShell."""
    payload: Mapping[str, Any] = {"tool_name": "Bash", "tool_input": {"command": COMMAND}}


def runtime_files(compilation: Compilation) -> list[File]:
    """The launcher and the vendored files, as they should be."""
    planned = (
        change for change in compilation.changes if isinstance(change, File) and not change.seed
    )
    return [file for file in planned if file.path.startswith((LAUNCHER, f"{RUNTIME}/"))]


def fire(compilation: Compilation, probe: Probe, site: Site | None = None) -> Iterator[Finding]:
    """Nothing if the canary is stopped. `site` is for a client whose hooks are user-level."""
    build, harness = compilation.build, probe.harness
    if site and not site.ledger.exists():
        yield step(harness, "Run `reporeins compile --user`: until then no guard is enforced.")
        return
    wiring, tree = _wiring(probe, build), Tree(site.root) if site else build.tree
    wanted = wiring[0]
    if fault := next(filter(None, (_difference(tree, change) for change in wiring)), None):
        fault = fault._replace(message=f"{harness}: {fault.message}")
        if site:
            fault = fault._replace(file=str(site.root / wanted.path), remedy=USER_REMEDY, fix=())
        yield fault
    elif not (root := _copy(compilation)):
        message = "the canary was not fired: the runtime is not the one that reporeins would write"
        yield Finding("canary.unfired", "warning", message, remedy="Run `reporeins doctor --fix`.")
    elif cause := _run(probe, _wiring(probe, evolve(build, tree=Tree(root)))[0], root):
        message = f"{harness}: the hook did not answer the canary: {cause}"
        remedy = "See that `python3` starts Python 3.9 or later in this project."
        yield Finding("canary.failed", "critical", message, wanted.path, remedy=remedy)


def _wiring(probe: Probe, build: Build) -> list[File | Entry]:
    """What runs the guards. The first is the one that a shell command fires."""
    return [
        change
        for change in probe.wire(build)
        if isinstance(change, File)
        or (isinstance(change, Entry) and change.marker.endswith(GUARDED) and not change.local)
    ]


def _difference(tree: Tree, wanted: File | Entry) -> Finding | None:
    path, line = wanted.path, 0
    message = "the guards are not wired, so nothing stops a call"
    missing = Finding("canary.unwired", "critical", message, path, remedy=RECOMPILE)
    if isinstance(wanted, File):
        if tree.read(path) is None:
            return missing
        if _is_intact(tree, wanted):
            return None
        restored = wanted.content
    else:
        settings = files.document(tree, path)
        place, _ = find_entry(settings, wanted.key, wanted.marker)
        if (found := files.value(settings, *place)) is None:
            return missing
        if _untimed(found) == _untimed(wanted.value):
            return None
        line = settings.line(place)
        settings.put(place, wanted.value)
        restored = settings.content
    message = "the hook is not the one that reporeins writes, so it was not run and is not proven"
    remedy = "Restore it with `reporeins compile --force`; keep your own commands in other entries."
    fix = [Edit(path, restored)]
    return Finding("canary.altered", "critical", message, path, line, remedy, fix)


def _untimed(entry: object) -> object:
    """An entry without its time limits, which are the user's to raise."""
    if isinstance(entry, dict):
        return {key: _untimed(member) for key, member in entry.items() if key != "timeout"}
    return list(map(_untimed, entry)) if isinstance(entry, list) else entry


def _is_intact(tree: Tree, file: File) -> bool:
    found = tree.read(file.path)
    return found is not None and digest(found) == digest(as_bytes(file.content))


def _copy(compilation: Compilation) -> Path | None:
    """A project with only the runtime, less the project's own hooks. The harnesses share it."""
    tree = compilation.build.tree
    if tree in _copies:
        return _copies[tree]
    planned = runtime_files(compilation)
    if not all(_is_intact(tree, file) for file in planned):
        return None
    contents = {file.path: tree.read(file.path) or b"" for file in planned if not file.item}
    manifest = json.loads(contents[MANIFEST])
    for hooks in manifest["hooks"].values():
        hooks[:] = [hook for hook in hooks if ".py:" not in hook["target"]]
    contents |= {MANIFEST: json.dumps(manifest).encode(), CONFIG_PATH: b""}
    # pyenv picks the interpreter by this file. A version is safe to pass on; a path is not.
    if re.fullmatch(r"(\s*\w[\w.-]*+)+\s*", pin := files.text(tree, PYTHON_PIN)):
        contents[PYTHON_PIN] = pin.encode()
    root = _copies[tree] = Path(mkdtemp(prefix="reporeins-")).resolve()
    weakref.finalize(tree, shutil.rmtree, root, ignore_errors=True)
    for path, content in contents.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content)
    return root


def _run(probe: Probe, wired: File | Entry, root: Path) -> str:
    """Why the canary was not stopped by its own rule alone; empty if it was."""
    line, powershell = probe.lines(wired.content if isinstance(wired, File) else wired.value)
    windows = ["powershell", "-NoProfile", "-Command", powershell] if powershell else None
    command = windows if windows and os.name == "nt" else line
    try:
        done = subprocess.run(
            command,
            shell=command is line,
            input=json.dumps({"cwd": str(root), "session_id": "doctor", **probe.payload}),
            cwd=root,
            # Inside a client's own session, such a variable would lead back to the real project.
            env={name: text for name, text in os.environ.items() if "_PROJECT_DIR" not in name},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return getattr(error, "strerror", None) or f"no answer in {SECONDS} seconds"
    said = done.stdout.strip()
    if not done.returncode and said.startswith("{") and RULE in said and FAILED not in said:
        return ""
    return " ".join((done.stderr.strip() or said or "it said nothing").split())[:300]
