"""Registers Codex."""

from reporeins.api import Harness
from reporeins.api.adapters import Adapter

adapter = Adapter(
    __package__,
    Harness(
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
    ),
    variables=["CODEX_THREAD_ID", "CODEX_SANDBOX"],
    paths=[".codex", "AGENTS.override.md"],
)
reporeins_harness = adapter.harness
reporeins_detect = adapter.detect
reporeins_import = adapter.read
reporeins_runtime = adapter.runtime
reporeins_compile = adapter.compile
reporeins_install = adapter.install
reporeins_validate = adapter.validate
