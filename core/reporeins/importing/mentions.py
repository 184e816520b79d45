"""Finds the files that name a path or a server which an import takes away."""

import re
from collections.abc import Collection, Iterator

from reporeins.api.tree import Tree


def _matches(tree: Tree, pattern: str) -> Iterator[tuple[str, str]]:
    options = ("-I", "-o", "-z", "-E", "--no-color", "--no-index", "--exclude-standard")
    output = (
        tree.git("grep", *options, "-e", pattern, "--", ".", ":!.reporeins", ":!.gitignore") or ""
    )
    for line in output.split("\n"):
        if "\0" in line:
            yield line.partition("\0")[0], line.rpartition("\0")[2]


def of_paths(tree: Tree, paths: Collection[str]) -> dict[str, str]:
    """For each of these files or folders that is named, or has something named in it: by whom."""
    starts = {"/".join(path.split("/")[:2]).replace(".", r"\.") for path in paths}
    found: dict[str, str] = {}
    pattern = f"({'|'.join(sorted(starts))})[A-Za-z0-9_./-]*"
    for file, named in _matches(tree, pattern) if starts else ():
        parts = named.rstrip(".").split("/")
        for path in ("/".join(parts[:end]) for end in range(1, len(parts) + 1)):
            if path in paths and file != path:
                found.setdefault(path, file)
    return found


def of_server(tree: Tree, name: str) -> str | None:
    """A file that names one of the server's tools, as permissions and hooks do."""
    name = re.sub(r"[^A-Za-z0-9_-]", ".", name)
    return next((file for file, _ in _matches(tree, f"mcp__{name}|{name}[/_]\\*")), None)
