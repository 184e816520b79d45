"""A human's OK, which an agent's own shell call cannot give."""

from __future__ import annotations

import os
import sys

from .errors import Refusal

AGENT_VARIABLES = (
    "CLAUDECODE",
    "CODEX_THREAD_ID",
    "COPILOT_CLI",
    "CURSOR_AGENT",
    "HERMES_SESSION_ID",
    "OPENCODE",
)
SPACING = "\n\t\xa0\u2009\u200c\u200d\u202f\u3000"
"""Unprintable to Python, yet part of ordinary text."""


def confirm(summary: str, word: str = "yes") -> None:
    """Show `summary` and have `word` typed at a terminal that no agent started, or refuse."""
    if not sys.stdin.isatty() or any(os.environ.get(name) for name in AGENT_VARIABLES):
        remedy = "Ask the human to run this command in a terminal of their own."
        raise Refusal("only a human at a terminal can approve this", remedy=remedy)
    print(f"{visible(summary)}\nType '{word}' to approve: ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() != word:
        raise Refusal("not approved, so nothing was changed")


def visible(text: str) -> str:
    """With control characters spelled out, so that text cannot hide from a terminal's reader."""
    return "".join(c if c.isprintable() or c in SPACING else ascii(c)[1:-1] for c in text)
