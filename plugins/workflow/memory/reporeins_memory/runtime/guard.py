"""Keeps an agent from giving a human's OK, and from setting an instinct's confidence."""

from __future__ import annotations

from reporeins_runtime.event import Verdict
from reporeins_runtime.rulebook import own_calls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Event

WRITES = ("write", "append", "edit")


def check(event: Event) -> Iterator[Verdict]:
    for change in event.changes:
        yield from _write(event, change.path, change.deleted)
    if event.command is None:
        return
    for effect in event.script.effects:
        if effect.action in (*WRITES, "delete", "move") and effect.call.argv[:1] != ["git"]:
            yield from _write(event, effect.path, effect.action not in WRITES)
    for call, arguments in own_calls(event, "memory"):
        if arguments[:1] == ["approve"] and not {"-h", "--help"} & set(arguments):
            reason = "`memory approve` is a human's OK for a promotion or a change of profile."
            instead = "Ask the human to run it in a terminal of their own, and go on."
            yield Verdict("deny", "memory.approve", reason, instead, command=call.text)


def _write(event: Event, path: str, removal: bool) -> Iterator[Verdict]:
    if "memory" not in path.lower():
        return
    from .storage import COMMAND, LOCAL, SHARED, Memory

    relative = event.workspace.relative(path) or ""
    folder, _, name = relative.lower().rpartition("/")
    if (folder, name) == (LOCAL, "profile.md"):
        instead = f"Propose it with `{COMMAND} profile set` or `{COMMAND} add profile`."
        reason = "The profile changes only with a human's OK."
        yield Verdict("deny", "memory.profile", reason, instead, path=path)
    elif (
        folder == f"{SHARED}/instincts"
        and name.endswith(".md")
        and name != "readme.md"
        and not removal
    ):
        from .instincts import every

        memory = Memory(event.workspace)
        every(memory)
        if relative not in memory.damaged:  # a damaged file may be mended
            instead = f"Use `{COMMAND} instinct` with add, reinforce or contradict."
            reason = "An instinct's confidence is worked out from its evidence."
            yield Verdict("deny", "memory.instinct", reason, instead, path=path)
