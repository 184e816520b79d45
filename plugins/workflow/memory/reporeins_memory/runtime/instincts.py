"""Habits that earn their place through evidence.

A file holds no confidence, only dated evidence from which it is worked out. So two branches
that add evidence merge into the right sum.
"""

from __future__ import annotations

import time

from reporeins_runtime.errors import Refusal

from .storage import COMMAND, DAY, SHARED, Memory, sentence, stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.records import Record

    Instinct = dict[str, Any]

FOLDER = f"{SHARED}/instincts"
START, FLOOR, ACTIVE, CEILING = 3, 1, 7, 10
"""In tenths, so that sums are exact."""
STEPS = {"observed": 2, "reinforced": 2, "contradicted": -3, "promoted": 0}
LIFE_DAYS = 30
CLUSTER = 3
MAX_TEXT = 200
ENDED = ("expired", "promoted")


def view(record: Record) -> Instinct:
    if not record.text("text"):
        raise record.refuse("text", "has no text", "Add a line 'text: ...'.")
    evidence = _evidence(record)
    tenths, renewed = 0, 0
    for moment, verb, _, _ in evidence:
        if STEPS[verb] > 0:
            lapsed = tenths < FLOOR or moment - renewed > LIFE_DAYS * DAY
            tenths, renewed = START if lapsed else min(tenths + STEPS[verb], CEILING), moment
        else:
            tenths = max(tenths + STEPS[verb], 0)
    state = "active" if tenths >= ACTIVE else "tentative"
    if any(verb == "promoted" for _, verb, _, _ in evidence):
        state = "promoted"
    elif tenths < FLOOR or time.time() - renewed > LIFE_DAYS * DAY:
        state = "expired"
    return {
        "id": record.id,
        "text": record.text("text"),
        "area": record.text("area").lower(),
        "confidence": tenths / 10,
        "state": state,
        "expires": stamp(renewed + LIFE_DAYS * DAY),
        "evidence": [
            {"time": when, "kind": verb, "text": text} for _, verb, when, text in evidence
        ],
        "file": record.path,
    }


def _evidence(record: Record) -> list[tuple[int, str, str, str]]:
    found = []
    for line in record.body.split("\n"):
        if line.strip():
            when, _, rest = line.strip().lstrip("-*+ ").partition(" ")
            verb, _, text = rest.partition(":")
            moment, verb = _seconds(when), verb.strip().lower()
            if moment is None or verb not in STEPS:
                number = record.render().split("\n").index(line) + 1
                remedy = "Write it as '- 2030-01-31 reinforced: what showed it'."
                raise Refusal("has a line that is not evidence", record.path, number, remedy)
            found.append((moment, verb, when, text.strip()))
    return sorted(dict.fromkeys(found), key=lambda entry: entry[0])


def _seconds(when: str) -> int | None:
    """A UTC date or `stamp` as seconds. Importing `datetime` would cost a hook too much."""
    digits = (when[:4], when[5:7], when[8:10], *(when[n : n + 2] or "0" for n in (11, 14, 17)))
    if not all(map(str.isdecimal, digits)):
        return None
    year, month, day, hour, minute, second = map(int, digits)
    year, month = year - (month < 3), (month + 9) % 12
    days = 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day
    seconds = (days - 719_469) * DAY + hour * 3600 + minute * 60 + second
    return seconds if seconds >= 0 and stamp(seconds)[:10] == when[:10] else None


def every(memory: Memory) -> list[Instinct]:
    """The sound ones, the most confident and then the freshest first."""
    found = []
    for record in memory.records(FOLDER):
        try:
            found.append(view(record))
        except Refusal as problem:
            memory.damaged[record.path] = problem
    return sorted(found, key=lambda i: (i["confidence"], i["expires"]), reverse=True)


def find(memory: Memory, name: str) -> Record:
    folder = memory.folder(FOLDER)
    record = folder.get(name) or folder.get(f"I-{name}")
    if record is None:
        remedy = f"See `{COMMAND} instinct list --all`."
        raise Refusal(f"there is no instinct '{name}'", remedy=remedy)
    return record


def observe(memory: Memory, text: str, area: str, evidence: str) -> Instinct:
    """A new instinct. Its id comes from its words, so the same one again is a reinforcement."""
    from hashlib import sha256

    from reporeins_runtime.markdown import slug
    from reporeins_runtime.records import new_id

    text = sentence(text, "instinct")
    if len(text) > MAX_TEXT:
        remedy = "Say when it applies and what to do, in one sentence."
        raise Refusal(f"the instinct has over {MAX_TEXT} characters", remedy=remedy)
    name = new_id("I-", sha256(text.casefold().rstrip(". ").encode()).digest())
    folder = memory.folder(FOLDER)
    if record := folder.get(name):
        return weigh(memory, record, "reinforced", evidence)
    record = folder.new(name=name)
    record.set(text=text, area=slug(area))
    return weigh(memory, record, "observed", evidence)


def weigh(memory: Memory, record: Record, verb: str, evidence: str) -> Instinct:
    """Add evidence. The same evidence counts once, so a retry changes nothing."""
    evidence, before = sentence(evidence, "evidence"), view(record)
    if any(e["text"] == evidence and STEPS[e["kind"]] == STEPS[verb] for e in before["evidence"]):
        return before | {"repeated": True}
    record.body = f"{record.body.rstrip()}\n- {stamp()} {verb}: {evidence}\n".lstrip()
    if memory.read(f"{FOLDER}/.gitattributes") is None:
        memory.write(f"{FOLDER}/.gitattributes", "*.md merge=union\n")
    memory.save(record)
    return view(record)


def clusters(instincts: list[Instinct]) -> list[dict[str, Any]]:
    """Three or more active instincts of one area, or without an area, that share a word."""
    from .search import terms

    groups: dict[str, list[Instinct]] = {}
    for instinct in instincts:
        if instinct["state"] == "active":
            for topic in (
                [instinct["area"]] if instinct["area"] else sorted(terms(instinct["text"]))
            ):
                groups.setdefault(topic, []).append(instinct)
    found: list[dict[str, Any]] = []
    taken: set[str] = set()
    for topic, group in sorted(groups.items(), key=lambda pair: -len(pair[1])):
        free = [instinct for instinct in group if instinct["id"] not in taken]
        if len(free) >= CLUSTER:
            found.append({"topic": topic, "instincts": free})
            taken.update(instinct["id"] for instinct in free)
    return found


def line(instinct: Instinct) -> str:
    area = f"[{instinct['area']}] " if instinct["area"] else ""
    return "{id}  {confidence:.1f} {state}  {0}{text}".format(area, **instinct)
