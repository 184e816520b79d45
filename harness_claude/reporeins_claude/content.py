"""Claude Code's native files."""

import posixpath
import re

from reporeins.api import Block, Delivery, Output, render
from reporeins.api.instructions import ROOT_FILE, is_copy, users_text
from reporeins.api.items import TOOLS, Agent, Skill, SlashCommand, Tool
from reporeins.api.project import Build
from reporeins_runtime.tokens import count_tokens

ID = "claude"
POINTER = ".claude/CLAUDE.md"
UNFOLLOWED = f"If you were not given the root {ROOT_FILE}, read it first."
"""For a session that starts in a subfolder of a fresh clone: it has neither imports nor hooks."""
HEADING_TOKENS, PREAMBLE_TOKENS = 30, 55
"""What the client writes above each instruction file, path included, and above the first."""
TOOL_NAMES: dict[Tool, tuple[str, ...]] = {
    "read": ("Read",),
    "search": ("Grep", "Glob"),
    "edit": ("Edit", "Write", "NotebookEdit"),
    "shell": ("Bash",),
    "web": ("WebFetch", "WebSearch"),
    "delegate": ("Agent",),
}
NO_IMPORTS = re.compile(rb"```.*?(?:```|\Z)|<!--.*?(?:-->|\Z)|`[^`\n]*`", re.DOTALL)
IMPORT = re.compile(rb"(?<!\S)@([^\s#]+)")


def compile_content(build: Build) -> Output:
    return render.combine(
        _instructions(build),
        _rules(build),
        *(_agent(build, agent) for agent in build.source.of(Agent)),
        render.skills(build, ".claude/skills", _skill),
        render.commands(build, _command),
        render.mcp_json(build),
        Output(deliveries=[Delivery("hooks", "native")]),
    )


def _instructions(build: Build) -> Output:
    """Any CLAUDE.md, even a teammate's local one, hides every AGENTS.md, so import the root's."""
    reached = any(_brings_root(build, path) for path in ("CLAUDE.md", POINTER))
    if reached:
        return Output(nested_instructions="runtime")
    pointer = Block(POINTER, f"@../{ROOT_FILE}\n{UNFOLLOWED}")
    overhead = count_tokens(pointer.text) + HEADING_TOKENS
    if not users_text(build.tree, ROOT_FILE):
        overhead += HEADING_TOKENS + PREAMBLE_TOKENS
    return Output([pointer], nested_instructions="runtime", overhead=overhead)


def _brings_root(build: Build, path: str) -> bool:
    if is_copy(build.tree, path):
        return True
    names = IMPORT.findall(NO_IMPORTS.sub(b" ", users_text(build.tree, path)))
    folder = posixpath.dirname(path)
    targets = (posixpath.join(folder, name.decode(errors="replace")) for name in names)
    return ROOT_FILE in map(posixpath.normpath, targets)


def _rules(build: Build) -> Output:
    if len(build.readers(".claude/rules")) > 1:  # the other reader would get each rule twice
        return render.rules_by_hook(build)
    return render.combine(
        *(
            render.item_file(
                rule,
                f".claude/rules/{rule.name}.md",
                render.markdown({"paths": rule.globs} | rule.overrides.get(ID, {}), rule.body),
            )
            for rule in build.source.scoped_rules
        )
    )


def _agent(build: Build, agent: Agent) -> Output:
    limits = render.limits(build, agent, (*TOOLS, "steps", "skills"), ("shell-writes", "delegates"))
    tools = None
    if limits.tools is not None:
        tools = ", ".join([*render.tool_names(limits.tools, TOOL_NAMES), "Skill"])
    fields = {
        "name": agent.name,
        "description": render.summary(agent),
        "tools": tools,
        "model": build.model(agent, ID),
        "maxTurns": agent.steps,
        "skills": agent.skills or None,
    }
    return render.item_file(
        agent,
        f".claude/agents/{agent.name}.md",
        render.markdown(fields | agent.overrides.get(ID, {}), limits.body),
        limits.fidelity,
        limits.note,
        loaded=f"- {agent.name}: {render.summary(agent)} (Tools: {tools or 'All tools'})\n",
    )


def _skill(skill: Skill) -> Delivery:
    listed = "" if skill.disable_model_invocation else f"- {skill.name}: {render.summary(skill)}\n"
    return Delivery(skill.id, "native", loaded=listed)


def _command(command: SlashCommand) -> Output:
    fields = {
        "description": render.summary(command),
        "argument-hint": command.argument_hint or None,
        "disable-model-invocation": True,
    }
    return render.item_file(
        command,
        f".claude/commands/{command.name}.md",
        render.markdown(fields | command.overrides.get(ID, {}), command.body),
        yields_to=[f".claude/skills/{command.name}/SKILL.md"],
    )
