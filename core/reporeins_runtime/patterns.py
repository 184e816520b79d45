"""Matches a call against the paths and commands that policy lists.

What adds a stop matches generously, and what exempts matches strictly.
"""

from __future__ import annotations

import os

from .event import Verdict
from .globs import matches, starred, stem
from .rulebook import guessed_calls
from .touched import below, touched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .event import Event
    from .shell.model import Call
    from .workspace import Workspace

    Patterns = dict[str, list[str]]

INSTEAD = "Ask the user how to go on."
RUNNERS = ("sh", "bash", "zsh", "python", "python3", "node", "ruby", "pwsh", "source", ".")
MOST_OPTIONS = 16


def listed(event: Event, action: str, patterns: Patterns) -> Iterator[Verdict]:
    """The verdicts of `policy.ask` or `policy.deny`."""
    if event.command is not None and event.script.too_deep:
        reason = "This command is nested too deeply to compare with the project's policy."
        yield Verdict("ask", "policy.command", reason, "Split it into simpler commands.")
    if event.command is not None and "commands" in patterns:
        for text, pattern in dict.fromkeys(_commands(event, patterns["commands"])):
            reason = f"The project's policy lists the command `{pattern}`."
            yield Verdict(action, "policy.command", reason, INSTEAD, command=text)
    if "inside" in patterns or "outside" in patterns:
        for effect, path in dict.fromkeys(touched(event, ignore="read", deep=True)):
            if glob := _protector(event.workspace, patterns, effect, path):
                reason = f"The project's policy protects `{glob}`."
                yield Verdict(action, "policy.path", reason, INSTEAD, path=path)


def _commands(event: Event, patterns: list[str]) -> Iterator[tuple[str, str]]:
    """Each call's text, with a pattern that it starts with."""
    calls = [*event.script.calls, *guessed_calls(event, {p.partition(" ")[0] for p in patterns})]
    forms = [(call.text, f"{form.lower()} ") for call in calls for form in _forms(call.argv)]
    line = " ".join((event.command or "").lower().replace("|", " | ").split())
    for pattern in patterns:
        start = pattern.lower().removesuffix(" *") + " *"
        yield from ((text, pattern) for text, form in forms if starred(start, form))
        if " | " in pattern and starred(f"* {start}", f" {line} "):
            yield "", pattern


def _forms(argv: list[str]) -> Iterator[str]:
    """A call as it is, without its leading options, and as the script that it runs."""
    yield " ".join(argv)
    for at in range(1, min(len(argv), MOST_OPTIONS)):
        if argv[at].startswith("-"):
            continue
        yield " ".join([argv[0], *argv[at:]])
        if argv[0] in RUNNERS:
            yield " ".join([os.path.basename(argv[at]), *argv[at + 1 :]])
        if not argv[at - 1].startswith("-"):
            return  # it cannot be an option's value


def _protector(workspace: Workspace, patterns: Patterns, effect: str, path: str) -> str:
    """The glob that covers a path, under any letter case and behind any link."""
    path = path.replace("\0", "_")
    whole = effect in ("delete", "move")
    for form in (path, os.path.realpath(path), *(below(path) if whole else ())):
        for glob, name in _pairs(workspace, patterns, form):
            above = name == "." or f"{stem(glob)}/".lower().startswith(f"{name}/".lower())
            if matches(glob.lower(), name.lower()) or (whole and above):
                return glob
    return ""


def _pairs(workspace: Workspace, patterns: Patterns, path: str) -> Iterator[tuple[str, str]]:
    """Each glob, with the path in the form that it is written for."""
    if name := workspace.relative(path):
        yield from ((glob, name) for glob in patterns.get("inside", ()))
    for glob in patterns.get("outside", ()):
        yield os.path.expanduser(glob).replace(os.sep, "/"), path.replace(os.sep, "/")


def exempt(event: Event, verdicts: list[Verdict], patterns: Patterns) -> set[Verdict]:
    """An exemption covers one path or one simple command, never the rest of the line."""
    commands: set[str] = set()
    alone = False
    if event.command is not None and "commands" in patterns:
        commands = _exempt_commands(event.script.calls, patterns["commands"])
        alone = len(event.script.calls) == 1 and bool(commands)
    return {
        verdict
        for verdict in verdicts
        if (verdict.command in commands if verdict.command else alone and verdict.stops)
        or _is_exempt_path(event.workspace, verdict.path, patterns)
    }


def _is_exempt_path(workspace: Workspace, path: str, patterns: Patterns) -> bool:
    if not path or "\0" in path:
        return False
    pairs = _pairs(workspace, patterns, os.path.normpath(path))
    return any(matches(glob, name) for glob, name in pairs)


def _exempt_commands(calls: list[Call], patterns: list[str]) -> set[str]:
    """The texts of the calls that fit a pattern, or whose wrapper does, wherever they occur."""
    forms = [*patterns, *(pattern.removesuffix(" *") for pattern in patterns)]
    covered: dict[str, bool] = {}
    last_fit = ""
    for call in calls:
        text = call.text
        if any(starred(form, text) for form in forms):
            last_fit, fits = text, True
        else:
            # `uv run alembic downgrade` is exempt by the words that its user types, too.
            fits = last_fit.endswith(f" {text}") and last_fit.partition(" ")[0] in call.wrappers
        covered[text] = covered.get(text, True) and fits
    return {text for text, fits in covered.items() if fits}
