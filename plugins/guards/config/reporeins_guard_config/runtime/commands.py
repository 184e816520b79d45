"""Programs that change protected settings without naming a file."""

from __future__ import annotations

from reporeins_runtime.shell.phrases import Tables

from .rules import RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Verdict
    from reporeins_runtime.shell.model import Call

TABLES = Tables(
    {
        "config.guards": """
reporeins:
    uninstall !-h
    git-hooks uninstall
    compile --force|--user
    update --force|--yes|-y|--downgrade|--skip-checks|--take
    import --yes|-y
    init --harness|--stack|--profile
    adopt *mcp*.json|*opencode.json*|*config.toml|*config.yaml
    new hook|mcp
claude|codex|copilot|opencode|cursor-agent|hermes:
    mcp add*|remove|rm|enable|disable
    config set|add|remove|rm|unset
    plugin|plugins install|uninstall|enable|disable
""",
        "config.ci": "reporeins eval --workflow",
    }
)


def judge_call(call: Call, words: list[str]) -> Iterator[Verdict]:
    row = TABLES.match(words)
    if row:
        yield RULES.verdict(row[0], f"`{row[1]}`", call)
    elif _sets_a_check(call):
        yield RULES.verdict("config.checks", f"This `{call.argv[0]}` command", call)


def _sets_a_check(call: Call) -> bool:
    """`npm pkg set scripts.test=true`, `npm pkg delete jest` or `npm set-script lint true`."""
    import os

    from .sections import Settings, read

    words = [word for word in call.argv[1:] if not word.startswith("-") and word != "pm"]
    if words[:1] == ["set-script"]:
        keys = [f"scripts.{name}" for name in words[1:2]]
    elif words[:2] in (["pkg", "set"], ["pkg", "delete"]):
        keys = [word.partition("=")[0] for word in words[2:]]
    else:
        return False
    manifest = Settings("package.json", read(os.path.join(call.cwd or ".", "package.json")))
    return any(map(manifest.holds, keys))
