"""Cursor's native files, read back as items. `.cursorrules` and commands are the older forms."""

from attrs import evolve

from reporeins.api import native, render
from reporeins.api.items import TOOLS
from reporeins.api.native import Found, Reading
from reporeins.api.tree import Tree

RULES = ".cursor/rules"


def read(tree: Tree) -> Reading:
    yield from native.instructions(tree, ".cursorrules")
    yield from native.documents(tree, RULES, _rule, [".mdc"])
    yield from native.documents(tree, ".cursor/agents", _agent, [".md", ".mdc", ".markdown"])
    yield from native.documents(tree, ".cursor/commands", native.command)
    yield from native.skills(tree, ".cursor/skills", native.skill_or_command)
    yield from native.skills(tree, render.SHARED_SKILLS)
    yield from native.entries(tree, ".cursor/mcp.json", "mcpServers", native.editor_server)
    for path in tree.walk(RULES):
        if path.endswith(".md") and not path.lower().endswith("/readme.md"):
            yield native.left(path, "does not end in .mdc, so Cursor does not load it")
    for path in tree.files:
        if f"/{RULES}/" in path:
            remedy = f"Move it to {RULES}/ with globs for that folder, and import again."
            yield native.left(path, "is for one folder", remedy=remedy)


def _rule(found: Found) -> Found:
    """A rule that the model picks by its description is a skill; one that you pick, a command."""
    always, found = found.is_on("alwaysApply"), found.without("alwaysApply")
    if always:
        return native.rule(found)
    if native.names(found.get("globs")):
        return native.rule(found, "globs")
    found = found.without("globs").taking("description")
    return evolve(found, kind="skills" if found.fields else "commands")


def _agent(found: Found) -> Found:
    readonly = found.is_on("readonly")
    found = evolve(found, name=str(found.get("name") or found.name))
    found = found.without("readonly").implied(model="inherit")
    if readonly:
        found = found.having(tools=[tool for tool in TOOLS if tool != "edit"])
    return native.agent(found, ("edit", "shell-writes") if readonly else ())
