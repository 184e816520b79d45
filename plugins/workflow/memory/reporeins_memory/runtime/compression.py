"""Shortens memory, always after a copy has gone to the archive.

Code drops what is repeated, done or expired. Summing up takes judgment, so that is the caller's.
"""

from __future__ import annotations

from reporeins_runtime.errors import Refusal
from reporeins_runtime.tokens import count_tokens

from . import instincts, journal
from .documents import MARK, TABLE, Document, check, compacted
from .storage import COMMAND, Memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Step = dict[str, Any]


def tidy(memory: Memory, name: str | None) -> list[Step]:
    """The named document; or short memory, whatever is over budget, and the expired instincts."""
    steps = []
    for document in (Document(memory, each) for each in ([name] if name else TABLE)):
        if name:
            document.editable()
        text = document.peek() if document.name != "codemap" else ""
        if text and (name or document.name == "short" or document.excess(text)):
            steps.append(replace(document, text if document.name == "profile" else compacted(text)))
    if name in (None, "short") and (kept := journal.archive(memory)):
        steps.append({"file": journal.PATH, "archive": kept})
    for instinct in instincts.every(memory) if name is None else ():
        if instinct["state"] == "expired":
            kept = memory.archive(instinct["file"], "instincts", move=True)
            steps.append({"file": instinct["file"], "archive": kept})
    return steps


def accepted(document: Document, text: str) -> str:
    """A shorter version as it will be stored, or a `Refusal`."""
    old = document.editable()
    if not text.strip():
        raise Refusal("the shorter version is empty")
    check(text, "the shorter version")
    if old.startswith(MARK) and not text.startswith(MARK):
        text = old.partition("\n")[0] + "\n" + text
    text = text.rstrip() + "\n"
    if document.excess(text):
        cause = f"the shorter version has {count_tokens(text):,} tokens of {document.budget:,}"
        raise Refusal(cause, remedy="Shorten it further.")
    return text


def replace(document: Document, text: str) -> Step:
    memory, old = document.memory, document.read()
    kept = "" if old is None else memory.archive(document.path, document.name)
    if text != old:
        memory.write(document.path, text)
    return {
        "name": document.name,
        "file": document.path,
        "archive": kept,
        "before": count_tokens(old or ""),
        "tokens": count_tokens(text),
        "budget": document.budget,
        "over": document.excess(text) is not None,
    }


def line(step: Step) -> str:
    if "name" not in step:
        return f"Moved {step['file']} to {step['archive']}."
    text = f"{step['name']}: {step['before']:,} to {step['tokens']:,} tokens of {step['budget']:,}."
    text += f" The old text is in {step['archive']}." if step["archive"] else ""
    if step["over"]:
        text += f"\nNext: sum it up, and run `{COMMAND} compress {step['name']} --from FILE`."
    return text
