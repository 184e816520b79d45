"""Registers Claude Code."""

from typing import TYPE_CHECKING

from reporeins.api import Harness, Runtime, hookimpl
from reporeins.api.adapters import Adapter

if TYPE_CHECKING:
    from reporeins.api.project import Project

adapter = Adapter(
    __package__,
    Harness(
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
    ),
    variables=["CLAUDECODE"],
    paths=["CLAUDE.md", ".claude"],
)
reporeins_harness = adapter.harness
reporeins_detect = adapter.detect
reporeins_import = adapter.read
reporeins_compile = adapter.compile
reporeins_install = adapter.install
reporeins_validate = adapter.validate


@hookimpl
def reporeins_runtime(project: Project) -> Runtime:
    return Runtime(str(__package__), settings={"wired": project.readers(".claude/settings.json")})
