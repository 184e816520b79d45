"""The state of memory, for `memory status`, `doctor` and the `memory` gate."""

from __future__ import annotations

from reporeins_runtime.errors import Refusal
from reporeins_runtime.tokens import count_tokens

from . import context, friction, instincts, journal, profile, proposals, shelves
from .documents import TABLE, Document, entries
from .storage import LOCAL, Memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from reporeins_runtime.workspace import Workspace


def report(memory: Memory) -> dict[str, Any]:
    texts = {name: Document(memory, name).peek() for name in TABLE}
    known = instincts.every(memory)
    documents = [
        {
            "name": document.name,
            "file": document.path,
            "exists": bool(texts[document.name]) or document.path in memory.damaged,
            "local": document.path.startswith(LOCAL),
            "tokens": count_tokens(texts[document.name]),
            "budget": document.budget,
            "over": document.excess(texts[document.name]) is not None,
        }
        for document in (Document(memory, name) for name in TABLE)
    ]
    return {
        "version": 1,
        "focus": " ".join(entries(texts["short"], "Focus")),
        "tasks": [
            {key: t[key] for key in ("id", "title", "state")} for t in context.current_tasks(memory)
        ],
        "documents": documents,
        "journal": {"tokens": -(-journal.size(memory) // 4), "budget": memory.budgets["journal"]},
        "session": {
            "tokens": count_tokens(context.session_text(memory)),
            "budget": memory.budgets["session"],
        },
        "instincts": known,
        "friction": friction.recurring(memory),
        "profile": profile.card(memory),
        "records": {shelf: len(shelves.cards(memory, shelf)) for shelf in shelves.FOLDERS},
        "unmapped_servers": shelves.unmapped(memory),
        "pending": [proposals.view(record) for record in proposals.pending(memory)],
        "due": context.due(memory, texts, known),
        "damaged": [problem.as_data() for problem in memory.damaged.values()],
    }


def offered(workspace: Workspace) -> dict[str, Any]:
    """The topic `memory`."""
    return report(Memory(workspace))


def summary(state: dict[str, Any]) -> str:
    lines = [f"Focus: {state['focus']}"] if state["focus"] else []
    lines += [f"Task in progress: {task['id']} {task['title']}" for task in state["tasks"]]
    sizes = [document for document in state["documents"] if document["tokens"]]
    if state["journal"]["tokens"]:
        sizes.append({"name": "journal", "file": journal.PATH, **state["journal"]})
    lines += [
        f"{d['name']:<11}{d['tokens']:>6,} of {d['budget']:,} tokens  {d['file']}" for d in sizes
    ]
    states = [instinct["state"] for instinct in state["instincts"]]
    if states:
        lines.append(
            "Instincts: " + ", ".join(f"{states.count(s)} {s}" for s in sorted(set(states)))
        )
    if counts := [f"{shelf} {count}" for shelf, count in state["records"].items() if count]:
        lines.append(f"Records: {', '.join(counts)}")
    lines = lines or ["Memory is empty. Start with `memory focus TEXT` or `memory add long TEXT`."]
    if state["unmapped_servers"]:
        servers = ", ".join(state["unmapped_servers"])
        lines.append(f"MCP servers without a confirmed purpose (`memory tool set`): {servers}")
    if state["pending"]:
        lines.append(f"Waiting for a human (`memory approve`): {len(state['pending'])}")
    return "\n".join([*lines, *(f"Due: {step}" for step in state["due"])])


def problems(memory: Memory) -> list[Refusal]:
    """Every document that is over its budget, and every file that is damaged."""
    documents = [Document(memory, name) for name in TABLE]
    found = [problem for document in documents if (problem := document.excess(document.peek()))]
    instincts.every(memory)
    profile.card(memory)
    proposals.pending(memory)
    for folder in shelves.FOLDERS.values():
        memory.records(folder)
    return [*memory.damaged.values(), *found]


def gates(workspace: Workspace) -> dict[str, Callable[[Workspace], list[dict[str, Any]]]]:
    """The topic `gates`. What is local is nobody else's concern."""
    return {
        "memory": lambda workspace: [
            found.as_data()
            for found in problems(Memory(workspace))
            if not found.file.startswith(LOCAL)
        ]
    }
