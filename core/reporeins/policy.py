"""Checks config's `policy` and compiles it for the runtime."""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from typing import Any

from reporeins.api.config import CONFIG_PATH, Patterns
from reporeins.api.project import Build
from reporeins.source.globs import normalise
from reporeins_runtime.errors import Refusal, did_you_mean
from reporeins_runtime.policy import FIXED
from reporeins_runtime.shell.paths import program_name


def compile_policy(build: Build, known: Collection[str], also: Collection[str]) -> dict[str, Any]:
    """`also` has the strings in the project's hooks, any of which may be a rule's id."""
    policy = build.config.policy
    rules: dict[str, str] = {}
    # Wildcards go first, so that a rule's own line wins over its family's.
    for key in sorted(policy.rules, key=lambda key: ("*" not in key, len(key))):
        ids = [rule for rule in known if fnmatchcase(rule, key.lower()) and rule not in FIXED]
        if key in FIXED:
            raise _refusal(build, key, f"policy.rules: '{key}' cannot be changed", "Remove it.")
        if not ids and key not in also:
            families = {rule.partition(".")[0] + ".*" for rule in known}
            remedy = did_you_mean(key, [*known, *families]) + " See `reporeins guard rules`."
            raise _refusal(build, key, f"policy.rules: there is no rule '{key}'", remedy)
        rules |= dict.fromkeys(ids or [key], policy.rules[key])
    lists = {name: _patterns(build, name) for name in ("ask", "deny", "exempt")}
    return {"rules": rules, **lists}


def _patterns(build: Build, name: str) -> dict[str, list[str]]:
    patterns: Patterns = getattr(build.config.policy, name)
    inside: list[str] = []
    outside: list[str] = []
    for path in filter(str.strip, patterns.paths):
        try:
            forms = normalise([path]) or ("**",)
        except Refusal as error:
            cause = error.cause.replace("globs", f"policy.{name}.paths", 1)
            raise _refusal(build, path, cause, "List the paths that you mean.") from None
        if path[0] == "~" or path[1:2] == ":":
            outside += forms
        else:
            inside += forms
            outside += (f"/{form}" for form in forms if path[0] == "/")
    words = filter(None, map(_words, patterns.commands))
    commands = [
        " ".join([first if "*" in first else program_name(first), *rest]) for first, *rest in words
    ]
    found = {"inside": inside, "outside": outside, "commands": commands}
    return {key: value for key, value in found.items() if value}


def _words(command: str) -> list[str]:
    """Without the quotes, as the shell parser gives a call."""
    return re.sub(r"""(["'])(.*?)\1""", r"\2", command).replace("|", " | ").split()


def _refusal(build: Build, text: str, cause: str, remedy: str) -> Refusal:
    lines = (build.tree.text(CONFIG_PATH) or "").split("\n")
    found = (n for n, line in enumerate(lines, 1) if text in line.partition("#")[0])
    return Refusal(cause, CONFIG_PATH, next(found, 0), remedy)
