"""The graph at the scale of a page: its weightiest modules, with the rest folded into them."""

from __future__ import annotations

from collections import Counter, defaultdict

from .model import ROOT, Graph, module_of

LESSER = frozenset({"test", "tests", "__tests__", "spec", "fixtures", "testdata", "examples"})
LESSER |= {"docs", "vendor", "third_party"}
"""Folders that are often large and seldom where a change starts."""


class Outline:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.users: Counter[str] = Counter()
        self.flows: Counter[tuple[str, str, str]] = Counter()
        """Edges between modules and anchors, by how many files' edges each stands for."""
        for (origin, relation, target), source in graph.edges.items():
            if source != "import" or origin[-1] != "/":
                self.users[target] += 1
                self.flows[self._holder(origin), relation, self._holder(target)] += 1
        self.files: dict[str, list[str]] = defaultdict(list)
        """By module, the most used first."""
        for path in sorted(graph.of_type("file"), key=lambda p: (-self.users[p], _hidden(p), p)):
            self.files[graph.nodes[path]["module"]].append(path)
        self.ranked = self._rank()

    def _holder(self, name: str) -> str:
        return module_of(name) if self.graph.nodes[name]["type"] == "file" else name

    def _rank(self) -> list[str]:
        weights: dict[str, float] = defaultdict(float)
        largest: dict[str, float] = defaultdict(float)
        modules = [m for m in self.graph.of_type("module") if not m.startswith(".reporeins/")]
        for module in sorted(set(modules) - {ROOT}, key=len, reverse=True):
            weights[module] += sum(1 + min(self.users[path], 5) for path in self.files[module])
            weights[module_of(module)] += weights[module]
            largest[module_of(module)] = max(largest[module_of(module)], weights[module])

        def order(module: str) -> tuple[int, float, str]:
            """The root, the top folders, then by the weight that is not in one child alone."""
            lesser = _hidden(module) or not LESSER.isdisjoint(module.split("/"))
            weight = (weights[module] - largest[module]) / (10 if lesser else 1)
            top = module_of(module) == ROOT and not _hidden(module)
            return 0 if module == ROOT else 1 if top else 2, -weight, module

        return sorted((m for m in modules if weights[m] > largest[m] or m == ROOT), key=order)

    def folded(self, count: int) -> tuple[list[str], list[tuple[str, str, str]]]:
        """The first `count` modules, and the edges among them and anchors, the heaviest first."""
        shown = set(self.ranked[:count])
        homes: dict[str, str] = {}

        def home(name: str) -> str:
            if name not in homes:
                found = name
                while found[-1] == "/" and found not in shown and found != ROOT:
                    found = module_of(found)
                homes[name] = "" if found == ROOT and (name != ROOT or not shown) else found
            return homes[name]

        flows: Counter[tuple[str, str, str]] = Counter()
        for (origin, relation, target), weight in self.flows.items():
            start, end = home(origin), home(target)
            if start and end and start != end:
                flows[start, relation, end] += weight
        return sorted(shown), sorted(flows, key=lambda edge: (-flows[edge], edge))


def _hidden(path: str) -> bool:
    return "/." in "/" + path.removeprefix("./")
