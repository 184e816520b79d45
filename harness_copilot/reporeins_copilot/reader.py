"""Copilot's native files, read back as items. Prompt files and chat modes are the older forms."""

from reporeins.api import native, render
from reporeins.api.items import TOOLS, Tool
from reporeins.api.native import Found, Reading
from reporeins.api.tree import Tree

from .content import COMMON_MCP, OWN_MCP, TOOL_NAMES

OTHER_NAMES: dict[Tool, tuple[str, ...]] = {
    "read": ("readFile", "codebase", "NotebookRead"),
    "search": ("codebase", "usages", "fileSearch", "textSearch"),
    "edit": ("editFiles", "createFile", "create"),
    "shell": ("powershell", "runCommands", "runInTerminal", "runTasks"),
    "delegate": ("custom-agent", "runSubagent"),
}


def read(tree: Tree) -> Reading:
    yield from native.instructions(tree, ".github/copilot-instructions.md")
    yield from native.documents(tree, ".github/instructions", _rule, [".instructions.md"])
    yield from native.documents(tree, ".github/agents", _agent, [".agent.md", ".md"])
    yield from native.documents(tree, ".github/chatmodes", _agent, [".chatmode.md"])
    yield from native.documents(tree, ".github/prompts", native.command, [".prompt.md"])
    yield from native.skills(tree, ".github/skills", native.skill_or_command)
    yield from native.skills(tree, render.SHARED_SKILLS)
    yield from native.servers(tree, COMMON_MCP)
    yield from native.servers(tree, OWN_MCP)
    yield from native.entries(tree, ".vscode/mcp.json", "servers", native.editor_server)
    for folder, suffix in (("instructions", ".instructions.md"), ("prompts", ".prompt.md")):
        for path in tree.walk(f".github/{folder}"):
            if path.endswith(".md") and not path.lower().endswith((suffix, "/readme.md")):
                yield native.left(path, f"does not end in {suffix}, so Copilot does not load it")


def _rule(found: Found) -> Found:
    return native.rule(found, "applyTo")


def _agent(found: Found) -> Found:
    found = native.listed_tools(found, TOOL_NAMES, ["skill"], OTHER_NAMES)
    found = found.taking("skills").implied(include_custom_instructions=True)
    return native.agent(found, (*TOOLS, "skills"))
