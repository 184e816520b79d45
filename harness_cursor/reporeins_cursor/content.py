"""Cursor's native files."""

import json
from collections.abc import Mapping
from typing import Any

from reporeins.api import Delivery, Output, render
from reporeins.api.items import Agent, Item, McpServer, Rule, Skill
from reporeins.api.project import Build

ID = "cursor"
UNSCANNED = ("build", "dist", "node_modules", "__pycache__")


def compile_content(build: Build) -> Output:
    servers = build.source.of(McpServer)
    steps = ["Trust the workspace in Cursor: until then it runs no hooks."]
    steps += ["Approve the project's MCP servers in Cursor's settings."] if servers else []
    return render.combine(
        *map(_rule, build.source.scoped_rules),
        *(_agent(build, agent) for agent in build.source.of(Agent)),
        render.skills(build, render.SHARED_SKILLS, _skill),
        render.command_skills(build, ID, ".cursor/skills", obstacle=_obstacle),
        *map(_server, servers),
        Output(deliveries=[Delivery("hooks", "native")], steps=steps),
    )


def _document(item: Item, fields: Mapping[str, Any], body: str) -> str:
    """Rules and agents have frontmatter that is not YAML: one line a key, with no quoting."""
    merged = {**fields, **item.overrides.get(ID, {})}
    head = "".join(
        f"{key}: {_value(value)}\n" for key, value in merged.items() if value is not None
    )
    return f"---\n{head}---\n{body.rstrip() or item.name}\n"


def _value(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_value, value))
    if isinstance(value, bool):
        return str(value).lower()
    text = value if isinstance(value, str) else json.dumps(value, default=str)
    return render.one_line(text).replace("---", "\N{EM DASH}")  # they would end the frontmatter


def _rule(rule: Rule) -> Output:
    globs = [glob.replace("---", "-?-") for glob in rule.globs]
    fields = {"description": rule.description or None, "globs": globs, "alwaysApply": False}
    path = f".cursor/rules/{rule.name}.mdc"
    return render.item_file(rule, path, _document(rule, fields, rule.body))


def _agent(build: Build, agent: Agent) -> Output:
    """`readonly` is the one limit that Cursor documents, and hooks are not told who acts."""
    readonly = agent.read_only and not agent.coordinator
    limits = render.limits(build, agent, ("edit", "shell-writes") if readonly else ())
    fields = {
        "name": agent.name,
        "description": render.summary(agent),
        "model": build.model(agent, ID) or "inherit",
        "readonly": readonly or None,
    }
    return render.item_file(
        agent,
        f".cursor/agents/{agent.name}.md",
        _document(agent, fields, limits.body),
        limits.fidelity,
        limits.note,
        loaded=f"- {agent.name}: {render.summary(agent)}\n",
        yields_to=[f".claude/agents/{agent.name}.md"],
    )


def _obstacle(item: Item) -> str:
    return f"Cursor skips a folder named {item.name}: rename it" if item.name in UNSCANNED else ""


def _skill(skill: Skill) -> Delivery:
    if reason := _obstacle(skill):
        return Delivery(skill.id, "lost", reason)
    listed = f"{render.SHARED_SKILLS}/{skill.name}/SKILL.md: {render.summary(skill)}\n"
    return Delivery(skill.id, "native", loaded="" if skill.disable_model_invocation else listed)


def _server(server: McpServer) -> Output:
    fields = ({} if server.url else {"type": "stdio"}) | render.mcp_fields(server, r"${env:\1}")
    return render.mcp_entry(server, ID, ".cursor/mcp.json", "mcpServers", fields)
