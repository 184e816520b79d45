"""Records that are looked up on need: examples, wiki pages, handoffs and MCP tools."""

from __future__ import annotations

from reporeins_runtime.errors import Refusal
from reporeins_runtime.markdown import slug
from reporeins_runtime.records import new_id
from reporeins_runtime.tokens import count_tokens

from .storage import COMMAND, SHARED, Memory, sentence, sortable_now, stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.records import Record

    Card = dict[str, Any]

FOLDERS = {
    "example": f"{SHARED}/examples",
    "wiki": f"{SHARED}/wiki",
    "handoff": f"{SHARED}/handoffs",
    "tool": f"{SHARED}/tools",
}
DETAILS = {"example": ("kind", "source"), "handoff": ("task", "session"), "tool": ("purpose",)}


def card(shelf: str, record: Record) -> Card:
    found: Card = {"id": record.id, "title": record.text("title", record.id)}
    found |= {key: record.text(key) for key in ("created", *DETAILS.get(shelf, ()))}
    if shelf == "tool":
        found["confirmed"] = record.text("confirmed").lower() in ("true", "yes")
    return found | {
        "tags": record.items("tags", commas=True),
        "body": record.body,
        "file": record.path,
    }


def cards(memory: Memory, shelf: str) -> list[Card]:
    """Handoffs from the newest, and the others by title."""
    found = [card(shelf, record) for record in memory.records(FOLDERS[shelf])]
    if shelf == "handoff":
        return sorted(found, key=lambda card: (card["created"], card["id"]), reverse=True)
    return sorted(found, key=lambda card: card["title"].casefold())


def find(memory: Memory, shelf: str, name: str) -> Card:
    record = memory.folder(FOLDERS[shelf]).get(name)
    if record is None:
        raise Refusal(f"there is no {shelf} '{name}'", remedy=f"See `{COMMAND} {shelf} list`.")
    return card(shelf, record)


def add(memory: Memory, shelf: str, title: str, body: str, tags: list[str], **details: str) -> Card:
    """A new record. Its name has a random end, so that two branches never write the same file."""
    title, size, budget = sentence(title, "title"), count_tokens(body), memory.budgets[shelf]
    if not body.strip():
        raise Refusal(f"the {shelf} has no text", remedy="Give --text TEXT, or --from FILE.")
    if size > budget:
        raise Refusal(f"the {shelf} has {size:,} tokens of {budget:,}", remedy="Shorten it.")
    body = body.strip("\n") + "\n"
    given = {
        key: sentence(value, key) for key, value in details.items() if value or key == "source"
    }
    for other in cards(memory, shelf) if shelf != "handoff" else ():
        if (other["title"], other["body"]) == (title, body):
            return other
    start = sortable_now() if shelf == "handoff" else slug(title)
    record = memory.folder(FOLDERS[shelf]).new(name=new_id(f"{start or shelf}-"))
    record.set(title=title, created=stamp(), tags=_tags(tags), **given)
    record.body = body
    memory.save(record)
    return card(shelf, record)


def map_tool(memory: Memory, name: str, purpose: str, tags: list[str], confirmed: bool) -> Card:
    """Say what a server, or `server/tool`, is for. A new purpose has to be confirmed anew."""
    name, purpose = sentence(name, "name"), sentence(purpose, "purpose")
    file = ".".join(filter(None, map(slug, name.split("/", 1))))
    if not file:
        raise Refusal(f"'{name}' is no name for a tool", remedy="Write SERVER or SERVER/TOOL.")
    folder = memory.folder(FOLDERS["tool"])
    record = folder.get(file) or folder.new(name=file)
    before = card("tool", record)
    confirmed = confirmed or (before["confirmed"] and before["purpose"] == purpose)
    record.set(title=name, purpose=purpose, tags=_tags(tags) or before["tags"])
    record.set(confirmed="yes" if confirmed else None)
    memory.save(record)
    return card("tool", record)


def unmapped(memory: Memory) -> list[str]:
    """The project's MCP servers of which nothing has a confirmed purpose."""
    known = {tool["id"].partition(".")[0] for tool in cards(memory, "tool") if tool["confirmed"]}
    servers = memory.workspace.settings("reporeins_memory").get("servers", ())
    return [server for server in servers if slug(server) not in known]


def _tags(typed: list[str]) -> list[str]:
    tags = (
        sentence(tag, "tag").lower() for text in typed for tag in text.split(",") if tag.strip()
    )
    return list(dict.fromkeys(tags))


def line(card: Card) -> str:
    tags = f" [{', '.join(card['tags'])}]" if card["tags"] else ""
    if "purpose" in card:
        doubt = "" if card["confirmed"] else " (unconfirmed)"
        return f"{card['title']}: {card['purpose']}{tags}{doubt}"
    warning = "AVOID: " if card.get("kind") == "anti-example" else ""
    return f"{card['id']}  {warning}{card['title']}{tags}"


def page(card: Card) -> str:
    facts = [f"{key.capitalize()}: {card[key]}" for key in ("source", "task") if card.get(key)]
    return "\n".join([line(card), *facts, card["body"].rstrip()]).rstrip()
