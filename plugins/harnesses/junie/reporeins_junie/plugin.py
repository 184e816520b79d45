"""Registers Junie."""

from reporeins.api import Harness
from reporeins.api.adapters import Adapter

adapter = Adapter(
    __package__,
    Harness(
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
    ),
    variables=["JUNIE_SHIM_PATH"],
    paths=[".junie"],
)
reporeins_harness = adapter.harness
reporeins_detect = adapter.detect
reporeins_import = adapter.read
reporeins_runtime = adapter.runtime
reporeins_compile = adapter.compile
reporeins_install_user = adapter.install_user
reporeins_sites = adapter.sites
reporeins_validate = adapter.validate
