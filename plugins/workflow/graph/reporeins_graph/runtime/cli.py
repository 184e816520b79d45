"""The `graph` command."""

from __future__ import annotations

import os

from reporeins_runtime.commands import action, print_json
from reporeins_runtime.errors import Refusal
from reporeins_runtime.human import visible
from reporeins_runtime.store import Lock, read_text, write_text
from reporeins_runtime.tokens import count_tokens

from . import checks, codemap, links, mermaid, snapshot
from .derive import derive
from .model import COMMAND, FORWARD, RELATIONS
from .outline import Outline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from typing import Any

    from reporeins_runtime.workspace import Workspace

    from .model import Edge, Graph

LINES = 60


def define(parser: ArgumentParser) -> None:
    verbs = parser.add_subparsers(metavar="VERB")

    def verb(run: Any, summary: str, writes: bool = False) -> ArgumentParser:
        subparser = verbs.add_parser(run.__name__, help=summary, description=summary)
        return action(subparser, run, writes=writes, reports=True)

    verb(build, "Write the codemap and a Mermaid chart, and show what changed.", writes=True)
    walk = verb(show, "Show what leads to a node and what it leads to.")
    walk.add_argument("anchor", nargs="?", help="ADR-012, a task, a file or a folder; or all")
    walk.add_argument("--depth", type=int, default=1, metavar="N", help="edges to follow (1)")
    walk.add_argument("--mermaid", action="store_true", help="as a flowchart")
    verb(check, "Find ghost nodes and dangling anchors.")
    adding = verb(link, "Add an edge by hand.", writes=True)
    adding.add_argument("--why", default="", metavar="TEXT", help="the reason for it")
    for subparser in (adding, verb(unlink, "Remove an edge that was added by hand.", writes=True)):
        subparser.add_argument("origin", metavar="FROM")
        subparser.add_argument("relation", choices=RELATIONS, type=str.lower)
        subparser.add_argument("target", metavar="TO")


def build(args: Namespace, workspace: Workspace) -> None:
    graph = derive(workspace)
    outline, now, last = Outline(graph), snapshot.facts(graph), snapshot.load(workspace)
    if args.dry_run:
        pages = _pages(workspace, outline)
    else:
        with Lock(workspace.local("locks", "graph")):
            pages = _pages(workspace, outline)
            for path, text in pages.items():
                write_text(os.path.realpath(workspace.path(path)), text)
            snapshot.save(workspace, now)
    added, removed = (
        [fact for key in now for fact in sorted(set(one[key]) - set(other[key]))]
        for one, other in ((now, last or now), (last or now, now))
    )
    counts = {key: len(now[key]) for key in now}
    if args.json:
        changes = {"added": added, "removed": removed, "written": list(pages)}
        return print_json({**counts, **changes, "unread": graph.unread})
    _print([f"- {fact}" for fact in removed] + [f"+ {fact}" for fact in added])
    _print([f"Not read (over 1 MB, or unreadable): {path}" for path in graph.unread], 5)
    for path, text in pages.items():
        print(
            f"{'Would write' if args.dry_run else 'Wrote'} {path} ({count_tokens(text):,} tokens)"
        )
    unchanged = ", as in the last build" if last and not added and not removed else ""
    print(f"{counts['nodes']:,} nodes and {counts['edges']:,} edges{unchanged}.")
    return print(f"Next: `{COMMAND} {'check' if graph.problems else 'show PATH'}`.")


def _pages(workspace: Workspace, outline: Outline) -> dict[str, str]:
    """The files that differ from what they should hold."""
    for path in (codemap.PATH, mermaid.PATH):
        if workspace.relative(os.path.realpath(workspace.path(path))) is None:
            raise Refusal("is behind a link that leaves the repository", path)
    old = {path: read_text(workspace.path(path)) for path in (codemap.PATH, mermaid.PATH)}
    if mermaid.HEADER not in (old[mermaid.PATH] or mermaid.HEADER):
        raise Refusal("was not written by `graph build`", mermaid.PATH, remedy="Rename it.")
    budget = workspace.settings("reporeins_graph")["budget"]
    new = {
        codemap.PATH: codemap.render(outline, old[codemap.PATH], budget),
        mermaid.PATH: mermaid.HEADER + mermaid.overview(outline),
    }
    return {path: text for path, text in new.items() if text != old[path]}


def show(args: Namespace, workspace: Workspace) -> None:
    graph = derive(workspace)
    start = _find(graph, workspace, args.anchor) if args.anchor else ""
    part = graph.around(start, args.depth) if start else graph
    if args.json:
        print_json(part.data())
    elif args.mermaid:
        chart = mermaid.chart(part, [start], list(part.edges)) if start else ""
        print(chart or mermaid.overview(Outline(graph)), end="")
    elif not start:
        modules, edges = Outline(graph).folded(mermaid.MODULES)
        _print([" ".join(edge) for edge in sorted(edges[:LINES])] or modules)
    else:
        about = [graph.nodes[start].get(key) for key in ("type", "state", "title", "file")]
        _print(["  ".join(filter(None, [start, *about]))])
        inside = [name for name, node in graph.nodes.items() if node.get("module") == start]
        _print([f"  holds {name}" for name in sorted(inside)])
        leaving = graph.around(start, args.depth, FORWARD).edges
        for side in (leaving, [edge for edge in part.edges if edge not in leaving]):
            _print([_sentence(graph, edge, start) for edge in sorted(side)])


def _sentence(graph: Graph, edge: Edge, start: str) -> str:
    titles = [graph.nodes[name].get("title") for name in edge[::2] if name != start]
    return f"  {' '.join(edge)}  ({'; '.join(filter(None, [*titles, graph.edges[edge]]))})"


def check(args: Namespace, workspace: Workspace) -> int:
    found = checks.problems(workspace, last_build=True)
    if args.json:
        print_json([problem.as_data() for problem in found])
    else:
        lines = [line for problem in found for line in str(problem).split("\n")]
        _print(lines or ["No ghost nodes and no dangling anchors."], 2 * LINES)
    return 1 if found else 0


def link(args: Namespace, workspace: Workspace) -> None:
    graph = derive(workspace)
    origin, target = (_find(graph, workspace, name) for name in (args.origin, args.target))
    if origin == target:
        raise Refusal("an edge needs two different nodes")
    if not args.dry_run:
        links.add(workspace, (origin, args.relation, target), args.why)
    _tell(args, "+", (origin, args.relation, target))


def unlink(args: Namespace, workspace: Workspace) -> None:
    graph = derive(workspace)
    origin, target = (_node(graph, workspace, name) or name for name in (args.origin, args.target))
    links.remove(workspace, (origin, args.relation, target), args.dry_run)
    _tell(args, "-", (origin, args.relation, target))


def _tell(args: Namespace, sign: str, edge: Edge) -> None:
    if args.json:
        print_json(dict(zip(("from", "type", "to"), edge)))
    else:
        _print([" ".join([sign, *edge]), *(["Dry run: nothing was written."] * args.dry_run)])


def _node(graph: Graph, workspace: Workspace, name: str) -> str:
    """A path counts from the current folder first, and then from the root."""
    here = workspace.relative(os.path.abspath(name)) if os.path.exists(name) else None
    return (here and links.node_named(graph, here)) or links.node_named(graph, name)


def _find(graph: Graph, workspace: Workspace, name: str) -> str:
    found = _node(graph, workspace, name)
    if found:
        return found
    near = [node for node in graph.nodes if name.lower() in node.lower()]
    if len(near) == 1 and near[0].startswith("T-"):
        return near[0]
    remedy = f"Did you mean: {', '.join(near[:5])}?" if near else "Name an anchor or a path."
    raise Refusal(f"the graph has no node '{name}'", remedy=remedy)


def _print(lines: list[str], limit: int = LINES) -> None:
    for line in lines[:limit]:
        print(visible(line))
    if len(lines) > limit:
        print(f"... and {len(lines) - limit:,} more lines; --json has them all.")
