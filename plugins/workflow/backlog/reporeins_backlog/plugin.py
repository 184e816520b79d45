"""Registers the backlog."""

from pathlib import Path
from typing import TYPE_CHECKING

from reporeins.api import Catalog, Command, File, Hook, Runtime, Section, hookimpl

if TYPE_CHECKING:
    from reporeins.api.project import Build, Project

HERE = Path(__file__).parent
RUNTIME = "reporeins_backlog.runtime"
OPENCODE_TOOLS = ("list", "add", "take", "move")
"""Each tool's schema is in every request, so the rarer operations stay with the command."""


@hookimpl
def reporeins_catalogs() -> list[Catalog]:
    return [Catalog("backlog", HERE / "catalog")]


@hookimpl
def reporeins_commands() -> list[Command]:
    summary = "Track features, bugs and debt."
    return [Command("backlog", summary, f"{RUNTIME}.cli:define", vendored=True)]


@hookimpl
def reporeins_section() -> Section:
    return Section("backlog", "reporeins_backlog.settings:BacklogSettings")


@hookimpl
def reporeins_runtime(project: Project) -> Runtime:
    from reporeins_backlog.settings import BacklogSettings

    return Runtime(
        "reporeins_backlog",
        hooks=(Hook("before_tool", f"{RUNTIME}.guard:check", ("shell", "change"), guard=True),),
        settings=project.config.section(BacklogSettings).compiled(),
        rules={
            "backlog.approve": "An agent running the command for a human's moves",
            "backlog.state": "An agent changing a task's state or counters by editing its file",
        },
        offers={
            "tasks": f"{RUNTIME}.tasks:offered",
            "current_tasks": f"{RUNTIME}.tasks:current",
            "board": f"{RUNTIME}.tasks:board",
            "gates": f"{RUNTIME}.gates:offered",
            "tools": f"{RUNTIME}.tools:offered",
        },
    )


@hookimpl
def reporeins_install(build: Build) -> list[File]:
    if "opencode" not in build.config.harnesses:
        return []
    import json

    from reporeins_backlog.runtime.tools import OPERATIONS

    tools = [OPERATIONS[name].describe(brief=True) for name in OPENCODE_TOOLS]
    source = (HERE / "opencode.js").read_text(encoding="utf-8")
    source = source.replace("[/* tools */]", json.dumps(tools, indent=2))
    return [File(".opencode/plugins/reporeins-backlog.js", source)]
