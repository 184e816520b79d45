"""The last build in this checkout, kept to show what the next one changes."""

from __future__ import annotations

import json

from reporeins_runtime.store import write_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.workspace import Workspace

    from .model import Graph

PATH = ".reporeins/local/cache/graph.json"


def facts(graph: Graph) -> dict[str, list[str]]:
    """`file src/a.py` for a node, and `src/a.py depends src/b.py` for an edge."""
    return {
        "nodes": [f"{node['type']} {name}" for name, node in graph.nodes.items()],
        "edges": list(map(" ".join, graph.edges)),
    }


def load(workspace: Workspace) -> dict[str, list[str]] | None:
    """None also for one that cannot be read, since it is only a cache."""
    try:
        with open(workspace.path(PATH), "rb") as file:
            stored = json.load(file)
        if stored["version"] == 1:
            return {key: list(map(str, stored[key])) for key in ("nodes", "edges")}
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return None


def save(workspace: Workspace, found: dict[str, list[str]]) -> None:
    write_text(workspace.path(PATH), json.dumps({"version": 1, **found}))
