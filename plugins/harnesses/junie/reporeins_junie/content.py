"""Junie's native files. None of them is `.junie/AGENTS.md`, which would hide the root's."""

import re

from reporeins.api import Delivery, Entry, Output, render
from reporeins.api.items import Agent, McpServer, Skill, SlashCommand, Tool
from reporeins.api.project import Build

ID = "junie"
TOOL_NAMES: dict[Tool, tuple[str, ...]] = {
    "read": ("Read",),
    "search": ("Grep", "Glob"),
    "edit": ("Edit", "Write"),
    "shell": ("Bash",),
    "web": ("WebSearch",),
}
AGENT_NAME = re.compile(r"[a-z][a-z0-9-]*")
NAMED_ARGUMENT = re.compile(r"\$(?!prompt\b)[A-Za-z_]\w*")
LEGACY = (".junie/guidelines.md", ".junie/guidelines")


def compile_content(build: Build) -> Output:
    steps = [
        "Run `reporeins compile --user` on each machine: Junie takes hooks only from your home.",
        "Decline Junie's offer to import other agents' files: the copies would hide AGENTS.md.",
        *(
            f"Move the text of {path} into AGENTS.md: Junie now reads that in its place."
            for path in filter(build.tree.exists, LEGACY)
        ),
    ]
    return render.combine(
        render.hidden_instructions(build, ".junie/AGENTS.md"),
        render.rules_by_index(build),
        *(_agent(build, agent) for agent in build.source.of(Agent)),
        render.skills(build, render.SHARED_SKILLS, _skill),
        *map(_command, build.source.of(SlashCommand)),
        *map(_server, build.source.of(McpServer)),
        Output(deliveries=[render.USER_HOOKS], steps=steps),
    )


def _agent(build: Build, agent: Agent) -> Output:
    if not AGENT_NAME.fullmatch(agent.name):
        note = "Junie needs a name that starts with a letter and has only a-z, 0-9 and hyphens"
        return Output(deliveries=[Delivery(agent.id, "lost", note)])
    limits = render.limits(build, agent, (*TOOL_NAMES, "delegate", "skills", "steps"))
    tools = None
    if limits.tools is not None:  # an empty list would grant everything
        tools = render.tool_names(limits.tools, TOOL_NAMES) or ["AskUserQuestion"]
    fields = {
        "name": agent.name,
        "description": render.summary(agent),
        "tools": tools,
        "model": build.model(agent, ID),
        "skills": agent.skills or None,
        "maxTurns": agent.steps,
    }
    return render.item_file(
        agent,
        f".junie/agents/{agent.name}.md",
        render.markdown(fields | agent.overrides.get(ID, {}), limits.body),
        limits.fidelity,
        limits.note,
        loaded=f"- {agent.name}: {render.summary(agent)}\n",
        yields_to=[f".agents/{agent.name}.md"],
    )


def _skill(skill: Skill) -> Delivery:
    listed = f"- {skill.name}: {render.summary(skill)}\n"
    if skill.disable_model_invocation:
        return Delivery(skill.id, "advisory", "Junie may offer it to the model too", listed)
    return Delivery(skill.id, "native", loaded=listed)


def _command(command: SlashCommand) -> Output:
    """Every `$word` in a command is an argument to Junie, and `$prompt` is the free text."""
    body = re.sub(r"\$ARGUMENTS\b", "$prompt", command.body)
    fields = {
        "description": render.summary(command),
        "allowPromptArgument": "$prompt" in body or None,
    }
    named = ", ".join(dict.fromkeys(NAMED_ARGUMENT.findall(body)))
    return render.item_file(
        command,
        f".junie/commands/{command.name}.md",
        render.markdown(fields | command.overrides.get(ID, {}), body),
        "advisory" if named else "native",
        named and f"Junie will ask for a value for {named}",
    )


def _server(server: McpServer) -> Output:
    """Junie has no known syntax for variables, and a secret must not be written out."""
    fields, delivery = render.mcp_fields(server), Delivery(server.id, "native")
    if render.variables(server):
        if server.url:
            return Output(deliveries=[Delivery(server.id, "lost", "Junie expands no variables")])
        fields = render.through_shell(server)
        delivery = Delivery(server.id, "emulated", render.THROUGH_SHELL)
    key, value = ("mcpServers", server.name), fields | server.overrides.get(ID, {})
    return Output([Entry(".junie/mcp/mcp.json", key, value, item=server.id)], [delivery])
