"""Registers the check at the end of an agent's turn."""

from typing import TYPE_CHECKING

from reporeins.api import Hook, Runtime, hookimpl

if TYPE_CHECKING:
    from reporeins.api.project import Project

RULES = {
    "verify.lint": "Ending a turn while the project's lint command fails",
    "verify.typecheck": "Ending a turn while the project's type check fails",
}
SECONDS = 120
"""For each command."""


@hookimpl
def reporeins_runtime(project: Project) -> Runtime:
    known = project.config.commands
    commands = {role: known[role] for role in ("lint", "typecheck") if known.get(role)}
    module = f"{__package__}.runtime.session"
    hooks = (
        Hook("session_start", f"{module}:remember"),
        Hook("stop", f"{module}:verify", timeout=len(commands) * SECONDS + 10),
    )
    settings = {"commands": commands, "seconds": SECONDS}
    return Runtime(str(__package__), hooks if commands else (), settings, RULES)
