"""Registers Claude Code."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from reporeins.api import Change, Finding, Harness, Output, Runtime, Signal, hookimpl

if TYPE_CHECKING:
    from reporeins.api.compilation import Compilation
    from reporeins.api.native import Reading
    from reporeins.api.project import Build, Project
    from reporeins.api.tree import Tree


@hookimpl
def reporeins_harness() -> Harness:
    return Harness(
        "claude",
        "Claude Code",
        terms={
            "instructions": "AGENTS.md, imported by .claude/CLAUDE.md",
            "rules": "rules with `paths` (.claude/rules)",
            "agents": "subagents (.claude/agents)",
            "skills": "skills (.claude/skills)",
            "commands": "slash commands (.claude/commands)",
            "mcp": "MCP servers (.mcp.json)",
            "hooks": "hooks (.claude/settings.json)",
        },
        instruction_files=("AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"),
        reads=(
            ".claude/rules",
            ".claude/agents",
            ".claude/skills",
            ".claude/commands",
            ".claude/settings.json",
            ".claude/settings.local.json",
            ".mcp.json",
        ),
        can_ask=True,
        verified=("2.1.358",),
        driver=f"{__package__}.driver:DRIVER",
    )


@hookimpl
def reporeins_detect(tree: Tree, environ: Mapping[str, str]) -> list[Signal]:
    from reporeins.api.wiring import signals

    return signals("claude", tree, environ, ["CLAUDECODE"], ["CLAUDE.md", ".claude"])


@hookimpl
def reporeins_import(tree: Tree) -> Reading:
    from .reader import read

    return read(tree)


@hookimpl
def reporeins_runtime(project: Project) -> Runtime:
    return Runtime(str(__package__), settings={"wired": project.readers(".claude/settings.json")})


@hookimpl
def reporeins_compile(build: Build) -> Output:
    from .content import compile_content

    return compile_content(build)


@hookimpl
def reporeins_install(build: Build) -> list[Change]:
    from .wiring import wire

    return wire(build)


@hookimpl
def reporeins_validate(compilation: Compilation) -> list[Finding]:
    from reporeins.api.checks import gather

    from .checks import CHECKS

    return gather(compilation, *CHECKS)
