"""The sources of a rulesync project, in `.rulesync/`."""

from collections.abc import Callable

from attrs import evolve

from reporeins.api import native
from reporeins.api.items import TOOLS
from reporeins.api.native import Found, Reading
from reporeins.api.tree import Tree

HOME = ".rulesync"
HARNESSES = {
    "claudecode": "claude",
    "codexcli": "codex",
    "copilot": "copilot",
    "cursor": "cursor",
    "junie": "junie",
    "opencode": "opencode",
}
PASTED = "|".join(
    (
        r"^Please also reference the following (documents|rules) as needed.*\n+",
        r"^<Documents>\n(?: .*\n)*</Documents>$",
        r"^@\.\w+/memories/\S+ description: .*\n?",
        r"^# Additional Conventions Beyond the Built-in Functions\n+As this project's AI .*\n*",
    )
)
"""What `rulesync generate` puts around the root rule."""


def read(tree: Tree) -> Reading:
    if not tree.exists(HOME):
        return
    readings = (
        *native.documents(tree, f"{HOME}/rules", _rule),
        *native.documents(tree, f"{HOME}/subagents", _agent),
        *native.documents(tree, f"{HOME}/commands", _with_overrides(native.command)),
        *native.skills(tree, f"{HOME}/skills", _with_overrides(lambda found: found)),
        *native.servers(tree, f"{HOME}/mcp.json"),
        *native.servers(tree, f"{HOME}/.mcp.json"),
    )
    for found in readings:
        if isinstance(found, Found) and "*" not in (native.names(found.get("targets")) or "*"):
            yield native.left(found.path, "names its targets, but every harness gets the import")
        yield found
    remedy = "Stop running `rulesync generate`, and take its lines out of .gitignore."
    yield native.left(HOME, "is no longer needed once it is imported", remedy=remedy)


def _with_overrides(convert: Callable[[Found], Found]) -> Callable[[Found], Found]:
    def converted(found: Found) -> Found:
        tables = {ours: found.get(theirs) for theirs, ours in HARNESSES.items()}
        overrides = {name: table for name, table in tables.items() if isinstance(table, dict)}
        return convert(found).having(overrides=overrides)

    return converted


def _rule(found: Found) -> Found:
    """The root rule is always on, and one for a subproject is for the files below it."""
    nested = found.get("agentsmd")
    if found.is_on("root"):
        found = found.without("globs")
    elif isinstance(nested, dict) and nested.get("subprojectPath") and not found.get("globs"):
        found = found.without("globs").keeping(globs=[f"{nested['subprojectPath']}/**"])
    return evolve(native.rule(found, "globs"), pasted=PASTED)


def _agent(found: Found) -> Found:
    found = _with_overrides(lambda one: native.agent(one, TOOLS))(found)
    tools = found.fields.get("overrides", {}).get("claude", {}).get("tools")
    return native.listed_tools(found.keeping(tools=tools), native.COMMON_TOOLS)
