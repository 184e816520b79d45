"""What config's `models` comes to, and whether the agents that check are independent."""

from collections.abc import Iterator

from reporeins.api import Finding
from reporeins.api.compilation import Compilation
from reporeins.api.config import CONFIG_PATH
from reporeins.api.families import family
from reporeins.api.items import Agent
from reporeins.api.project import Project
from reporeins_runtime.errors import did_you_mean

SAME_FAMILY = "models.same-family"


def with_agents(compilation: Compilation) -> list[str]:
    """The selected harnesses that get any agent."""
    return [
        harness
        for harness, deliveries in compilation.deliveries.items()
        if any(d.item.startswith("agents/") and d.fidelity != "lost" for d in deliveries)
    ]


def findings(compilation: Compilation) -> list[Finding]:
    project = compilation.build
    models = project.config.models
    agents = {agent.name: agent for agent in project.source.of(Agent)}
    independent = list(dict.fromkeys(n.lower().removeprefix("agents/") for n in models.independent))
    found = [
        Finding(
            "models.agent",
            "warning",
            f"models names '{name}', which is no agent here",
            CONFIG_PATH,
            remedy=did_you_mean(name, list(agents)),
        )
        for name in dict.fromkeys((*models.agents, *independent))
        if name not in agents
    ]
    checkers = [agents[name] for name in independent if name in agents]
    for harness in with_agents(compilation):
        for checker in checkers:
            found += _dependence(project, checker, harness)
    return found


def _dependence(project: Project, checker: Agent, harness: str) -> Iterator[Finding]:
    authors = {
        agent.name: project.model(agent, harness) or ""
        for agent in project.source.of(Agent)
        if not agent.read_only and agent.name != checker.name
    }
    own = project.model(checker, harness) or ""
    same = [name for name, model in authors.items() if own and _line(model) == _line(own)]
    unknown = [name for name, model in {checker.name: own, **authors}.items() if not family(model)]
    if same:
        message = f"on {harness}, {checker.name} is in the {_line(own)} family, like {same[0]}"
        remedy = (
            f"Give it another family: `reporeins models set {checker.name} MODEL "
            f"--harness {harness}`. Or take it off models.independent."
        )
        yield Finding(SAME_FAMILY, "critical", message, CONFIG_PATH, remedy=remedy)
    elif unknown:
        message = (
            f"on {harness}, {checker.name} may share the authors' family: "
            f"{unknown[0]} is not pinned to a known one"
        )
        remedy = f"Pin it, or its tier: `reporeins models set {unknown[0]} MODEL`."
        yield Finding("models.unknown-family", "warning", message, CONFIG_PATH, remedy=remedy)


def _line(model: str) -> str:
    return family(model) or model.lower()
