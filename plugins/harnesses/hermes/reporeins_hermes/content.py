"""What Hermes can take from a project. All but AGENTS.md waits for `compile --user`."""

from reporeins.api import Delivery, Output, render
from reporeins.api.items import Agent, Item, McpServer, Skill, SlashCommand
from reporeins.api.project import Build

COMMANDS = ".hermes/skills"
LISTED_CHARACTERS = 60
PREAMBLE_TOKENS = 410
"""What Hermes writes above its list of skills. A user who has other skills pays it anyway."""
UNLISTED = "Hermes finds it only after `reporeins compile --user`"
NO_AGENTS = "Hermes has no agent files"
NO_SERVERS = "Hermes has servers only for all your projects: add it to its config.yaml"
STEPS = (
    "Run `reporeins compile --user` on each machine, and accept the hooks when Hermes asks.",
    "Until then, start Hermes at the root: it reads only the AGENTS.md of its start folder.",
)


def compile_content(build: Build) -> Output:
    commands = render.command_skills(build, "hermes", COMMANDS)
    items = {command.id: command for command in build.source.of(SlashCommand)}
    return render.combine(
        render.hidden_instructions(build, ".hermes.md", "HERMES.md"),
        render.rules_by_index(build),
        render.skills(build, render.SHARED_SKILLS, _skill),
        Output(
            commands.changes,
            [d if d.fidelity == "lost" else _skill(items[d.item]) for d in commands.deliveries],
        ),
        Output(
            deliveries=[
                *(Delivery(agent.id, "lost", NO_AGENTS) for agent in build.source.of(Agent)),
                *(Delivery(item.id, "lost", NO_SERVERS) for item in build.source.of(McpServer)),
                render.USER_HOOKS,
            ],
            steps=STEPS,
            overhead=PREAMBLE_TOKENS if items or build.source.of(Skill) else 0,
        ),
    )


def _skill(item: Item) -> Delivery:
    listed = f"  {item.name}:\n    - {item.name}: {render.summary(item)[:LISTED_CHARACTERS]}\n"
    if isinstance(item, Skill) and not item.disable_model_invocation:
        return Delivery(item.id, "emulated", UNLISTED, listed)
    return Delivery(item.id, "advisory", f"{UNLISTED}, and offers it to the model too", listed)
