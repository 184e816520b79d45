"""Registers OpenCode."""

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
        "opencode",
        "OpenCode",
        terms={
            "instructions": "AGENTS.md",
            "rules": "none of its own: a hook adds them",
            "agents": "agents (.opencode/agents)",
            "skills": "skills (.agents/skills)",
            "commands": "commands (.opencode/commands)",
            "mcp": "MCP servers (opencode.json)",
            "hooks": "a plugin (.opencode/plugins)",
        },
        reads=(
            ".opencode/agents",
            ".opencode/agent",
            ".opencode/skills",
            ".agents/skills",
            ".claude/skills",
            ".opencode/commands",
            ".opencode/plugins",
            "opencode.json",
            "opencode.jsonc",
        ),
        verified=("1.19.5", "2.2.5"),
        driver=f"{__package__}.driver:DRIVER",
    )


@hookimpl
def reporeins_detect(tree: Tree, environ: Mapping[str, str]) -> list[Signal]:
    from reporeins.api.wiring import signals

    paths = [".opencode", "opencode.json", "opencode.jsonc"]
    return signals("opencode", tree, environ, ["OPENCODE"], paths)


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
