"""The local log of verdicts: one JSON object a line, bounded, with secrets masked."""

from __future__ import annotations

import os
import time

from . import quickjson
from .store import Lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .event import Event, Ruled
    from .workspace import Workspace

VERSION = 1
FILES = ("verdicts.1.jsonl", "verdicts.jsonl")
MAX_BYTES = 500_000
"""Of each file. A full one replaces the older."""
MOST_PER_EVENT = 20
LONGEST_TEXT = 500
LONGEST_SECRET = 4000
FIELDS = ("time", "harness", "session", "agent", "event", "action", "rule", "reason", "subject")


def masked(text: str, limit: int = LONGEST_TEXT) -> str:
    """Cut after masking, so that no secret is left half recognisable."""
    from .secrets import mask

    shown = mask(text[: limit + LONGEST_SECRET]).replace("\0", "...")
    return (
        shown
        if len(shown) <= limit and len(text) <= limit + LONGEST_SECRET
        else (f"{shown[:limit]}...")
    )


def record(event: Event, ruled: Ruled, call: str = "") -> None:
    """Add an event's verdicts. A log that cannot be written changes no verdict."""
    paths = [*(change.path for change in event.changes), *event.reads][:MOST_PER_EVENT]
    names = " ".join(event.workspace.relative(path) or path for path in paths)
    subject = masked(event.command or names or event.delegate or "")
    distinct = dict.fromkeys((action, verdict.rule, verdict.reason) for action, verdict in ruled)
    first = sorted(distinct, key=lambda row: row[0] not in ("ask", "deny"))[:MOST_PER_EVENT]
    common = {"harness": event.harness, "session": event.session, "agent": event.agent}
    common.update(event=event.kind, subject=subject, call=call)
    entries = [
        # A note can be a whole document: its first line says which.
        {**common, "action": action, "rule": rule, "reason": masked(reason.partition("\n")[0])}
        for action, rule, reason in first
    ]
    try:
        append(event.workspace, entries)
    except OSError:
        return


def append(workspace: Workspace, entries: list[dict[str, str]]) -> None:
    stamp = {"version": VERSION, "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())}
    lines = "".join(quickjson.dumps({**entry, **stamp}) + "\n" for entry in entries)
    older, newer = (workspace.local("state", name) for name in FILES)
    with Lock(workspace.local("state", "verdicts.lock")):
        if os.path.exists(newer) and os.path.getsize(newer) + len(lines) > MAX_BYTES:
            os.replace(newer, older)
        with open(newer, "ab") as file:
            file.write(lines.encode())


def read(workspace: Workspace, session: str | None = None, since: str = "") -> list[dict[str, Any]]:
    """The entries, oldest first, of one session or all, from a time such as `2027-01-31T09:00:00Z`.

    Each has `FIELDS` and `call`, as text. `action` is `ask`, `deny`, `note` or `resume`; `off`,
    `exempt` or `granted` for a verdict that was lifted; `allow` for a human's grant; or `failed`.
    """
    entries: list[dict[str, Any]] = []
    for name in FILES:
        try:
            with open(workspace.local("state", name), "rb") as file:
                entries += filter(None, map(_entry, file))
        except FileNotFoundError:
            continue
    return [e for e in entries if e["time"] >= since and session in (None, e["session"])]


def _entry(line: bytes) -> dict[str, Any] | None:
    try:
        entry = quickjson.loads(line)
        if entry["version"] == VERSION:
            return {key: str(entry.get(key, "")) for key in (*FIELDS, "call")}
    except (ValueError, LookupError, TypeError):
        pass
    return None
