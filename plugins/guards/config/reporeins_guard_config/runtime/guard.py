"""The hook. A command that writes nothing and runs none of these programs loads nothing more."""

from __future__ import annotations

from reporeins_runtime.rulebook import guessed_calls, own_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Event, Verdict

CLIENTS = ("claude", "codex", "copilot", "opencode", "cursor-agent", "hermes")
SCRIPT_EDITORS = ("npm", "pnpm", "bun")


def check(event: Event) -> Iterator[Verdict]:
    if event.command is None:
        from .files import judge_changes

        yield from judge_changes(event)
        return
    for call in (*event.script.calls, *guessed_calls(event, ("reporeins", "run.py"))):
        words = own_words(call)
        edits_scripts = call.argv[0] in SCRIPT_EDITORS and {"pkg", "set-script"} & {*call.argv}
        if words or edits_scripts or call.argv[0] in CLIENTS:
            from .commands import judge_call

            yield from judge_call(call, words or call.argv)
    effects = [e for e in event.script.effects if e.action != "read" and not e.call.remote]
    if effects:
        from .effects import judge_effects

        yield from judge_effects(event, effects)
