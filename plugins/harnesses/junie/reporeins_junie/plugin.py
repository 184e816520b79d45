"""Registers Junie."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from reporeins.api import Change, Finding, Harness, Output, Runtime, Signal, Site, hookimpl

if TYPE_CHECKING:
    from reporeins.api.compilation import Compilation
    from reporeins.api.native import Reading
    from reporeins.api.project import Build
    from reporeins.api.tree import Tree


@hookimpl
def reporeins_harness() -> Harness:
    return Harness(
        "junie",
        "Junie",
        terms={
            "instructions": "guidelines (AGENTS.md)",
            "rules": "none of its own: AGENTS.md lists them",
            "agents": "subagents (.junie/agents)",
            "skills": "skills (.agents/skills)",
            "commands": "slash commands (.junie/commands)",
            "mcp": "MCP servers (.junie/mcp/mcp.json)",
            "hooks": "hooks (~/.junie/config.json, after `compile --user`)",
        },
        instruction_files=("AGENTS.md", ".junie/AGENTS.md"),
        reads=(
            ".junie/rules",
            ".junie/playbook.md",
            ".junie/agents",
            ".junie/skills",
            ".agents/skills",
            ".junie/commands",
            ".junie/mcp/mcp.json",
        ),
        can_ask=True,
        optional=True,
    )


@hookimpl
def reporeins_detect(tree: Tree, environ: Mapping[str, str]) -> list[Signal]:
    from reporeins.api.wiring import signals

    paths = [".junie"]
    return signals("junie", tree, environ, ["JUNIE_SHIM_PATH"], paths)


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
def reporeins_install_user(build: Build) -> tuple[Site, list[Change]]:
    from .wiring import site, wire

    return site(build.root), wire(build)


@hookimpl
def reporeins_sites(root: Path) -> list[Site]:
    from .wiring import site

    return [site(root)]


@hookimpl
def reporeins_validate(compilation: Compilation) -> list[Finding]:
    from reporeins.api.checks import gather

    from .checks import CHECKS

    return gather(compilation, *CHECKS)
