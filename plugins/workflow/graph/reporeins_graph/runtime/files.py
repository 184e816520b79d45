"""The project's own files."""

from __future__ import annotations

import os
import re
import stat

from reporeins_runtime.globs import matches
from reporeins_runtime.programs import git
from reporeins_runtime.store import read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.workspace import Workspace

MAX_BYTES = 1_000_000
FOREIGN = frozenset({".git", "node_modules", ".venv", "__pycache__"})
SPECS = ".reporeins/specs/"


class Files:
    """Regular files, less what git ignores, what reporeins generates, and `graph.ignore`."""

    def __init__(self, workspace: Workspace) -> None:
        self.prefix = os.path.join(workspace.root, "")
        self.sizes: dict[str, int] = {}
        self.unread: set[str] = set()
        ignore, generated = workspace.settings("reporeins_graph")["ignore"], _generated(workspace)
        for path in sorted(set(_listing(workspace.root)) - generated):
            ours = path.startswith(".reporeins/") and not path.startswith(SPECS)
            if (
                ours
                or not FOREIGN.isdisjoint(path.split("/"))
                or any(matches(glob, path) for glob in ignore)
            ):
                continue
            try:
                status = os.lstat(self.prefix + path)
            except OSError:
                continue  # deleted, and still in git's index
            if stat.S_ISREG(status.st_mode):
                self.sizes[path] = status.st_size

    def __contains__(self, path: str) -> bool:
        return path in self.sizes

    def named(self, name: str) -> list[str]:
        return [path for path in self.sizes if path == name or path.endswith("/" + name)]

    def text(self, path: str) -> str:
        """Empty for a binary file, and for one that goes into `unread`."""
        try:
            with open(self.prefix + path, "rb", buffering=0) as file:
                data = file.read(min(self.sizes[path], MAX_BYTES + 1))
        except OSError:
            self.unread.add(path)
            return ""
        if b"\0" in data:
            return ""
        if len(data) > MAX_BYTES:
            self.unread.add(path)
            return ""
        return data.decode(errors="replace").removeprefix("\ufeff")


def _listing(root: str) -> list[str]:
    listed = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard", check=False)
    if listed:
        return listed.split("\0")[:-1]
    found = []
    for folder, folders, names in os.walk(root):
        folders[:] = set(folders) - FOREIGN
        start = os.path.join(folder, "")[len(os.path.join(root, "")) :].replace(os.sep, "/")
        found += [start + name for name in names]
    return found


def _generated(workspace: Workspace) -> set[str]:
    """The lock has a record a line, so this holds in the middle of a merge too."""
    lock = read_text(workspace.path(".reporeins", "lock.json")) or ""
    return set(re.findall(r'"path": *"([^"]*)", *"kind": *"file"', lock))
