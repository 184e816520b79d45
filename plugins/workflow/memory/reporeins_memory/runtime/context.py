"""The few lines that a session starts with."""

from __future__ import annotations

from . import friction, instincts, profile
from .documents import TABLE, Document, entries
from .storage import COMMAND, SHARED, Memory, clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_INSTINCTS = 6
HEADING = f"Project memory (`{COMMAND}`):"


def current_tasks(memory: Memory) -> list[dict[str, Any]]:
    workspace = memory.workspace
    return [task for offer in workspace.offered("current_tasks") for task in offer(workspace)]


def due(memory: Memory, texts: dict[str, str], known: list[instincts.Instinct]) -> list[str]:
    """The upkeep that is waiting, each as the arguments that start it and the reason."""
    found = [
        f"`compress {name}` (over budget)"
        for name, text in texts.items()
        if text and name != "codemap" and Document(memory, name).excess(text)
    ]
    if count := len(friction.recurring(memory)):
        found.append(f"`friction` ({count} recurring, to learn from)")
    if instincts.clusters(known):
        found.append("`instinct clusters` (ready to become a skill)")
    return found


def session_text(memory: Memory) -> str:
    """Whole lines within the budget, and nothing at all while there is nothing to say."""
    texts = {name: Document(memory, name).peek() for name in TABLE}
    known, card = instincts.every(memory), profile.card(memory)
    active = [instinct for instinct in known if instinct["state"] == "active"][:MAX_INSTINCTS]
    focus, upkeep = " ".join(entries(texts["short"], "Focus")), due(memory, texts, known)
    tasks = [f"Task in progress: {t['id']} {t['title']}" for t in current_tasks(memory)[:2]]
    kept = [name for name in TABLE if texts[name] and Document(memory, name).is_ours(texts[name])]
    kept = [name for name in kept if name != "profile"]
    shelves = [
        hint
        for folder, hint in (
            ("handoffs", "`handoff show`"),
            ("wiki", "`wiki find ERROR`"),
            ("examples", "`example find TASK`"),
            ("tools", "`tool find INTENT`"),
        )
        if memory.folder(f"{SHARED}/{folder}").names()
    ]
    more = [f"`show DOC` ({', '.join(kept)})"] * bool(kept) + shelves
    lines = [  # each with its rank, for when not all fit
        (0, focus and clip(f"Focus: {focus}", 240)),
        *((0, clip(task, 140)) for task in tasks),
        *((1, clip(line, 160)) for line in profile.mode_lines(card["modes"])),
        *((3, clip(f"Instinct {i['id']}: {i['text']}", 230)) for i in active),
        *((4, clip(f"The user prefers: {text}", 160)) for text in card["preferences"]),
        (2, more and f"Read on need: {', '.join(more)}"),
        (2, upkeep and clip(f"Due: {', '.join(upkeep)}", 200)),
        (0, memory.damaged and clip(f"Damaged, see `status`: {', '.join(memory.damaged)}", 140)),
    ]
    room, chosen = memory.budgets["session"] * 4 - len(HEADING), set()
    for index, (_, line) in sorted(enumerate(lines), key=lambda pair: pair[1][0]):
        if line and (size := len(str(line).encode()) + 1) <= room:
            room -= size
            chosen.add(index)
    return (
        "\n".join([HEADING, *(str(lines[index][1]) for index in sorted(chosen))]) if chosen else ""
    )
