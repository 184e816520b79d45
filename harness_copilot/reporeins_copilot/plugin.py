"""Registers GitHub Copilot."""

from reporeins.api import Harness
from reporeins.api.adapters import Adapter

adapter = Adapter(
    __package__,
    Harness(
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
    ),
    variables=["COPILOT_CLI"],
    paths=[
        ".github/copilot-instructions.md",
        ".github/instructions",
        ".github/agents",
        ".github/prompts",
        ".github/skills",
        ".github/hooks",
        ".github/copilot",
        ".github/workflows/copilot-setup-steps.yml",
    ],
)
reporeins_harness = adapter.harness
reporeins_detect = adapter.detect
reporeins_import = adapter.read
reporeins_runtime = adapter.runtime
reporeins_compile = adapter.compile
reporeins_install = adapter.install
reporeins_validate = adapter.validate
