"""The graph, cut down to what one picture can show."""

from collections import Counter

from reporeins_dashboard.runtime.sections import Data

MOST_NODES = 14


def outline(graph: Data) -> Data:
    """Its counts and best-connected nodes. Among many, a module stands for its files."""
    nodes = {node["id"]: node for node in graph["nodes"]}
    edges = [
        (edge["from"], edge["type"], edge["to"])
        for edge in graph["edges"]
        if edge["from"] in nodes
        and edge["to"] in nodes
        # An import between modules only repeats one between their files.
        and not (edge["source"] == "import" and nodes[edge["from"]]["type"] == "module")
    ]
    if len(_degrees(edges)) > MOST_NODES:
        home = {name: n["module"] if n["type"] == "file" else name for name, n in nodes.items()}
        merged = [(home[a], kind, home[b]) for a, kind, b in edges if home[a] != home[b]]
        edges = merged or edges
    degrees = _degrees(edges)
    shown = {name for name, _ in degrees.most_common(MOST_NODES)}
    links = Counter(edge for edge in edges if edge[0] in shown and edge[2] in shown)
    needed = Counter(target for _, _, target in links)
    needed.subtract(origin for origin, _, _ in links)
    return {
        "counts": dict(Counter(node["type"] for node in nodes.values()).most_common()),
        "edges": len(graph["edges"]),
        "nodes": [
            {"id": name, "type": nodes[name]["type"], "title": nodes[name].get("title", "")}
            for name in sorted(shown, key=lambda name: (needed[name], name))
        ],
        "links": [
            {"from": origin, "type": kind, "to": target, "count": count}
            for (origin, kind, target), count in links.items()
        ],
        "left_out": len(degrees) - len(shown),
    }


def _degrees(edges: list[tuple[str, str, str]]) -> Counter[str]:
    return Counter(name for origin, _, target in edges for name in (origin, target))
