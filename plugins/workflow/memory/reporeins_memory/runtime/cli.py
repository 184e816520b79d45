"""The `memory` command: its verbs on documents and the journal."""

from __future__ import annotations

from reporeins_runtime.errors import Refusal
from reporeins_runtime.tokens import count_tokens

from . import cli_learning, cli_shelves, compression, context, journal, proposals, status
from .documents import TABLE, Document, entries, with_entry
from .storage import COMMAND, Memory, sentence
from .verbs import Verbs, body, text_options, waiting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from .verbs import Answer


def define(parser: ArgumentParser) -> None:
    verbs = Verbs(parser)

    def document(verb: ArgumentParser, *more: str, nargs: str | None = None) -> ArgumentParser:
        names = [*TABLE, *more]
        verb.add_argument(
            "name", choices=names, type=str.lower, nargs=nargs, metavar="DOC", help=", ".join(names)
        )
        return verb

    verbs.add("status", "Sizes against budgets, and what is due.", show_status)
    verbs.add("context", "Print what a session starts with.", show_context)
    document(verbs.add("show", "Print a document.", show), "medium")
    verb = document(verbs.add("add", "Add one line to a document.", add, writes=True))
    verb.add_argument("entry", metavar="TEXT")
    verb.add_argument("--section", default="", help="such as constraints; by default the last")
    document(
        verbs.add("seed", "Create a document with its headings, to fill in.", seed, writes=True)
    )
    verb = verbs.add("focus", "Set, clear or print what the work is about now.", focus, writes=True)
    verb.add_argument("entry", nargs="?", metavar="TEXT", help="empty text clears it")
    verb = verbs.add("note", "Write a line in the journal.", note, writes=True, locks=False)
    verb.add_argument("entry", metavar="TEXT")
    verb.add_argument("--friction", action="store_true", help="it is a correction or an obstacle")
    verb = verbs.add("journal", "List recent edits, notes and guard verdicts.", show_journal)
    verb.add_argument("--last", type=int, default=30, metavar="N", help="30 unless given")
    verb = verbs.add("compress", "Archive, then shorten.", compress, writes=True)
    text_options(document(verb, nargs="?"), "your shorter version of the whole document")
    cli_learning.define(verbs)
    cli_shelves.define(verbs)


def show_status(args: Namespace, memory: Memory) -> Answer:
    state = status.report(memory)
    return state, status.summary(state)


def show_context(args: Namespace, memory: Memory) -> Answer:
    text = context.session_text(memory)
    return {"text": text, "tokens": count_tokens(text), "budget": memory.budgets["session"]}, text


def show(args: Namespace, memory: Memory) -> Answer:
    if args.name == "medium":
        workspace = memory.workspace
        tasks = [task for offer in workspace.offered("tasks") for task in offer(workspace)]
        lines = [
            f"{t['id']}  {t['priority']} {t['state']}  {t['title']}" for t in tasks if not t["done"]
        ]
        text = "\n".join(lines)
        return {"name": args.name, "text": text}, text or "The backlog has no open task."
    document = Document(memory, args.name)
    text = document.read() or ""
    if args.name == "short":
        room, recent = (document.budget - count_tokens(text)) * 4 - len("\n## Journal\n\n"), []
        for entry in reversed(journal.entries(memory)[-30:]):
            recent.append(f"- {journal.line(entry)}\n")
            if (room := room - len(recent[-1].encode())) < 0:
                recent.pop()
                break
        text += "".join(["\n## Journal\n\n", *reversed(recent)]) if recent else ""
    return _facts(document, text) | {"text": text}, text or f"Nothing is in {args.name} yet."


def _facts(document: Document, text: str) -> dict[str, object]:
    return {
        "name": document.name,
        "file": document.path,
        "tokens": count_tokens(text),
        "budget": document.budget,
    }


def _write(document: Document, text: str, done: str) -> Answer:
    """What goes over the budget is still written, so that nothing is lost to a full document."""
    document.memory.write(document.path, text)
    excess = document.excess(text)
    return _facts(document, text), f"{done}\n{excess or ''}"


def add(args: Namespace, memory: Memory) -> Answer:
    document, entry = Document(memory, args.name), sentence(args.entry, "text")
    text = document.editable()
    section = document.section(args.section and sentence(args.section, "section"), text)
    if args.name == "profile":
        return waiting(proposals.propose(memory, "entry", section, entry))
    return _write(
        document, with_entry(text, section, entry), f"Added to {section} in {document.path}."
    )


def seed(args: Namespace, memory: Memory) -> Answer:
    document = Document(memory, args.name)
    if (text := document.editable()) == document.read():
        return _facts(document, text), f"{document.path} exists already."
    return _write(
        document, text, f"Created {document.path}. Its budget is {document.budget:,} tokens."
    )


def focus(args: Namespace, memory: Memory) -> Answer:
    document = Document(memory, "short")
    text = document.editable()
    old = " ".join(entries(text, "Focus"))
    if args.entry is None:
        return {"focus": old}, old or "There is no focus."
    new = args.entry.strip() and sentence(args.entry, "focus")
    if len(old.encode()) > journal.MAX_LINE // 2:
        memory.archive(document.path, "short")
    if old:
        journal.append(memory, "note", [f"Left the focus: {old}"])
    if old or new:
        memory.write(document.path, with_entry(text, "Focus", new, replacing=""))
    return {"focus": new}, f"Focus: {new}" if new else "There is no focus."


def note(args: Namespace, memory: Memory) -> Answer:
    kind, text = "friction" if args.friction else "note", sentence(args.entry, "note")
    if len(text.encode()) > journal.MAX_LINE:
        remedy = f"Put longer text in `{COMMAND} handoff add` or `wiki add`."
        raise Refusal(f"the note has over {journal.MAX_LINE:,} bytes", remedy=remedy)
    journal.append(memory, kind, [text])
    return {"kind": kind, "text": text}, "Noted."


def show_journal(args: Namespace, memory: Memory) -> Answer:
    recent = journal.entries(memory)[-args.last :] if args.last > 0 else []
    text = "\n".join(map(journal.line, recent)) or "The journal is empty."
    return [dict(zip(journal.FIELDS, entry)) for entry in recent], text


def compress(args: Namespace, memory: Memory) -> Answer:
    if args.text is None:
        steps = compression.tidy(memory, args.name)
    elif not args.name:
        raise Refusal("a shorter version needs the name of its document")
    else:
        document = Document(memory, args.name)
        text = compression.accepted(document, body(args))
        if args.name == "profile":
            return waiting(proposals.propose(memory, "profile", "", text))
        steps = [compression.replace(document, text)]
    return steps, "\n".join(map(compression.line, steps)) or "There is nothing to compress."
