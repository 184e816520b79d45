"""Copilot's native files, for the CLI, VS Code and the cloud agent."""

from reporeins.api import Delivery, Output, render
from reporeins.api.items import TOOLS, Agent, McpServer, Rule, Skill, Tool
from reporeins.api.project import Build

from .cloud import setup_steps

ID = "copilot"
MOST_NATIVE_RULES = 20
"""The client lists every scoped rule in every session; a hook costs nothing until one is due."""
TABLE_TOKENS = 120
"""What it writes above that list."""
TOOL_NAMES: dict[Tool, tuple[str, ...]] = {
    "read": ("read",),
    "search": ("search",),
    "edit": ("edit",),
    "shell": ("execute",),
    "web": ("web",),
    "delegate": ("agent",),
}
TRUST = "Start Copilot at the root and trust it: until then it skips hooks and MCP, silently."
COMMON_MCP, OWN_MCP = ".mcp.json", ".github/mcp.json"


def compile_content(build: Build) -> Output:
    return render.combine(
        _rules(build),
        *(_agent(build, agent) for agent in build.source.of(Agent)),
        render.skills(build, render.SHARED_SKILLS, _skill),
        render.command_skills(build, ID, ".github/skills"),
        _servers(build),
        Output(
            setup_steps(build),
            [Delivery("hooks", "native")],
            nested_instructions="unread",
            steps=[TRUST],
        ),
    )


def _rules(build: Build) -> Output:
    rules = build.source.scoped_rules
    if len(rules) > MOST_NATIVE_RULES:
        return render.rules_by_hook(build)
    return render.combine(*map(_rule, rules), Output(overhead=TABLE_TOKENS if rules else 0))


def _rule(rule: Rule) -> Output:
    path, globs = f".github/instructions/{rule.name}.instructions.md", ",".join(rule.globs)
    fields = {"description": rule.description or None, "applyTo": globs}
    return render.item_file(
        rule,
        path,
        render.markdown(fields | rule.overrides.get(ID, {}), rule.body),
        loaded=f"| {globs} | '{path}' | {rule.description} |\n",
        yields_to=[f".claude/rules/{rule.name}.md"],
    )


def _agent(build: Build, agent: Agent) -> Output:
    limits = render.limits(build, agent, (*TOOLS, "skills"), ("shell-writes", "delegates"))
    tools = None
    if limits.tools is not None:
        tools = [*render.tool_names(limits.tools, TOOL_NAMES), "skill"]
    fields = {
        "name": agent.name,
        "description": render.summary(agent),
        "tools": tools,
        "model": build.model(agent, ID),
        "skills": agent.skills or None,
        "include-custom-instructions": True,  # or it would not get AGENTS.md
    }
    return render.item_file(
        agent,
        f".github/agents/{agent.name}.agent.md",
        render.markdown(fields | agent.overrides.get(ID, {}), limits.body),
        limits.fidelity,
        limits.note,
        loaded=f"- **{agent.name}**: {render.summary(agent)}\n",
        yields_to=[f".github/agents/{agent.name}.md", f".claude/agents/{agent.name}.md"],
    )


def _skill(skill: Skill) -> Delivery:
    listed = (
        f"<skill>\n  <name>{skill.name}</name>\n"
        f"  <description>{render.summary(skill)}</description>\n"
        "  <location>project</location>\n</skill>\n"
    )
    return Delivery(skill.id, "native", loaded="" if skill.disable_model_invocation else listed)


def _servers(build: Build) -> Output:
    """The CLI ignores its own file once the common one exists, so join the one that is in use."""
    servers = build.source.of(McpServer)
    if not servers:
        return Output()
    own = build.tree.exists(OWN_MCP)
    common = not own or build.tree.exists(COMMON_MCP) or build.readers(COMMON_MCP) != [ID]
    editor = render.combine(*map(_editor_server, servers))
    hidden = f"Move your servers from {OWN_MCP} to {COMMON_MCP}: Copilot reads only the second."
    return render.combine(
        render.mcp_json(build, COMMON_MCP if common else OWN_MCP)._replace(deliveries=()),
        editor,
        Output(steps=[hidden] if own and common else []),
    )


def _editor_server(server: McpServer) -> Output:
    fields = {"type": "http" if server.url else "stdio"} | render.mcp_fields(server, r"${env:\1}")
    return render.mcp_entry(server, ID, ".vscode/mcp.json", "servers", fields)
