"""Junie's native files, read back as items. Guidelines are the older form."""

import re

from attrs import evolve

from reporeins.api import native, render
from reporeins.api.native import Found, Reading
from reporeins.api.tree import Tree

from .content import LEGACY, TOOL_NAMES


def read(tree: Tree) -> Reading:
    file, folder = LEGACY
    yield from native.instructions(tree, ".junie/AGENTS.md", ".junie/playbook.md", file)
    yield from native.documents(tree, folder, native.rule)
    yield from native.documents(tree, ".junie/rules", native.rule)
    yield from native.documents(tree, ".junie/agents", _agent)
    yield from native.documents(tree, ".junie/commands", _command)
    yield from native.skills(tree, ".junie/skills")
    yield from native.skills(tree, render.SHARED_SKILLS)
    yield from native.entries(tree, ".junie/mcp/mcp.json", "mcpServers", _server)


def _agent(found: Found) -> Found:
    found = evolve(found, name=str(found.get("name") or found.name))
    if found.get("tools") == []:  # an empty list grants everything
        found = found.without("tools")
    found = native.listed_tools(found, TOOL_NAMES).taking("skills", steps="maxTurns")
    return native.agent(found, (*TOOL_NAMES, "delegate", "skills", "steps"))


def _command(found: Found) -> Found:
    body = re.sub(r"\$prompt\b", "$ARGUMENTS", found.body)
    if found.is_on("allowPromptArgument") and body != found.body:
        found = evolve(found.without("allowPromptArgument"), body=body)
    return native.command(found)


def _server(found: Found) -> Found:
    return native.server(native.outside_shell(found))
