"""Codex's native files."""

import tomlkit

from reporeins.api import Delivery, Entry, File, Output, render
from reporeins.api.instructions import ROOT_FILE, users_text
from reporeins.api.items import Agent, Document, McpServer, Rule, Skill
from reporeins.api.project import Build

from .servers import CONFIG, server_entry

ID = "codex"
CHAIN_BYTES = 32 * 1024
"""Codex cuts the AGENTS.md files from the root down to its folder at this size, together."""
ROLES_TOKENS, DESCRIPTIONS_TOKENS = 570, 380
"""Codex describes its own roles once a project has agents, and its own skills along with ours."""
POLICY = "agents/openai.yaml"
USER_ONLY = "policy:\n  allow_implicit_invocation: false\n"
READING = " The exception is reading and searching files, with cat, sed -n, ls and rg."
HOOKS = "Codex cannot ask, so a guard denies instead"
STEPS = (
    "Trust the project when Codex asks: until then it ignores .codex/.",
    "Run /hooks in Codex and trust each reporeins hook: until then it skips them, silently.",
)


def compile_content(build: Build) -> Output:
    return render.combine(
        render.hidden_instructions(build, "AGENTS.override.md"),
        _room(build),
        render.rules_by_hook(build),
        *(_agent(build, agent) for agent in build.source.of(Agent)),
        Output(overhead=ROLES_TOKENS if build.source.of(Agent) else 0),
        _skills(build),
        render.command_skills(build, ID, ".codex/skills", {POLICY: USER_ONLY}),
        *map(server_entry, build.source.of(McpServer)),
        Output((), [Delivery("hooks", "native", HOOKS)], "native", "runtime", STEPS),
    )


def _room(build: Build) -> Output:
    """Raises the cap where the root file leaves little of it, since our block comes last."""
    texts = [rule.body for rule in build.source.of(Rule) if not rule.globs]
    texts += (doc.path + doc.description for doc in build.source.of(Document))
    size = len(users_text(build.tree, ROOT_FILE)) + len("\n\n".join(texts).encode())
    if size < CHAIN_BYTES * 3 // 4:
        return Output()
    return Output(
        [Entry(CONFIG, ("project_doc_max_bytes",), CHAIN_BYTES * (size // CHAIN_BYTES + 2))]
    )


def _agent(build: Build, agent: Agent) -> Output:
    """Codex accepts a sandbox mode here and ignores it, so only the hook limits an agent."""
    hooked = ("edit", "shell", "delegate", "shell-writes", "delegates")
    limits = render.limits(build, agent, (), hooked)
    body = limits.body
    if agent.can("read") and not agent.can("shell"):
        body += READING
    fields = {"name": agent.name, "description": render.summary(agent)}
    if model := build.model(agent, ID):
        fields["model"] = model
    fields["developer_instructions"] = tomlkit.string(f"{body}\n", multiline=True)
    return render.item_file(
        agent,
        f".codex/agents/{agent.name}.toml",
        f"# {render.BANNER}\n{tomlkit.dumps(fields | agent.overrides.get(ID, {}))}",
        limits.fidelity,
        limits.note,
        loaded=f"{agent.name}: {{\n{render.summary(agent)}\n}}\n",
    )


def _skills(build: Build) -> Output:
    skills = build.source.of(Skill)
    homes = {skill.id: f"{render.SHARED_SKILLS}/{skill.name}" for skill in skills}
    shared = render.skills(build, render.SHARED_SKILLS, _skill)
    files = {file.path: file for file in shared.changes if isinstance(file, File)}
    policies = [
        files[f"{homes[skill.id]}/SKILL.md"]._replace(path=path, content=USER_ONLY)
        for skill in skills
        if skill.disable_model_invocation and (path := f"{homes[skill.id]}/{POLICY}") not in files
    ]
    # By default the model is told only the names of skills.
    described = [Entry(CONFIG, ("features", "omit_skill_descriptions"), False)] if skills else []
    overhead = DESCRIPTIONS_TOKENS if described else 0
    return render.combine(shared, Output([*policies, *described], overhead=overhead))


def _skill(skill: Skill) -> Delivery:
    path = f"{render.SHARED_SKILLS}/{skill.name}/SKILL.md"
    listed = f"- {skill.name}: {render.summary(skill)} (file: {path})\n"
    return Delivery(skill.id, "native", loaded="" if skill.disable_model_invocation else listed)
