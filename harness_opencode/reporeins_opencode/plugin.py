"""Registers OpenCode."""

from reporeins.api import Harness
from reporeins.api.adapters import Adapter

adapter = Adapter(
    __package__,
    Harness(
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
    ),
    variables=["OPENCODE"],
    paths=[".opencode", "opencode.json", "opencode.jsonc"],
)
reporeins_harness = adapter.harness
reporeins_detect = adapter.detect
reporeins_import = adapter.read
reporeins_runtime = adapter.runtime
reporeins_compile = adapter.compile
reporeins_install = adapter.install
reporeins_validate = adapter.validate
