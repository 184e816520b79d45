"""Registers the sprint."""

from reporeins.api import Command, Hook, Runtime, hookimpl

RUNTIME = "reporeins_sprint.runtime"


@hookimpl
def reporeins_commands() -> list[Command]:
    summary = "Work through the backlog in a loop that stops."
    return [Command("sprint", summary, f"{RUNTIME}.cli:define", vendored=True)]


@hookimpl
def reporeins_runtime() -> Runtime:
    return Runtime(
        "reporeins_sprint",
        hooks=(Hook("before_tool", f"{RUNTIME}.guard:check", ("shell",), guard=True),),
        rules={
            "sprint.restart": "An agent starting a second sprint in one session",
            "sprint.worktrees": "An agent making or rebuilding worktrees for a sprint",
        },
    )
