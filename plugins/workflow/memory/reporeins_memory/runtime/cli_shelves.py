"""The verbs for examples, the wiki, handoffs and the map of MCP tools."""

from __future__ import annotations

from . import shelves
from .search import ranked
from .verbs import Verbs, body, text_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from .storage import Memory
    from .verbs import Answer

SUMMARIES = {
    "example": "Worked examples and anti-examples.",
    "wiki": "Troubleshooting pages: symptom, cause and fix.",
    "handoff": "What one session leaves for the next.",
    "tool": "What each MCP server and tool is for.",
}
MATCHES = {"example": 2, "wiki": 2, "handoff": 2, "tool": 5}


def define(verbs: Verbs) -> None:
    writers: dict[str, ArgumentParser] = {}
    for shelf, summary in SUMMARIES.items():
        group = verbs.group(shelf, summary)
        group.parser.set_defaults(shelf=shelf)
        if shelf == "tool":
            writer = group.add("set", "Record a purpose.", map_tool, writes=True)
        else:
            writer = group.add("add", "Record one.", add, writes=True)
            writer.add_argument("title")
            text_options(writer, "its text, in Markdown", required=True)
            verb = group.add("show", "Print one.", show)
            verb.add_argument("id", nargs="?" if shelf == "handoff" else None)
        writer.add_argument("--tag", action="append", default=[], help="repeat for several")
        writers[shelf] = writer
        group.add("list", "Print the index.", index)
        verb = group.add("find", f"Print the best matches, at most {MATCHES[shelf]}.", find)
        verb.add_argument("words", nargs="+", help="the task, error or intent")
    writers["example"].add_argument("--source", required=True, help="a file, commit or review")
    writers["example"].add_argument(
        "--anti",
        dest="kind",
        action="store_const",
        const="anti-example",
        default="example",
        help="it shows what to avoid",
    )
    writers["handoff"].add_argument("--task", default="", help="the backlog task that it is about")
    writers["handoff"].add_argument("--session", default="", help="the session that it ends")
    writers["tool"].add_argument("title", metavar="SERVER[/TOOL]")
    writers["tool"].add_argument("--purpose", required=True, help="what this project uses it for")
    writers["tool"].add_argument("--confirmed", action="store_true", help="the user said so")


def add(args: Namespace, memory: Memory) -> Answer:
    details = {key: getattr(args, key) for key in shelves.DETAILS.get(args.shelf, ())}
    card = shelves.add(memory, args.shelf, args.title, body(args), args.tag, **details)
    return card, f"Saved as {card['file']}."


def map_tool(args: Namespace, memory: Memory) -> Answer:
    card = shelves.map_tool(memory, args.title, args.purpose, args.tag, args.confirmed)
    return card, shelves.line(card)


def show(args: Namespace, memory: Memory) -> Answer:
    if args.id is None:
        newest = next(iter(shelves.cards(memory, args.shelf)), None)
        return newest, shelves.page(newest) if newest else "There is no handoff."
    card = shelves.find(memory, args.shelf, args.id)
    return card, shelves.page(card)


def index(args: Namespace, memory: Memory) -> Answer:
    cards = shelves.cards(memory, args.shelf)
    return cards, "\n".join(map(shelves.line, cards)) or "None yet."


def find(args: Namespace, memory: Memory) -> Answer:
    cards = ranked(" ".join(args.words), shelves.cards(memory, args.shelf), MATCHES[args.shelf])
    gap = "\n" if args.shelf == "tool" else "\n\n"
    return cards, gap.join(map(shelves.page, cards)) or "Nothing matches."
