"""Registers GitHub Copilot."""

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
        "copilot",
        "GitHub Copilot",
        terms={
            "instructions": "AGENTS.md",
            "rules": "path-specific instructions (.github/instructions)",
            "agents": "custom agents (.github/agents)",
            "skills": "skills (.agents/skills)",
            "commands": "skills that only you can start (.github/skills)",
            "mcp": "MCP servers (.mcp.json, .vscode/mcp.json)",
            "hooks": "hooks (.github/hooks)",
        },
        instruction_files=(
            "AGENTS.md",
            "CLAUDE.md",
            "GEMINI.md",
            ".github/copilot-instructions.md",
        ),
        reads=(
            ".github/instructions",
            ".claude/rules",
            ".github/agents",
            ".claude/agents",
            ".github/skills",
            ".agents/skills",
            ".claude/skills",
            ".claude/commands",
            ".github/hooks",
            ".github/copilot/settings.json",
            ".claude/settings.json",
            ".claude/settings.local.json",
            ".mcp.json",
            ".github/mcp.json",
            ".vscode/mcp.json",
        ),
        can_ask=True,
        verified=("1.0.102",),
        driver=f"{__package__}.driver:DRIVER",
    )


@hookimpl
def reporeins_detect(tree: Tree, environ: Mapping[str, str]) -> list[Signal]:
    from reporeins.api.wiring import signals

    paths = [
        ".github/copilot-instructions.md",
        ".github/instructions",
        ".github/agents",
        ".github/prompts",
        ".github/skills",
        ".github/hooks",
        ".github/copilot",
        ".github/workflows/copilot-setup-steps.yml",
    ]
    return signals("copilot", tree, environ, ["COPILOT_CLI"], paths)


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
