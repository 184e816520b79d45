"""What plugins share in reading native files back into items, for `reporeins_import`."""

from reporeins.api.native.agents import COMMON_TOOLS, agent, listed_tools
from reporeins.api.native.documents import (
    command,
    document,
    documents,
    each,
    instructions,
    rule,
    skill_or_command,
    skills,
)
from reporeins.api.native.found import Found, Reading, left, names
from reporeins.api.native.servers import editor_server, entries, outside_shell, server, servers

__all__ = [
    "COMMON_TOOLS",
    "Found",
    "Reading",
    "agent",
    "command",
    "document",
    "documents",
    "each",
    "editor_server",
    "entries",
    "instructions",
    "left",
    "listed_tools",
    "names",
    "outside_shell",
    "rule",
    "server",
    "servers",
    "skill_or_command",
    "skills",
]
