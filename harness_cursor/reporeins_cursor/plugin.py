"""Registers Cursor."""

from reporeins.api import Harness
from reporeins.api.adapters import Adapter

adapter = Adapter(
    __package__,
    Harness(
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
    ),
    variables=["CURSOR_AGENT", "CURSOR_TRACE_ID"],
    paths=[".cursor", ".cursorrules", ".cursorignore"],
)
reporeins_harness = adapter.harness
reporeins_detect = adapter.detect
reporeins_import = adapter.read
reporeins_runtime = adapter.runtime
reporeins_compile = adapter.compile
reporeins_install = adapter.install
reporeins_validate = adapter.validate
