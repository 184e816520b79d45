"""Ghost nodes and dangling anchors."""

from __future__ import annotations

import os

from reporeins_runtime.errors import Refusal
from reporeins_runtime.store import read_text

from . import codemap, links, snapshot
from .derive import derive
from .model import COMMAND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from reporeins_runtime.workspace import Workspace


def problems(workspace: Workspace, last_build: bool) -> list[Refusal]:
    """Without `last_build`, the answer follows from committed files alone."""
    graph = derive(workspace)
    places = {}
    if last_build:
        for fact in (snapshot.load(workspace) or {"nodes": []})["nodes"]:
            places[fact.partition(" ")[2]] = (snapshot.PATH, 0)
    for name, line in codemap.named(read_text(workspace.path(codemap.PATH)) or ""):
        places[name] = (codemap.PATH, line)
    return graph.problems + [
        Refusal(f"ghost node '{name}': it no longer exists", *place, f"Run `{COMMAND} build`.")
        for name, place in places.items()
        if name not in graph.nodes
    ]


def gate(workspace: Workspace) -> list[dict[str, Any]]:
    built = "<!-- graph " in (read_text(workspace.path(codemap.PATH)) or "")
    if not built and not os.path.isdir(workspace.path(links.FOLDER)):
        return []
    return [problem.as_data() for problem in problems(workspace, last_build=False)]


def offered(workspace: Workspace) -> dict[str, Callable[[Workspace], list[dict[str, Any]]]]:
    """The topic `gates`."""
    return {"graph": gate}
