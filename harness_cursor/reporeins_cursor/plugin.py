"""Registers Cursor."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from reporeins.api import Change, Finding, Harness, Output, Runtime, Signal, hookimpl

if TYPE_CHECKING:
    from reporeins.api.compilation import Compilation
    from reporeins.api.native import Reading
    from reporeins.api.project import Build
    from reporeins.api.tree import Tree


@hookimpl
def reporeins_harness() -> Harness:
    return Harness(
        "cursor",
        "Cursor",
        terms={
            "instructions": "AGENTS.md",
            "rules": "project rules (.cursor/rules)",
            "agents": "subagents (.cursor/agents)",
            "skills": "skills (.agents/skills)",
            "commands": "skills that only you can start (.cursor/skills)",
            "mcp": "MCP servers (.cursor/mcp.json)",
            "hooks": "hooks (.cursor/hooks.json)",
        },
        instruction_files=("AGENTS.md", "CLAUDE.md", ".cursorrules"),
        reads=(
            ".cursor/rules",
            ".cursor/agents",
            ".claude/agents",
            ".cursor/skills",
            ".claude/skills",
            ".codex/skills",
            ".agents/skills",
            ".cursor/commands",
            ".cursor/mcp.json",
            ".cursor/hooks.json",
            ".claude/settings.json",
            ".claude/settings.local.json",
        ),
        can_ask=True,
    )


@hookimpl
def reporeins_detect(tree: Tree, environ: Mapping[str, str]) -> list[Signal]:
    from reporeins.api.wiring import signals

    paths = [".cursor", ".cursorrules", ".cursorignore"]
    return signals("cursor", tree, environ, ["CURSOR_AGENT", "CURSOR_TRACE_ID"], paths)


@hookimpl
def reporeins_import(tree: Tree) -> Reading:
    from .reader import read

    return read(tree)


@hookimpl
def reporeins_runtime() -> Runtime:
    return Runtime(str(__package__))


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
