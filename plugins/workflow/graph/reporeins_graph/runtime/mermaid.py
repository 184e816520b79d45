"""Graphs as Mermaid flowcharts."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .model import Edge, Graph
    from .outline import Outline

PATH = ".reporeins/memory/graph.mmd"
HEADER = "%% graph v1: `graph build` rewrites this file\n"
MODULES = 30
OVERVIEW_EDGES = 100
MAX_EDGES = 400
"""Mermaid refuses to draw more than 500."""
SHAPES = {"file": "[]", "module": "[[]]", "adr": "{{}}", "feature": "([])", "debt": "[//]"}


def overview(outline: Outline) -> str:
    modules, edges = outline.folded(MODULES)
    return chart(outline.graph, modules, edges[:OVERVIEW_EDGES])


def chart(graph: Graph, nodes: Iterable[str], edges: list[Edge]) -> str:
    """Ids follow from names, so a new node changes no other line."""
    from zlib import crc32

    drawn = sorted(edges[:MAX_EDGES])
    names = sorted({*nodes, *(edge[end] for edge in drawn for end in (0, 2))})
    ids = {name: f"n{crc32(ascii(name).encode()):08x}" for name in names}
    lines = ["flowchart LR"]
    for name in names:
        node = graph.nodes[name]
        shape, title = SHAPES[node["type"]], node.get("title", "")[:60]
        label = title if title.startswith(name) else f"{name} {title}".strip()
        label = "".join(c if c.isalnum() or c in " ./-_" else f"#{ord(c)};" for c in label)
        lines.append(f'  {ids[name]}{shape[: len(shape) // 2]}"{label}"{shape[len(shape) // 2 :]}')
    lines += [f"  {ids[origin]} -->|{relation}| {ids[to]}" for origin, relation, to in drawn]
    if len(edges) > MAX_EDGES:
        lines.append(f"  %% {len(edges) - MAX_EDGES} more edges are left out")
    return "\n".join(lines) + "\n"
