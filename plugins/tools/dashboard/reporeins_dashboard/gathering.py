"""Every section of the dashboard, as JSON data."""

import os
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, get_args

from reporeins.api import Fidelity, Harness, Refusal, cli, health
from reporeins.api.compilation import Compilation
from reporeins.api.config import CONFIG_PATH
from reporeins.api.cost import always_loaded
from reporeins.api.items import Agent
from reporeins_dashboard import github, graph
from reporeins_dashboard.runtime import sections
from reporeins_dashboard.runtime.sections import Data
from reporeins_runtime.workspace import Workspace


def gather(root: Path, tasks: bool | None) -> Data:
    """With `tasks` None, GitHub is asked only where config names a repository."""
    if not (root / CONFIG_PATH).exists():
        raise Refusal("is missing", CONFIG_PATH, remedy="Run `reporeins init`.")
    workspace, report = Workspace(str(root)), health.examine(root)
    local = {name: cache(source) for name, source in sections.sources(workspace).items()}
    # Doctor stops at a lock that pins other versions, where `load` goes on.
    compilation = cache(lambda: report.compilation or cli.load(root))

    def reported(topic: str) -> Callable[[], Any]:
        def read() -> Any:
            offers = cli.reports(root)
            if topic not in offers:
                raise sections.absent("evals")
            return offers[topic]()

        return read

    def issues() -> Data:
        board = sections.collect({"backlog": local["backlog"]})["backlog"]
        return github.issues(root, board["github"] if board else "", tasks)

    data = sections.collect(
        {
            "harnesses": lambda: [
                _harness(compilation(), h) for h in compilation().build.harnesses
            ],
            "roster": lambda: _roster(compilation()),
            "backlog": local["backlog"],
            "github": issues,
            "guards": local["guards"],
            "memory": local["memory"],
            "health": lambda: _health(report),
            "audit": reported("audit"),
            "evals": reported("evals"),
            "graph": lambda: graph.outline(sections.offered(workspace, "graph", "graph")),
            "limits": local["limits"],
        }
    )
    # The page gets shared, and where the checkout lies is nobody else's business.
    for section, why in data["unavailable"].items():
        data["unavailable"][section] = why.replace(f"{root}{os.sep}", "")
    name = compilation().build.config.name if data["harnesses"] is not None else ""
    return {"name": name or root.name, **data}


def _harness(compilation: Compilation, harness: Harness) -> Data:
    deliveries = compilation.deliveries[harness.id]
    counts = Counter(delivery.fidelity for delivery in deliveries)
    groups: dict[tuple[str, str], list[str]] = {}
    for delivery in sorted(deliveries, key=lambda d: -get_args(Fidelity).index(d.fidelity)):
        groups.setdefault((delivery.fidelity, delivery.note), []).append(delivery.item)
    return {
        "id": harness.id,
        "title": harness.title,
        "tokens": always_loaded(compilation, harness.id),
        "counts": {fidelity: counts[fidelity] for fidelity in get_args(Fidelity)},
        "deliveries": [
            {"fidelity": fidelity, "note": note, "items": items}
            for (fidelity, note), items in groups.items()
        ],
    }


def _roster(compilation: Compilation) -> list[Data]:
    build = compilation.build
    return [
        {
            "name": agent.name,
            "description": agent.description,
            "tier": agent.tier,
            "read_only": agent.read_only,
            "steps": agent.steps,
            "models": {h.id: m for h in build.harnesses if (m := build.model(agent, h.id))},
        }
        for agent in build.source.of(Agent)
    ]


def _health(report: health.Report) -> Data:
    keys = ("code", "severity", "message", "file", "line", "remedy")
    faults = (finding for finding in report.findings if finding.severity != "info")
    return {"score": report.score, "findings": [{k: getattr(f, k) for k in keys} for f in faults]}
