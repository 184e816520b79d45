"""The hook."""

from __future__ import annotations

from reporeins_runtime.rulebook import calls_of, own_calls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Event, Verdict
    from reporeins_runtime.shell.model import Call

GITS = (
    "git",
    "hub",
    "git-filter-repo",
    "git_filter_repo",
    "git-push",
    "git-reset",
    "git-clean",
    "git-checkout",
)
HOOK_MANAGERS = ("pre-commit", "pre_commit", "prek", "lefthook", "husky", "overcommit")
PROGRAMS = frozenset((*GITS, *HOOK_MANAGERS, "bfg", "jj"))
MOST_STEPS = 8


def check(event: Event) -> Iterator[Verdict]:
    found: list[tuple[str, str, Call | None]] = []
    if event.script.too_deep and "git" in (event.command or ""):
        found.append(("git.unknown", "This command", None))
    aliases: dict[str, str] = {}
    for call in calls_of(event, PROGRAMS):
        found.extend(_judge(call, aliases, MOST_STEPS))
    for call, args in own_calls(event, "update"):
        if "--push" in args and {"--dry-run", "--help"}.isdisjoint(args):
            found.append(("git.push", "`reporeins update --push`", call))
    if found:
        from .rules import RULES

        yield from (RULES.verdict(*each) for each in found)


def _judge(call: Call, aliases: dict[str, str], steps: int) -> Iterator[tuple[str, str, Call]]:
    program = call.argv[0]
    if program in GITS:
        yield from _judge_git(call, aliases, steps)
    elif "--help" in call.argv or len(call.argv) == 1:
        return
    elif program == "jj":
        if call.argv[1:3] == ["git", "push"] and "--dry-run" not in call.argv:
            yield "git.push", "`jj git push`", call
    elif program == "bfg":
        yield "git.rewrite", "`bfg`", call
    elif call.argv[1] in ("uninstall", "--uninstall"):
        yield "git.disable-hooks", f"`{program} uninstall`", call


def _judge_git(call: Call, aliases: dict[str, str], steps: int) -> Iterator[tuple[str, str, Call]]:
    from .invocation import Git
    from .table import HARMLESS, TABLE

    git = Git(call, aliases)
    if git.wants_help:
        return
    rule = next((rule for rule, test in TABLE.get(git.command, ()) if test(git)), "")
    if rule:
        yield rule, f"This `git {git.command}`", call
    for inner in git.runs(built_in=git.command in TABLE or git.command in HARMLESS):
        if not steps:
            yield "git.unknown", "This alias", call
        elif inner.argv and inner.argv[0] in PROGRAMS:
            yield from _judge(inner, aliases, steps - 1)
