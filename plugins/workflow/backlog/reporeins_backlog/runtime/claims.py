"""Moves that one worktree has made and the others' branches do not have yet.

Each worktree writes only its own file and reads everyone's, because a client's sandbox may keep an
agent out of `.git` and of other folders. A task's `revision` counts its moves, so the highest one
is the latest. Claims go when their worktree does.
"""

from __future__ import annotations

import os

from reporeins_runtime import quickjson
from reporeins_runtime.errors import Refusal
from reporeins_runtime.store import read_text, write_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.workspace import Workspace

    Claim = dict[str, Any]

FILE = os.path.join(".reporeins", "local", "claims.json")


class Claims:
    def __init__(self, workspace: Workspace) -> None:
        self.root = os.path.realpath(workspace.root)
        self._latest: dict[str, Claim] | None = None

    def latest(self) -> dict[str, Claim]:
        """By task id. `worktree` is empty in this worktree's own."""
        if self._latest is None:
            self._latest = self.elsewhere()
            _merge(self._latest, self.root, "")
        return self._latest

    def elsewhere(self) -> dict[str, Claim]:
        """The other worktrees' claims, read afresh."""
        found: dict[str, Claim] = {}
        for root in _other_roots(self.root):
            _merge(found, root, root)
        return found

    def publish(self, task: str, claim: Claim | None) -> Claim | None:
        """Set or withdraw this worktree's claim, and return the one that it replaces."""
        claims = _read(self.root)
        before = claims.pop(task, None)
        if claim:
            claims[task] = claim
        write_text(os.path.join(self.root, FILE), quickjson.dumps({"version": 1, "claims": claims}))
        self.forget()
        return before

    def forget(self) -> None:
        self._latest = None


def _merge(found: dict[str, Claim], root: str, label: str) -> None:
    for task, claim in _read(root).items():
        if task not in found or claim["revision"] > found[task]["revision"]:
            found[task] = {**claim, "worktree": label}


def _read(root: str) -> dict[str, Claim]:
    path = os.path.join(root, FILE)
    text = read_text(path)
    if text is None:
        return {}
    try:
        stored = quickjson.loads(text)
        if stored["version"] == 1:
            return {
                task: {"state": c["state"], "owner": c["owner"], "revision": int(c["revision"])}
                for task, c in stored["claims"].items()
            }
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    remedy = "Delete it: it only tells other worktrees which tasks this one has moved."
    raise Refusal("is damaged, or from a newer reporeins", path, remedy=remedy)


def _other_roots(root: str) -> list[str]:
    """This project's folder in each other worktree, from git's own files: no process to start."""
    top = root
    while not os.path.exists(os.path.join(top, ".git")):
        if os.path.dirname(top) == top:
            return []
        top = os.path.dirname(top)
    common = os.path.join(top, ".git")
    if os.path.isfile(common):
        common = _follow(top, ".git")
        common = _follow(common, "commondir")
    tops = {os.path.dirname(common)} if os.path.basename(common) == ".git" else set()
    linked = os.path.join(common, "worktrees")
    if os.path.isdir(linked):
        for name in os.listdir(linked):
            tops.add(os.path.dirname(_follow(os.path.join(linked, name), "gitdir")))
    return [other + root[len(top) :] for other in sorted(tops - {top})]


def _follow(folder: str, name: str) -> str:
    """The path that one of git's pointer files holds; the folder itself without that file."""
    target = read_text(os.path.join(folder, name)) if os.path.isdir(folder) else None
    return os.path.realpath(os.path.join(folder, (target or "").removeprefix("gitdir:").strip()))
