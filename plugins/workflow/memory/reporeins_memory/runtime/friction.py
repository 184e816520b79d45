"""What keeps going wrong, counted from the journal."""

from __future__ import annotations

import time

from . import journal
from .storage import DAY, Memory, stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RECURRING = 3
REWORK_EDITS = 5
"""A session reworks a file when it comes back to it this often."""
REVIEWED = "reviewed"


def recurring(memory: Memory) -> list[dict[str, Any]]:
    """Since the last review and within 30 days, the most frequent first."""
    entries, since = journal.entries(memory), stamp(time.time() - 30 * DAY)
    start = max((n + 1 for n, entry in enumerate(entries) if entry[2] == REVIEWED), default=0)
    found: list[dict[str, Any]] = []
    guards: dict[str, list[str]] = {}
    notes: list[tuple[str, str]] = []
    visits: dict[tuple[str, str], list[str]] = {}
    latest: dict[str, str] = {}
    for when, session, kind, text in entries[start:]:
        if when < since:
            continue
        if kind in ("ask", "deny"):
            guards.setdefault(text.partition(" ")[0], []).append(when)
        elif kind == "friction":
            notes.append((when, text))
        elif kind == "edit" and latest.get(session) != text:
            latest[session] = text
            visits.setdefault((text, session), []).append(when)
    reworked: dict[str, list[str]] = {}
    for (path, _), times in visits.items():
        if len(times) >= REWORK_EDITS:
            reworked.setdefault(path, []).append(times[-1])
    for kind, groups in (("guard", guards), ("note", _alike(notes)), ("rework", reworked)):
        found += [
            {"kind": kind, "subject": subject, "count": len(times), "last": max(times)}
            for subject, times in groups.items()
            if len(times) >= RECURRING
        ]
    return sorted(found, key=lambda group: -group["count"])


def _alike(notes: list[tuple[str, str]]) -> dict[str, list[str]]:
    """The times of notes that share over half of their words, under the first one's text."""
    from .search import terms

    groups: dict[str, list[str]] = {}
    words: dict[str, set[str]] = {}
    for when, text in notes[-200:]:
        own = terms(text)
        near = (
            t for t, other in words.items() if 2 * len(own & other) > min(len(own), len(other)) > 1
        )
        first = next(near, text)
        words.setdefault(first, own)
        groups.setdefault(first, []).append(when)
    return groups
