"""Changes that wait for a human: a skill made of instincts, and anything in the profile."""

from __future__ import annotations

import json
import os

from reporeins_runtime.errors import Refusal
from reporeins_runtime.markdown import slug
from reporeins_runtime.records import new_id

from . import instincts
from .documents import Document, with_entry
from .storage import COMMAND, LOCAL, Memory, flat, sentence, stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.records import Record

FOLDER = f"{LOCAL}/pending"
KINDS = ("skill", "area", "entry", "profile")


def pending(memory: Memory) -> list[Record]:
    found = []
    for record in memory.records(FOLDER):
        if record.text("kind") in KINDS:
            found.append(record)
        else:
            memory.damaged[record.path] = record.refuse("kind", "is no proposal", "Delete it.")
    return sorted(found, key=lambda record: record.text("created"))


def view(record: Record) -> dict[str, Any]:
    """Everything that approval would do, from the very fields that it acts on."""
    kind, name = record.text("kind"), record.text("name")
    summary = {
        "skill": f"Write {skill_path(name)} from {', '.join(record.items('instincts'))}",
        "area": f"Set {name} in the profile to",
        "entry": f"Add to {name} in the profile",
        "profile": "Replace the profile with",
    }[kind]
    return {"id": record.id, "kind": kind, "summary": summary, "text": record.body}


def propose(memory: Memory, kind: str, name: str, text: str, **fields: Any) -> dict[str, Any]:
    """A newer proposal for the same skill, area or text takes the place of the older."""
    from hashlib import sha256

    folder = memory.folder(FOLDER)
    key = "\n".join([kind, name, text if kind == "entry" else ""])
    identity = new_id("P-", sha256(key.encode()).digest())
    record = folder.get(identity) or folder.new(name=identity)
    record.set(kind=kind, name=name, created=stamp(), **fields)
    record.body = text
    memory.save(record)
    return view(record)


def skill_path(name: str) -> str:
    return f".reporeins/skills/{slug(name)}/SKILL.md"


def promote(
    memory: Memory, name: str, ids: list[str], description: str, body: str
) -> dict[str, Any]:
    if not (name and name == slug(name) and name.isascii()):
        raise Refusal(f"'{name}' is no name for a skill", remedy="Use a-z, 0-9 and hyphens.")
    chosen = _active(memory, ids)
    if len(chosen) < instincts.CLUSTER:
        remedy = f"See `{COMMAND} instinct clusters`."
        raise Refusal(f"a skill takes {instincts.CLUSTER} or more active instincts", remedy=remedy)
    _check_free(memory, name)
    trigger = json.dumps(sentence(description, "description"), ensure_ascii=False)
    body = body.strip() or "\n".join(f"- {flat(instinct['text'])}" for instinct in chosen)
    text = f"---\ndescription: {trigger}\n---\n{body}\n"
    return propose(memory, "skill", name, text, instincts=[instinct["id"] for instinct in chosen])


def _active(memory: Memory, ids: list[str]) -> list[instincts.Instinct]:
    found = {
        record.id: instincts.view(record) for record in (instincts.find(memory, i) for i in ids)
    }
    for instinct in found.values():
        if instinct["state"] != "active":
            raise Refusal(
                f"{instinct['id']} is {instinct['state']}, and only active ones are promoted"
            )
    return list(found.values())


def _check_free(memory: Memory, name: str) -> None:
    if os.path.lexists(memory.workspace.path(skill_path(name))):
        raise Refusal("exists already", skill_path(name), remedy="Choose another name.")


def apply(memory: Memory, record: Record) -> str:
    """Carry out what a human has just approved, and give the file that changed."""
    kind, name = record.text("kind"), record.text("name")
    if kind == "skill":
        path = skill_path(name)
        if memory.read(path) != record.body:
            _check_free(memory, name)
            _active(memory, record.items("instincts"))
            memory.write(path, record.body)
        for identity in record.items("instincts"):
            instincts.weigh(memory, instincts.find(memory, identity), "promoted", path)
    else:
        document = Document(memory, "profile")
        path, text = document.path, document.editable()
        if kind == "area":
            text = with_entry(text, "Areas", flat(f"{name}: {record.body}"), replacing=f"{name}:")
        elif kind == "entry":
            text = with_entry(text, flat(name), flat(record.body))
        else:
            if document.read():
                memory.archive(path, "profile")
            text = record.body
        memory.write(path, text)
    memory.archive(record.path, "approved", move=True)
    return path
