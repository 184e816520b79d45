"""Registers the roles guard."""

from typing import TYPE_CHECKING

from reporeins.api import Hook, Runtime, Section, hookimpl

if TYPE_CHECKING:
    from reporeins.api.project import Project


@hookimpl
def reporeins_section() -> Section:
    return Section("roles", f"{__package__}.section:Roles")


@hookimpl
def reporeins_runtime(project: Project) -> Runtime:
    from reporeins.api.globs import normalise
    from reporeins.api.items import TOOLS, Agent

    from .runtime.rules import RULES
    from .section import Roles

    agents = {
        agent.name.lower(): {
            "lacks": [tool for tool in TOOLS if not agent.can(tool)],
            "delegates": None if agent.delegates is None else list(agent.delegates),
            "junior": agent.level == "junior",
            "coordinator": agent.coordinator,
        }
        for agent in project.source.of(Agent)
    }
    seniors = [agent.name for agent in project.source.of(Agent) if agent.level == "senior"]
    given = filter(str.strip, project.config.section(Roles).senior_paths)
    paths = [form for glob in given for form in normalise([glob]) or ("**",)]
    settings = {"agents": agents, "seniors": seniors, "senior_paths": paths}
    hook = Hook("before_tool", f"{__package__}.runtime.guard:check", guard=True)
    return Runtime(str(__package__), (hook,), settings, RULES.summaries, provides=("tool-limits",))
