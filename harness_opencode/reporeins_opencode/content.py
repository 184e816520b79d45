"""OpenCode's native files, in the format that versions 1 and 2 both read."""

from typing import Any

from reporeins.api import Delivery, Output, render
from reporeins.api.items import TOOLS, Agent, McpServer, Skill, SlashCommand, Tool
from reporeins.api.project import Build

ID = "opencode"
PERMISSIONS: dict[Tool, tuple[str, ...]] = {
    "read": ("read",),
    "search": ("grep", "glob", "list"),
    "edit": ("edit",),
    "shell": ("bash",),
    "web": ("webfetch", "websearch"),
    "delegate": ("task",),
}
SCHEMA = {"$schema": "https://opencode.ai/config.json"}
"""Version 1 writes this into a file that lacks it."""
HOOKS = "a plugin runs them; it denies instead of asking, and cannot prolong `opencode run`"


def compile_content(build: Build) -> Output:
    return render.combine(
        render.rules_by_hook(build),
        *(_agent(build, agent) for agent in build.source.of(Agent)),
        render.skills(build, render.SHARED_SKILLS, _skill),
        *map(_command, build.source.of(SlashCommand)),
        *(_server(build, server) for server in build.source.of(McpServer)),
        Output(deliveries=[Delivery("hooks", "emulated", HOOKS)], nested_instructions="runtime"),
    )


def _agent(build: Build, agent: Agent) -> Output:
    native = (*TOOLS, "delegates", "steps", "temperature")
    limits = render.limits(build, agent, native, ("shell-writes",))
    model, fidelity, note = build.model(agent, ID), limits.fidelity, limits.note
    if model and "/" not in model:  # the agent would not start
        dropped = f"model '{model}' is left out: write it as provider/{model}"
        model, fidelity, note = None, "advisory", "; ".join(filter(None, [note, dropped]))
    fields = {
        "description": render.summary(agent),
        "mode": "all",
        "model": model,
        "temperature": agent.temperature,
        "steps": agent.steps,
        "permission": _permission(build, agent) or None,
    }
    return render.item_file(
        agent,
        f".opencode/agents/{agent.name}.md",
        render.markdown(fields | agent.overrides.get(ID, {}), limits.body),
        fidelity,
        note,
        loaded=f"- {agent.name}: {render.summary(agent)}\n",
        yields_to=[f".opencode/agent/{agent.name}.md"],
    )


def _permission(build: Build, agent: Agent) -> dict[str, Any]:
    """Tools are only ever denied: an agent's `allow` would beat the project's own `deny`."""
    withheld = render.tool_names([tool for tool in TOOLS if not agent.can(tool)], PERMISSIONS)
    if agent.tools is not None:
        withheld += (f"{server.name}_*" for server in build.source.of(McpServer))
    permission: dict[str, Any] = dict.fromkeys(withheld, "deny")
    if agent.can("delegate") and agent.delegates is not None:
        # The last rule that matches wins.
        permission["task"] = {"*": "deny", **dict.fromkeys(agent.delegates, "allow")}
    return permission


def _skill(skill: Skill) -> Delivery:
    listed = (
        f"  <skill>\n    <name>{skill.name}</name>\n"
        f"    <description>{render.summary(skill)}</description>\n"
        f"    <location>{render.SHARED_SKILLS}/{skill.name}/SKILL.md</location>\n  </skill>\n"
    )
    if skill.disable_model_invocation:
        return Delivery(skill.id, "advisory", "version 1 offers it to the model too", listed)
    return Delivery(skill.id, "native", loaded=listed)


def _command(command: SlashCommand) -> Output:
    fields = {"description": render.summary(command)} | command.overrides.get(ID, {})
    return render.item_file(
        command,
        f".opencode/commands/{command.name}.md",
        render.markdown(fields, command.body),
        yields_to=[f".opencode/command/{command.name}.md"],
    )


def _server(build: Build, server: McpServer) -> Output:
    fields = render.mcp_fields(server, r"{env:\1}")
    if not server.url:
        fields["command"] = [fields["command"], *fields.pop("args", ())]
        if "env" in fields:
            fields["environment"] = fields.pop("env")
    path = "opencode.jsonc" if build.tree.exists("opencode.jsonc") else "opencode.json"
    fields = {"type": "remote" if server.url else "local"} | fields
    return render.mcp_entry(server, ID, path, "mcp", fields, **SCHEMA)
