"""What harness plugins share in turning items into native files.

Each function answers with an `Output`, and `combine` makes one of them.
"""

from reporeins.api.render.agents import Limits, limits, tool_names
from reporeins.api.render.mcp import (
    THROUGH_SHELL,
    VARIABLE,
    mcp_entry,
    mcp_fields,
    mcp_json,
    through_shell,
    variables,
)
from reporeins.api.render.outputs import (
    USER_HOOKS,
    combine,
    hidden_instructions,
    item_file,
    rules_by_hook,
    rules_by_index,
)
from reporeins.api.render.skills import SHARED_SKILLS, command_skills, commands, skills
from reporeins.api.render.text import BANNER, markdown, one_line, summary, yaml_lines

__all__ = [
    "BANNER",
    "SHARED_SKILLS",
    "THROUGH_SHELL",
    "USER_HOOKS",
    "VARIABLE",
    "Limits",
    "combine",
    "command_skills",
    "commands",
    "hidden_instructions",
    "item_file",
    "limits",
    "markdown",
    "mcp_entry",
    "mcp_fields",
    "mcp_json",
    "one_line",
    "rules_by_hook",
    "rules_by_index",
    "skills",
    "summary",
    "through_shell",
    "tool_names",
    "variables",
    "yaml_lines",
]
