"""The paths that a junior hands to a senior."""

from __future__ import annotations

from reporeins_runtime.globs import matches
from reporeins_runtime.quickre import regex
from reporeins_runtime.rulebook import word_set
from reporeins_runtime.shell.model import UNKNOWN

from .rules import RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from reporeins_runtime.event import Event, Verdict

WORDS = word_set(
    """auth authn authz authenticate authentication authorize authorization authorisation oauth oidc
    saml sso jwt login signin password passwords rbac permissions payment payments billing checkout
    stripe paypal refund refunds payout payouts migration migrations migrate alembic"""
)
PROSE = (".md", ".mdx", ".rst", ".txt")


def escalations(event: Event, settings: dict[str, Any]) -> Iterator[Verdict]:
    paths = [change.path for change in event.changes]
    if event.command is not None:
        paths += [effect.path for effect in event.script.effects if effect.action != "read"]
    for path in dict.fromkeys(paths):
        relative = event.workspace.relative(path.replace(UNKNOWN, "..."))
        if relative and _is_reserved(relative, settings["senior_paths"]):
            verdict = RULES.verdict("roles.escalate", f"Changing {relative[:200]}", path=path)
            if settings["seniors"]:
                verdict.instead += f" Seniors: {', '.join(settings['seniors'])}."
            yield verdict


def _is_reserved(path: str, globs: list[str]) -> bool:
    """By whole words, so `useAuth.ts` and `db/migrate/1.rb` count and `author.py` does not."""
    if any(matches(glob, path) for glob in globs):
        return True
    words = regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])").findall(path)
    return not path.lower().endswith(PROSE) and not WORDS.isdisjoint(map(str.lower, words))
