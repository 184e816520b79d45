"""Registers memory."""

from pathlib import Path
from typing import TYPE_CHECKING

from reporeins.api import Catalog, Command, Finding, Hook, Refusal, Runtime, hookimpl

if TYPE_CHECKING:
    from reporeins.api.compilation import Compilation
    from reporeins.api.project import Project

RUNTIME = "reporeins_memory.runtime"


@hookimpl
def reporeins_catalogs() -> list[Catalog]:
    return [Catalog("memory", Path(__file__).parent / "catalog")]


@hookimpl
def reporeins_commands() -> list[Command]:
    summary = "Keep decisions, lessons, instincts and handoffs."
    return [Command("memory", summary, f"{RUNTIME}.cli:define", vendored=True)]


@hookimpl
def reporeins_runtime(project: Project) -> Runtime:
    from reporeins.api.config import CONFIG_PATH
    from reporeins.api.items import McpServer
    from reporeins_memory.runtime.storage import BUDGETS

    budgets = {name: project.config.budgets.get(name, size) for name, size in BUDGETS.items()}
    for name, size in budgets.items():
        if size < 0:
            raise Refusal(f"budgets.{name} is {size}", CONFIG_PATH, remedy="Write a token count.")
    return Runtime(
        "reporeins_memory",
        hooks=(
            Hook("session_start", f"{RUNTIME}.hooks:start"),
            Hook("before_tool", f"{RUNTIME}.guard:check", ("shell", "change"), guard=True),
            Hook("before_tool", f"{RUNTIME}.hooks:after_guards", ("shell", "change", "read")),
            Hook("after_tool", f"{RUNTIME}.hooks:after_edit", ("shell", "change")),
            Hook("before_compact", f"{RUNTIME}.hooks:before_compact"),
        ),
        settings={"budgets": budgets, "servers": [s.name for s in project.source.of(McpServer)]},
        rules={
            "memory.approve": "An agent running the command that gives a human's OK",
            "memory.profile": "An agent writing the personal profile without a human's OK",
            "memory.instinct": "An agent changing an instinct by editing its file",
            "memory.context": "The note at session start: focus, task, instincts and profile",
            "memory.damaged": "The note on an edit that leaves memory unreadable",
            "memory.due": "The note that compressing or learning is due",
        },
        offers={
            "gates": f"{RUNTIME}.status:gates",
            "flows": f"{RUNTIME}.flows:offered",
            "memory": f"{RUNTIME}.status:offered",
        },
    )


@hookimpl
def reporeins_validate(compilation: Compilation) -> list[Finding]:
    from reporeins_memory.runtime.status import problems
    from reporeins_memory.runtime.storage import Memory
    from reporeins_runtime.workspace import Workspace

    budgets = compilation.build.runtimes["memory"].settings["budgets"]
    memory = Memory(Workspace(str(compilation.build.root)), budgets=budgets)
    return [
        Finding("memory", "warning", found.cause, found.file, found.line, found.remedy)
        for found in problems(memory)
    ]
