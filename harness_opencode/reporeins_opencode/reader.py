"""OpenCode's native files, read back as items. Folders in the singular are the older form."""

import json
from collections.abc import Callable
from typing import Any

from attrs import evolve

from reporeins.api import Refusal, native, render
from reporeins.api.items import TOOLS
from reporeins.api.native import Found, Reading
from reporeins.api.tree import Tree

from .content import PERMISSIONS

CONFIGS = ("opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc")


def read(tree: Tree) -> Reading:
    for plural in ("s", ""):
        yield from native.documents(tree, f".opencode/agent{plural}", _agent)
        yield from native.documents(tree, f".opencode/command{plural}", native.command)
        yield from native.skills(tree, f".opencode/skill{plural}")
    yield from native.skills(tree, render.SHARED_SKILLS)
    for path in CONFIGS:
        yield from native.entries(tree, path, "mcp", _server)
        yield from native.entries(tree, path, "agent", _inline("prompt", _agent))
        yield from native.entries(tree, path, "command", _inline("template", native.command))


def _inline(text: str, convert: Callable[[Found], Found]) -> Callable[[Found], Found | None]:
    """An entry without text only tunes something built in."""

    def read_entry(found: Found) -> Found | None:
        if not isinstance(body := found.get(text), str):
            return None
        _refuse_files(found)
        return convert(evolve(found.without(text), body=body.strip()))

    return read_entry


def _refuse_files(found: Found) -> None:
    if "{file:" in json.dumps(found.native):
        raise Refusal("uses {file:...}, which only OpenCode expands")


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {} if value is None else {"*": value}


def _agent(found: Found) -> Found:
    """Its permissions are finer than our tools, so they also stay as they are."""
    if found.is_on("disable"):
        raise Refusal("is switched off, and importing it would offer it in other clients")
    rules = _table(found.get("tools")) | _table(found.get("permission"))

    def denied(name: str) -> bool:
        rule = _table(rules.get(name, rules.get("*")))
        return "*" in rule and all(action in ("deny", False) for action in rule.values())

    tools = [tool for tool in TOOLS if not denied(PERMISSIONS[tool][0])]
    if len(tools) < len(TOOLS):
        found = found.having(tools=tools).keeping(permission=found.get("permission"))
    if "delegate" in tools and (task := _table(rules.get("task"))).get("*") == "deny":
        allowed = [name for name, action in task.items() if action != "deny"]
        found = found if "*" in "".join(allowed) else found.having(delegates=allowed)
    found = found.taking("temperature", "steps").implied(mode="all")
    return native.agent(found, (*TOOLS, "delegates", "steps", "temperature"))


def _server(found: Found) -> Found:
    _refuse_files(found)
    found = found.without("type").taking(env="environment")
    if isinstance(words := found.get("command"), list) and words:
        found = found.without("command").having(command=words[0], args=words[1:])
    return evolve(native.server(found, r"\{env:(\w+)\}"), reference="{env:%s}")
