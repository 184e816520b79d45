"""The hook. It loads a family's rules only when the command line runs one of its programs."""

from __future__ import annotations

from reporeins_runtime.rulebook import guessed_calls

from .programs import FAMILIES, FETCHERS, READERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from reporeins_runtime.event import Event, Verdict
    from reporeins_runtime.shell.model import Call, Script
    from reporeins_runtime.shell.phrases import Tables

CHANGES = ("delete", "write", "append", "edit", "move", "mode")
STAGES = ("RAILS_ENV", "MIX_ENV")
"""Variables that a row may name as if they were arguments."""
DELETERS = ("rm", "shred", "rimraf", "remove-item", "rmtree")


def check(event: Event) -> Iterator[Verdict]:
    script = event.script
    if script.too_deep:
        yield _verdict("command.too-deep", "This command")
    calls = (*script.calls, *guessed_calls(event, {*FAMILIES, *READERS}))
    tables = _tables({family for call in calls for family in FAMILIES.get(_program(call), ())})
    for call in calls:
        yield from _judge(call, script, tables)
    if any(call.argv[0] in FETCHERS for call in script.calls[:-1]):
        for call in _load("special:downloads_run")(script):
            yield _verdict("command.download", f"`{call.argv[0]}` into a shell", call)
    effects = [
        effect
        for effect in script.effects
        if effect.action in CHANGES and effect.path != "/dev/null"
        if effect.call.argv[:1] != ["git"] or effect.action != "delete"
    ]
    if effects:
        from .files import judge

        yield from judge(event, effects)
    for call in guessed_calls(event, DELETERS):
        if call.argv[1:]:
            yield _verdict("command.delete-unknown", f"`{call.argv[0]}`", call)


def _tables(families: set[str]) -> Tables | None:
    if not families:
        return None
    from reporeins_runtime.shell.phrases import Tables

    return Tables(*(_load(f"tables.{family}:TABLE") for family in sorted(families)))


def _judge(call: Call, script: Script, tables: Tables | None) -> Iterator[Verdict]:
    program = _program(call)
    stages = [f"{name}={call.env[name]}" for name in STAGES if name in call.env]
    row = tables and program in FAMILIES and tables.match([program, *call.argv[1:], *stages])
    if row:
        yield _verdict(row[0], f"`{row[1]}`", call)
        return
    if program in READERS:
        rule, reader, clues = READERS[program]
        text = f"{call.text} {call.stdin}".lower() if clues else ""
        if not clues or any(clue in text for clue in clues):
            found = _load(reader)(call, script)
            if found:
                yield _verdict(rule, f"`{program}` with {found}", call)


def _program(call: Call) -> str:
    """The name that the tables use: `mkfs` for `mkfs.ext4`, `prisma` for `prisma@5`."""
    name = call.argv[0].partition("@")[0].removesuffix(".cmd").removesuffix(".bat")
    for stem in ("mkfs", "newfs", "python"):
        if name.startswith(stem):
            return stem
    return name


def _load(target: str) -> Any:
    module, _, name = target.partition(":")
    return getattr(__import__(f"{__package__}.{module}", fromlist=[name]), name)


def _verdict(rule: str, subject: str, call: Call | None = None) -> Verdict:
    from .rules import RULES

    return RULES.verdict(rule, subject, call)
