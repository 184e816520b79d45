"""The roles guard's rules."""

from __future__ import annotations

from reporeins_runtime.rulebook import Rulebook

RULES = Rulebook(
    {
        "roles.tool": (
            "deny",
            "uses a tool that this agent was not given",
            "Report what is needed, so that an agent with that tool can do it.",
        ),
        "roles.read-only": (
            "deny",
            "changes files or git state, and this agent is read-only",
            "Describe the change in your report. Scratch files may go in the temp folder.",
        ),
        "roles.delegate": (
            "deny",
            "starts an agent that this one may not start",
            "Report what is needed to the agent that started you.",
        ),
        "roles.escalate": (
            "deny",
            "is a junior's edit of auth, payment, migration or other reserved code",
            "Stop, and report the change that is needed, so that a senior can make it.",
        ),
    }
)
