"""What an agent without the edit tool may not do through the shell."""

from __future__ import annotations

import os

from reporeins_runtime.rulebook import ask_git, own_words
from reporeins_runtime.shell.model import UNKNOWN
from reporeins_runtime.shell.phrases import Tables
from reporeins_runtime.shell.places import in_temp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Event
    from reporeins_runtime.shell.model import Call, Effect

REWRITERS = """
ruff format !--check|--diff
ruff --fix|--fix-only|--add-noqa !--diff
black|isort|rustfmt * !--check|--check-only|--diff|-c
autopep8|autoflake|yapf|clang-format -i|--in-place
pyupgrade *
prettier|gofmt|goimports|gofumpt|shfmt|biome|codespell -w|--write|--apply|--write-changes
eslint|stylelint|oxlint|biome|golangci-lint|swiftlint|markdownlint|standard --fix
rubocop -a|-A|--autocorrect|--autocorrect-all|--auto-correct
jest|vitest|playwright -u|--update|--updatesnapshot|--update-snapshots
pytest --snapshot-update
cargo|terraform|tofu|deno|dotnet|mix|dart|zig fmt|format !--check*|-check|--verify-no-changes
cargo add|remove|update|fix|new|init
cargo clippy --fix
go fmt|get|generate|fix
go mod tidy|edit|init|vendor !-diff
npm|pnpm|yarn|bun:
    add|remove|rm|uninstall|update|upgrade|up|init|create|dedupe
    install|i *
    version *
    pkg set|delete|fix
    audit fix
    --fix|--write|-u
    format|fmt|fix|*:fix|*:write
    run format|fmt|fix|*:fix|*:write
make|just|task format|fmt|fix
uv|poetry|pdm|pipenv|bundle|composer add|remove|lock|update|require|init !--check
manage.py|django-admin makemigrations|startapp !--check
alembic revision
rails generate|g
reporeins compile|init|import|adopt|new|update|uninstall
reporeins doctor --fix
git:
    restore|reset|clean|rm|mv|am|revert !-n
    apply !--check|--stat|--numstat
"""
HISTORY = """
git:
    add|commit|checkout|switch|merge|rebase|cherry-pick|pull|push|init|update-ref|update-index
    stash !list|show
    worktree add|remove|move|prune
    submodule add|update|deinit
    bisect start|good|bad|run|reset
    remote add|remove|rm|rename|set-url
    branch|tag -d|-D|-m|-M|-f|--delete|--move
    branch|tag * !-l|--list|-a|-r|--all|--contains|--merged|--no-merged|--points-at|--sort|--format
    config * * !--get*|get
gh pr checkout|merge|create
"""
"""A coordinator, which branches and merges other agents' work, may run these."""


def writes(event: Event, coordinator: bool) -> Iterator[tuple[str, Call | None, str]]:
    """What to call each write in a message, its call, and its path."""
    for change in event.changes:
        yield "This patch", None, change.path
    if event.command is None:
        return
    tables = Tables({"roles.read-only": REWRITERS if coordinator else REWRITERS + HISTORY})
    for call in event.script.calls:
        elsewhere = call.remote or (call.cwd and _is_scratch(call.cwd, event))
        row = None if elsewhere else tables.match(own_words(call) or _words(call))
        if row:
            yield f"`{row[1]}`", call, ""
    for effect in {(e.action, e.path): e for e in event.script.effects}.values():
        if _changes_work(effect, event):
            shown = event.workspace.relative(effect.path.replace(UNKNOWN, "...")) or "a file"
            yield f"`{effect.call.argv[0]}` on {shown[:200]}", effect.call, effect.path
            return


def _words(call: Call) -> list[str]:
    """Git's own options come off, so that its verb is first and is no option's value."""
    if call.argv[0] != "git":
        return call.argv
    from reporeins_runtime.shell.options import Options
    from reporeins_runtime.shell.writers import GIT_VALUED

    return ["git", *Options(call.argv[1:], GIT_VALUED, stop=True).operands]


def _is_scratch(path: str, event: Event) -> bool:
    return event.workspace.relative(path.replace(UNKNOWN, "_")) is None and in_temp(path)


def _changes_work(effect: Effect, event: Event) -> bool:
    """Anything but the temp folder and what git ignores, where tests and builds write."""
    if effect.action == "read" or effect.call.remote or _is_scratch(effect.path, event):
        return False
    if UNKNOWN in effect.path or os.path.basename(effect.path).startswith(".env"):
        return True
    relative = event.workspace.relative(effect.path)
    if not relative:
        return True
    forms = (
        (relative, relative + "/") if effect.recursive or effect.action == "create" else [relative]
    )
    return not ask_git(event.workspace.root, "--no-literal-pathspecs", "check-ignore", "--", *forms)
