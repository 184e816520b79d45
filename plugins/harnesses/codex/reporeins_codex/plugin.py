"""Registers Codex."""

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
        "codex",
        "Codex",
        terms={
            "instructions": "AGENTS.md",
            "rules": "none of its own: a hook adds them",
            "agents": "custom agents (.codex/agents)",
            "skills": "skills (.agents/skills)",
            "commands": "skills started with $NAME (.codex/skills)",
            "mcp": "MCP servers (.codex/config.toml)",
            "hooks": "hooks (.codex/hooks.json)",
        },
        instruction_files=("AGENTS.md", "AGENTS.override.md"),
        reads=(
            ".codex/agents",
            ".agents/skills",
            ".codex/skills",
            ".codex/config.toml",
            ".codex/hooks.json",
        ),
        optional=True,
        verified=("0.177.4",),
        driver=f"{__package__}.driver:DRIVER",
    )


@hookimpl
def reporeins_detect(tree: Tree, environ: Mapping[str, str]) -> list[Signal]:
    from reporeins.api.wiring import signals

    paths = [".codex", "AGENTS.override.md"]
    return signals("codex", tree, environ, ["CODEX_THREAD_ID", "CODEX_SANDBOX"], paths)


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
