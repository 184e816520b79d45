"""Registers Hermes Agent."""

from reporeins.api import Harness
from reporeins.api.adapters import Adapter

adapter = Adapter(
    __package__,
    Harness(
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
    ),
    variables=["HERMES_SESSION_ID"],
    paths=[".hermes", ".hermes.md", "HERMES.md"],
)
reporeins_harness = adapter.harness
reporeins_detect = adapter.detect
reporeins_import = adapter.read
reporeins_runtime = adapter.runtime
reporeins_compile = adapter.compile
reporeins_install_user = adapter.install_user
reporeins_sites = adapter.sites
reporeins_validate = adapter.validate
