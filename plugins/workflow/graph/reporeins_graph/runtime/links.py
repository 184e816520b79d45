"""Edges added by hand. Each has a file of its own, so that branches merge cleanly."""

from __future__ import annotations

import hashlib
import os

from reporeins_runtime.errors import Refusal, did_you_mean
from reporeins_runtime.records import Folder, new_id

from .anchors import anchors_in
from .model import RELATIONS, ROOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.records import Record
    from reporeins_runtime.workspace import Workspace

    from .model import Edge, Graph

FOLDER = ".reporeins/memory/edges"


def node_named(graph: Graph, name: str) -> str:
    """The id that a typed name stands for, or nothing."""
    path = name.replace("\\", "/").removeprefix("./")
    family, _, rest = name.partition("-")
    anchors = [anchor for anchor, _ in anchors_in(f"{family.upper()}-{rest.lower()}")]
    forms = (name, path, ROOT if path == "." else f"{path}/", *anchors, f"FEAT-{name.lower()}")
    return next((form for form in forms if form in graph.nodes), "")


def merge(graph: Graph, workspace: Workspace) -> None:
    records, damaged = Folder(workspace, FOLDER).all()
    graph.problems += damaged
    for record in records:
        try:
            graph.link(*_resolved(graph, record), record.path)
        except Refusal as problem:
            graph.problems.append(problem)


def add(workspace: Workspace, edge: Edge, why: str) -> None:
    from reporeins_runtime.secrets import mask

    folder, why = Folder(workspace, FOLDER), mask(why)
    name = new_id("E-", hashlib.sha256(ascii(edge).encode()).digest())
    with folder.lock():
        record = folder.get(name) or folder.new(name=name)
        record.set(**dict(zip(("from", "type", "to"), edge)), why=why or record.text("why"))
        record.save()


def remove(workspace: Workspace, edge: Edge, dry_run: bool) -> None:
    records = [record for record in Folder(workspace, FOLDER).all()[0] if _typed(record) == edge]
    if not records:
        raise Refusal(f"no edge '{' '.join(edge)}' was added by hand", FOLDER)
    for record in () if dry_run else records:
        os.remove(workspace.path(record.path))


def _typed(record: Record) -> Edge:
    return record.text("from"), record.text("type").lower(), record.text("to")


def _resolved(graph: Graph, record: Record) -> Edge:
    origin, relation, target = _typed(record)
    if relation not in RELATIONS:
        remedy = did_you_mean(relation, list(RELATIONS))
        raise record.refuse("type", f"has the type '{relation}'", remedy)
    for key in ("from", "to"):
        if not node_named(graph, record.text(key)):
            cause = f"ghost node '{record.text(key)}': it does not exist"
            raise record.refuse(key, cause, "Correct this line, or delete the file.")
    return node_named(graph, origin), relation, node_named(graph, target)
