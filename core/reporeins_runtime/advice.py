"""What the advisory hooks have in common: judge only what an edit brought, and say it once."""

from __future__ import annotations

import os

from .event import Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from .event import Event, FileChange

    Check = tuple[str, str, str, Callable[[str], list[str]]]
    """A rule's id, what is wrong, what to do instead, and what finds the places in a text."""

MAX_TEXT = 300_000
"""Longer text is generated or data, and gets no advice."""
MAX_LINE = 1_000
_NOT_WRITTEN_HERE = ("node_modules", "vendor", "third_party", "dist", "build", "generated")
_TEST_FOLDERS = ("test", "tests", "__tests__", "spec", "e2e", "fixtures", "testdata")


def is_authored(path: str) -> bool:
    """Whether a root-relative path is the project's own code: not built, vendored or ours."""
    *folders, name = path.lower().split("/")
    made = any(mark in name for mark in (".min.", ".generated.", ".gen.", "_pb2", ".pb."))
    return not made and not any(f in _NOT_WRITTEN_HERE or f[:1] == "." for f in folders)


def is_test(path: str) -> bool:
    *folders, name = path.lower().split("/")
    named = any(mark in name for mark in (".test.", ".spec.", "_test.", "_spec.", ".stories."))
    return named or name.startswith("test_") or any(f in _TEST_FOLDERS for f in folders)


def suffix_of(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()


def advise(event: Event, checks_for: Callable[[str], Iterable[Check]]) -> Iterator[Verdict]:
    """A note for each check that an edit newly fails, once for each file in a session."""
    for change in event.changes:
        path = event.workspace.relative(change.path)
        if change.deleted or not path or not is_authored(path) or len(change.added) > MAX_TEXT:
            continue
        text, earlier = _readable(change.added), None
        for rule, fault, instead, find in checks_for(path):
            found = find(text)
            if found and earlier is None:
                earlier = _readable(_earlier_text(change)[:MAX_TEXT])
            new = _beyond(found, find(earlier)) if found and earlier else found
            if new and first_time(event, f"{rule} {path} {fault}"):
                from .log import masked

                shown = ", ".join(f"`{masked(' '.join(place.split()), 80)}`" for place in new[:3])
                yield Verdict("note", rule, f"{path} {fault}: {shown}.", instead, path=change.path)


def first_time(event: Event, note: str) -> bool:
    from .seen import claim

    return bool(claim(event, [ascii(note)]))


def _readable(text: str) -> str:
    lines = text.lstrip("\ufeff").splitlines()
    return "\n".join(line for line in lines if len(line) <= MAX_LINE)


def _earlier_text(change: FileChange) -> str:
    if change.content is None:
        return "\n".join(old for old, _ in change.replacements)
    from .rulebook import ask_git

    folder, name = os.path.split(change.path)
    return ask_git(folder, "cat-file", "blob", f"HEAD:./{name}") or ""


def _beyond(found: list[str], known: list[str]) -> list[str]:
    from collections import Counter

    return list(Counter(found) - Counter(known))
