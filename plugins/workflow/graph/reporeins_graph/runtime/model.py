"""Typed nodes and edges."""

from __future__ import annotations

from reporeins_runtime.errors import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Edge = tuple[str, str, str]

COMMAND = "python3 .reporeins/run.py graph"
RELATIONS = ("implements", "depends", "supersedes")
ROOT = "./"
FORWARD = ((0, 2),)
BOTH = (*FORWARD, (2, 0))
"""Ways to walk, as the near and the far end of an edge."""


class Graph:
    """A file's id is its path, a module's is its folder with a slash, and others' is an anchor."""

    def __init__(self) -> None:
        self.nodes: dict[str, dict[str, str]] = {}
        self.edges: dict[Edge, str] = {}
        """`(from, relation, to)`, and where the edge was first seen."""
        self.problems: list[Refusal] = []
        self.unread: list[str] = []

    def add(self, name: str, kind: str, **details: str) -> None:
        self.nodes[name] = {"type": kind, **details}

    def link(self, origin: str, relation: str, target: str, source: str) -> None:
        if origin != target:
            self.edges.setdefault((origin, relation, target), source)

    def of_type(self, *kinds: str) -> list[str]:
        return [name for name, node in self.nodes.items() if node["type"] in kinds]

    def around(self, start: str, depth: int, ways: tuple[tuple[int, int], ...] = BOTH) -> Graph:
        """What leads to a node and what it leads to, up to `depth` edges away on each side."""
        part = Graph()
        part.nodes[start] = self.nodes[start]
        for near, far in ways:
            leaving: dict[str, list[Edge]] = {}
            for edge in self.edges:
                leaving.setdefault(edge[near], []).append(edge)
            steps, queue = {start: 0}, [start]
            for name in queue:
                for edge in leaving.get(name, ()) if steps[name] < depth else ():
                    part.edges[edge] = self.edges[edge]
                    if edge[far] not in steps:
                        steps[edge[far]] = steps[name] + 1
                        part.nodes[edge[far]] = self.nodes[edge[far]]
                        queue.append(edge[far])
        return part

    def data(self) -> dict[str, Any]:
        return {
            "version": 1,
            "nodes": [{"id": name, **self.nodes[name]} for name in sorted(self.nodes)],
            "edges": [
                {"from": origin, "type": relation, "to": target, "source": source}
                for (origin, relation, target), source in sorted(self.edges.items())
            ],
        }


def module_of(name: str) -> str:
    """The module that holds a file or another module."""
    return name[: name.rfind("/", 0, -1) + 1] or ROOT
