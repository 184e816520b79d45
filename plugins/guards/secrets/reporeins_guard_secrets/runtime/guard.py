"""The hook. A verdict names a credential's kind and place, never its value."""

from __future__ import annotations

import os

from reporeins_runtime import secrets
from reporeins_runtime.advice import is_test
from reporeins_runtime.event import Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Event, FileChange

INSTEAD = (
    "Keep it in a `.env` file that git ignores and refer to the variable, or write a placeholder "
    "such as `<your key>`."
)
MOST_READ = 6_000_000
CONTEXT = 80
MOST_COMPARED = 100
"""Each comparison with the file costs its length, so any further credential counts as new."""


def check(event: Event) -> Iterator[Verdict]:
    if event.command is not None:
        yield from _check_command(event, event.command)
    for change in event.changes:
        yield from _check_change(event, change)


def _check_command(event: Event, command: str) -> Iterator[Verdict]:
    found = secrets.find(command)
    if not found:
        return
    from .store import Flow

    flow = Flow(event.script)
    for index, secret in enumerate(sorted(found, key=lambda secret: not secret.issued)):
        value = command[secret.start : secret.end][:24].partition("\\")[0]
        if index >= MOST_COMPARED or not flow.only_stores(value):
            path, call = flow.leak(value)
            reason = f"This command holds {secret.kind}."
            yield Verdict(
                _action(secret), "secrets.command", reason, INSTEAD, path=path, command=call
            )
            return


def _check_change(event: Event, change: FileChange) -> Iterator[Verdict]:
    before = "" if change.content is not None else _read(change.path)
    text = change.added if change.content is not None else _in_context(change, before)
    place = event.workspace.relative(change.path)
    found = secrets.find(text, in_test=is_test(place or ""))
    if not found:
        return
    from .store import is_env_file, is_store

    known = "\n".join([before or _read(change.path), *(old for old, _ in change.replacements)])
    new = [s for s in found[:MOST_COMPARED] if text[s.start : s.end] not in known]
    new += found[MOST_COMPARED:]
    if not new or is_store(change.path):
        return
    secret = max(new, key=lambda secret: secret.issued)
    place = (place or change.path) + (f":{secret.line}" if change.content is not None else "")
    reason, instead = f"This puts {secret.kind} into {place}.", INSTEAD
    if is_env_file(change.path):
        instead = "Git does not ignore that file. Add it to .gitignore first, or use one that is."
    yield Verdict(_action(secret), "secrets.file", reason, instead, path=change.path)


def _action(secret: secrets.Secret) -> str:
    return "deny" if secret.issued else "ask"


def _in_context(change: FileChange, before: str) -> str:
    """The new text with what surrounds it, since an edit may bring a value without its name."""
    pieces = []
    for index, (old, new) in enumerate(change.replacements):
        at = before.find(old) if old and index < MOST_COMPARED else -1
        if at < 0:
            pieces.append(new)
        else:
            end = at + len(old)
            pieces.append(before[max(0, at - CONTEXT) : at] + new + before[end : end + CONTEXT])
    return "\n".join(pieces)


def _read(path: str) -> str:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return ""
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read(MOST_READ)
