"""The config guard's rules."""

from __future__ import annotations

from reporeins_runtime.rulebook import Rulebook

RULES = Rulebook(
    {
        "config.checks": (
            "ask",
            "changes the project's lint, type or test settings",
            "Fix the code that the check reports. If the setting is wrong, tell the user why.",
        ),
        "config.ci": (
            "ask",
            "changes what CI or the git hooks run",
            "Fix what the failing step reports. If the step is wrong, tell the user why.",
        ),
        "config.guards": (
            "ask",
            "changes the guards, or an agent's hooks, permissions or MCP servers",
            "Describe the change, and let the user make it.",
        ),
        "config.state": (
            "deny",
            "changes the guards' own records of verdicts and grants",
            "Leave them to reporeins.",
        ),
    }
)
