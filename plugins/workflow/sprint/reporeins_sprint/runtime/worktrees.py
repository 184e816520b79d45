"""A branch and a worktree for each slice, in a folder beside the repository."""

from __future__ import annotations

import os
import time

from reporeins_runtime.errors import Refusal, did_you_mean
from reporeins_runtime.programs import git
from reporeins_runtime.progress import waiting

BRANCHES = "sprint/"


class Worktrees:
    def __init__(self, root: str) -> None:
        self.root = root
        self.inner = git(root, "rev-parse", "--show-prefix")
        """The project's folder inside its repository."""
        listing = git(root, "worktree", "list", "--porcelain").split("\n\n")
        rows = [dict(line.partition(" ")[::2] for line in part.split("\n")) for part in listing]
        self.known = {os.path.normpath(row["worktree"]): row for row in rows}
        self.home = next(iter(self.known)) + ".worktrees"
        refs = git(root, "for-each-ref", "--format=%(refname:lstrip=3)", f"refs/heads/{BRANCHES}")
        self.names = refs.split()

    def path(self, name: str) -> str:
        return os.path.join(self.home, name)

    def project(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.path(name), self.inner))

    def check_committed(self) -> None:
        """A worktree starts from HEAD, so that must have the tasks and the runtime."""
        wanted = (".reporeins/backlog", ".reporeins/runtime", ".reporeins/run.py")
        if git(self.root, "status", "--porcelain", "--untracked-files=all", "--", *wanted):
            cause = "has uncommitted tasks or runtime, which new worktrees would lack"
            raise Refusal(cause, ".reporeins", remedy="Commit them first.")

    def create(self, name: str) -> None:
        """One that is there already is left alone."""
        if name not in self.names:
            self._check_out("-b", BRANCHES + name, self.path(name), "HEAD")
        elif not os.path.exists(os.path.join(self.path(name), ".git")):
            self.repair(name)

    def find(self, typed: str) -> str:
        """The slice that a name, a branch or a folder stands for."""
        name = os.path.basename(os.path.normpath(typed)).lower()
        if name not in self.names:
            raise Refusal(f"there is no slice '{typed}'", remedy=did_you_mean(name, self.names))
        path = self.path(name)
        if any(
            f"{os.path.realpath(at)}{os.sep}".startswith(path + os.sep) for at in (self.root, ".")
        ):
            raise Refusal("cannot be rebuilt from inside", path, remedy="Run it in the main one.")
        for other, row in self.known.items():
            if other != path and row.get("branch") == f"refs/heads/{BRANCHES}{name}":
                raise Refusal(f"{BRANCHES}{name} is checked out in {other}")
        if "locked" in self.known.get(path, {}):
            raise Refusal("is locked", path, remedy="Run `git worktree unlock` on it first.")
        return name

    def repair(self, name: str) -> str:
        """Check the branch out afresh, and say where the old folder went, if there was one."""
        path, archive = self.path(self.find(name)), ""
        label = f"{name}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        row = self.known.get(path)
        if row and "detached" in row:  # as in a rebase: no branch holds these commits
            git(self.root, "branch", f"sprint-archive/{label}", row["HEAD"])
        if os.path.lexists(path):
            archive = os.path.join(self.home, "archive", label)
            os.makedirs(archive)
            if row:
                patch = f"--output={os.path.join(archive, 'staged.patch')}"
                git(self.root, "worktree", "repair", check=False)
                git(path, "diff", "--cached", "--binary", "--no-ext-diff", patch, check=False)
            os.rename(path, os.path.join(archive, "files"))
            link = os.path.join(archive, "files", ".git")
            if os.path.isfile(link):
                os.remove(link)  # or git would take the archive for the new worktree
        if row:
            git(self.root, "worktree", "remove", "--force", path)
        self._check_out(path, BRANCHES + name)
        return archive

    def _check_out(self, *where: str) -> None:
        with waiting("Checking out"):
            git(self.root, "worktree", "add", *where)
