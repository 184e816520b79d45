"""The `gates` section of `config.yaml`, and what the gates need to know of the source."""

import posixpath
from typing import TYPE_CHECKING, Any

from attrs import asdict, frozen

from reporeins.api import Refusal
from reporeins.api.config import CONFIG_PATH
from reporeins.api.items import Agent, Skill

if TYPE_CHECKING:
    from reporeins.api.project import Project


@frozen
class GateSettings:
    """What `gate` checks."""

    skip: tuple[str, ...] = ()
    """Gates that run only when they are named."""
    adr_folder: str = ""
    """Where decisions are recorded, if not in a folder named adr, adrs or decisions."""
    docs: tuple[str, ...] = ()
    """Globs of more Markdown files for the docs gate."""
    allowed_models: tuple[str, ...] = ()
    """The models that may be pinned; `*` is any text. Empty allows all."""


def compiled(project: Project) -> dict[str, Any]:
    settings = project.config.section(GateSettings)
    folder = settings.adr_folder and posixpath.normpath(settings.adr_folder.replace("\\", "/"))
    if folder.startswith(("/", "..")) or ":" in folder:
        cause = f"gates: adr_folder is '{folder}'"
        raise Refusal(cause, CONFIG_PATH, remedy="Give a folder inside the repository.")
    skills = {skill.name for skill in project.source.of(Skill)}
    agents = project.source.of(Agent)
    singled = [agent for agent in agents if agent.name in project.config.models.agents]
    read = sorted({path for harness in project.harnesses for path in harness.reads})
    return asdict(settings) | {
        "adr_folder": folder,
        "commands": project.config.commands,
        "routing": {f"tier {tier}": models for tier, models in project.config.models.tiers.items()}
        | {f"agent {agent.name}": project.routes(agent) for agent in singled},
        "route_of": {agent.name: f"tier {agent.tier}" for agent in agents if agent.tier}
        | {agent.name: f"agent {agent.name}" for agent in singled},
        "foreign_skills": [
            [agent.file, name] for agent in agents for name in agent.skills if name not in skills
        ],
        "skill_folders": [path for path in read if path.endswith("/skills")],
        "agent_folders": {
            path: [h.id for h in project.harnesses if path in h.terms.get("agents", "")]
            or project.readers(path)
            for path in read
            if path.endswith(("/agents", "/agent"))
        },
    }
