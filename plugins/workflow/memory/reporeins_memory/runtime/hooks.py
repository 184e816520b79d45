"""Memory's part in a session."""

from __future__ import annotations

import os

from reporeins_runtime.event import Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Event

    from .storage import Memory

EDITS = ("write", "append", "edit", "delete", "move")


def start(event: Event) -> Iterator[Verdict]:
    from .context import session_text
    from .storage import Memory

    _was_compacted(event)
    if text := session_text(Memory(event.workspace)):
        yield Verdict("note", "memory.context", text)


def after_guards(event: Event) -> None:
    """Journal what was stopped, by rule and path. A command line could hold a credential."""
    if stops := [verdict for verdict in event.verdicts if verdict.stops]:
        from . import journal
        from .storage import Memory

        for verdict in {verdict.rule: verdict for verdict in stops}.values():
            path = verdict.path and event.workspace.relative(verdict.path)
            text = f"{verdict.rule} {path or ''}"
            journal.append(Memory(event.workspace), verdict.action, [text], event.session)


def before_compact(event: Event) -> None:
    from . import journal
    from .documents import Document
    from .storage import Memory

    memory = Memory(event.workspace)
    journal.archive(memory)
    short = Document(memory, "short").path
    if os.path.isfile(event.workspace.path(short)):
        memory.archive(short, "short")
    if not event.subagent:
        os.makedirs(os.path.dirname(_marker(event)), exist_ok=True)
        open(_marker(event), "wb").close()


def _marker(event: Event) -> str:
    return event.workspace.local(
        "state", "memory", f"compacted-{event.session.encode(errors='replace')[-48:].hex()}"
    )


def _was_compacted(event: Event) -> bool:
    """True once after a compaction. Some clients start no new session then, and need a reminder."""
    try:
        os.unlink(_marker(event))
    except FileNotFoundError:
        return False
    return True


def after_edit(event: Event) -> Iterator[Verdict]:
    if not event.subagent and _was_compacted(event):
        yield from start(event)
    paths = _edited(event)
    if not paths:
        return
    from . import journal
    from .storage import LOCAL, SHARED, Memory

    memory = Memory(event.workspace)
    if journal.append(memory, "edit", paths, event.session) and not event.subagent:
        yield from _learning(memory)
    ours = [
        path for path in paths if path.startswith((SHARED, LOCAL)) or path.lower() == "design.md"
    ]
    if ours:
        from .status import problems

        for problem in problems(memory):
            if problem.file in ours:
                rule = "memory.damaged" if problem.file in memory.damaged else "memory.due"
                yield Verdict("note", rule, str(problem))


def _edited(event: Event) -> list[str]:
    paths = [change.path for change in event.changes]
    if event.command is not None:
        paths += [
            effect.path
            for effect in event.script.effects
            if effect.action in EDITS
            and not (effect.pattern or effect.call.remote or "\0" in effect.path)
        ]
    inside = (event.workspace.relative(path) for path in dict.fromkeys(paths))
    return [path for path in inside if path and path != "."]


def _learning(memory: Memory) -> Iterator[Verdict]:
    from .friction import recurring
    from .storage import COMMAND

    if recurring(memory):
        reason = f"Learning is due. When this task is done, see `{COMMAND} friction`."
        yield Verdict("note", "memory.due", reason)
