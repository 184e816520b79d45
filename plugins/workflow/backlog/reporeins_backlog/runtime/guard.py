"""Keeps an agent from going round the state machine."""

from __future__ import annotations

from reporeins_runtime.event import Verdict
from reporeins_runtime.rulebook import own_calls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Event, FileChange

KEPT = ("state", "previous", "revision", "rounds", "tokens", "base", "base_lines")
INSTEAD = "Use `python3 .reporeins/run.py backlog` with add, edit, move or archive."


def check(event: Event) -> Iterator[Verdict]:
    reason = "A task's state and counters change only through the backlog's state machine."
    for change in event.changes:
        if _is_task(event, change.path) and _changes_state(event, change):
            yield Verdict("deny", "backlog.state", reason, INSTEAD, path=change.path)
    if event.command is None:
        return
    for effect in event.script.effects:
        by_git = effect.call.argv[0] == "git"
        writes = effect.action in ("write", "append", "edit")
        if writes and not by_git and _is_task(event, effect.path):
            yield Verdict("deny", "backlog.state", reason, INSTEAD, path=effect.path)
    for call, arguments in own_calls(event, "backlog"):
        if arguments[:1] == ["approve"] and not {"-h", "--help"} & set(arguments):
            reason = "`backlog approve` makes the moves that are kept for a human."
            instead = "Tell the human which command to run, and go on with another task."
            yield Verdict("deny", "backlog.approve", reason, instead, command=call.text)


def _is_task(event: Event, path: str) -> bool:
    if "backlog" not in path.lower():
        return False
    folder, _, name = (event.workspace.relative(path) or "").lower().rpartition("/")
    return folder == ".reporeins/backlog" and name != "readme.md"


def _changes_state(event: Event, change: FileChange) -> bool:
    from reporeins_runtime.errors import Refusal
    from reporeins_runtime.records import Record
    from reporeins_runtime.store import read_text

    def kept(text: str | None) -> list[str] | None:
        try:
            record = Record(event.workspace, change.path, source=text)
        except Refusal:
            return None
        return [record.text(key, "ingested" if key == "state" else "") for key in KEPT]

    before = read_text(change.path)
    after = change.content
    if after is None and not change.deleted:
        after = before or ""
        for old, new in change.replacements:
            after = after.replace(old, new)
    was = kept(before)
    return was is not None and was != kept(after)  # a damaged file may be mended
