"""Claude Code's native files, read back as items."""

from attrs import evolve

from reporeins.api import native
from reporeins.api.items import TOOLS, Tool
from reporeins.api.native import Found, Reading
from reporeins.api.tree import Tree

from .content import POINTER, TOOL_NAMES

OTHER_NAMES: dict[Tool, tuple[str, ...]] = {"read": ("NotebookRead",), "shell": ("PowerShell",)}


def read(tree: Tree) -> Reading:
    yield from native.instructions(tree, "CLAUDE.md", POINTER)
    yield from native.documents(tree, ".claude/rules", lambda found: native.rule(found, "paths"))
    yield from native.documents(tree, ".claude/agents", _agent)
    yield from native.skills(tree, ".claude/skills")
    yield from native.documents(tree, ".claude/commands", _command)
    yield from native.servers(tree, ".mcp.json")
    for path in tree.files:
        nested = path.endswith("/CLAUDE.md") and path != POINTER
        if nested and tree.locate(path) != tree.locate(path.replace("/CLAUDE.md", "/AGENTS.md")):
            remedy = "Rename it to AGENTS.md to give it to every client."
            yield native.left(path, "is for one folder", remedy=remedy)


def _agent(found: Found) -> Found:
    found = evolve(found, name=str(found.get("name") or found.name))
    found = native.listed_tools(found, TOOL_NAMES, ["Skill"], OTHER_NAMES)
    found = found.taking("skills", steps="maxTurns").implied(model="inherit")
    return native.agent(found, (*TOOLS, "steps", "skills"))


def _command(found: Found) -> Found:
    """A compiled command is the user's alone, but the model may start one that does not say so."""
    key = "disable-model-invocation"
    found = native.command(found)
    return found.without(key) if found.is_on(key) else found.without(key).keeping(**{key: None})
