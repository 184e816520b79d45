"""A stop would mean little if the agent could start again, or approve its own split."""

from __future__ import annotations

from reporeins_runtime.event import Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Event

INSTEAD = "Tell the human what happened and which command you would run."


def check(event: Event) -> Iterator[Verdict]:
    if "sprint" not in (event.command or ""):
        return
    from reporeins_runtime.rulebook import own_calls

    for call, arguments in own_calls(event, "sprint"):
        verb, *rest = arguments or [""]
        if {"--dry-run", "--help", "-h"}.intersection(rest):
            continue
        approved = any(word == "-y" or word.startswith("--y") for word in rest)
        if verb == "repair" or (verb == "split" and approved):
            reason = "Making or rebuilding worktrees needs a human's OK."
            yield Verdict("ask", "sprint.worktrees", reason, INSTEAD, command=call.text)
        elif verb == "start" and _has_sprinted(event):
            reason = "This session has had its sprint, and another needs a human's OK."
            yield Verdict("ask", "sprint.restart", reason, INSTEAD, command=call.text)


def _has_sprinted(event: Event) -> bool:
    """Notes the session and the sprint before it: if that one has been replaced, it started one."""
    from reporeins_runtime.errors import Refusal
    from reporeins_runtime.store import read_text, write_text

    from .loop import Sprint

    try:
        latest: str = Sprint(event.workspace).state.get("started", "")
    except Refusal:
        return False  # `start` refuses too, and says why
    path, session = event.workspace.local("state", "sprint-session"), f"1 {event.session}\n"
    noted = read_text(path)
    if noted and noted.startswith(session):
        return noted != session + latest
    write_text(path, session + latest)
    return False
