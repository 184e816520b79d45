"""Registers Hermes Agent."""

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
        "hermes",
        "Hermes Agent",
        terms={
            "instructions": "AGENTS.md",
            "rules": "none of its own: AGENTS.md lists them",
            "agents": "none",
            "skills": "skills (.agents/skills, after `compile --user`)",
            "commands": "skills (.hermes/skills, after `compile --user`)",
            "mcp": "user level only (~/.hermes/config.yaml)",
            "hooks": "shell hooks (~/.hermes/config.yaml, after `compile --user`)",
        },
        instruction_files=("AGENTS.md", ".hermes.md", "HERMES.md"),
        reads=(".hermes/skills", ".agents/skills"),
        optional=True,
        verified=("0.19.0",),
        driver=f"{__package__}.driver:DRIVER",
    )


@hookimpl
def reporeins_detect(tree: Tree, environ: Mapping[str, str]) -> list[Signal]:
    from reporeins.api.wiring import signals

    paths = [".hermes", ".hermes.md", "HERMES.md"]
    return signals("hermes", tree, environ, ["HERMES_SESSION_ID"], paths)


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
