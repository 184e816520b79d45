"""What hooks are given."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from attrs import frozen

from reporeins.api.config import Config
from reporeins.api.declarations import Harness, Runtime
from reporeins.api.items import Agent, Source
from reporeins.api.tree import Tree


@frozen
class Project:
    """A repository with its config and resolved source."""

    tree: Tree
    config: Config
    source: Source
    harnesses: tuple[Harness, ...]
    """The selection, in order of id."""

    @property
    def root(self) -> Path:
        return self.tree.root

    def readers(self, path: str) -> list[str]:
        """The ids of the selected harnesses that load this file or folder."""
        return [h.id for h in self.harnesses if path in (*h.reads, *h.instruction_files)]

    def model(self, agent: Agent, harness: str) -> str | None:
        """The model that config routes this agent to, or None to inherit the user's."""
        return self.routes(agent).get(harness)

    def routes(self, agent: Agent) -> dict[str, str]:
        """The agent's model on each harness where config pins one."""
        models = self.config.models
        of_tier = models.tiers.get(agent.tier, {}) if agent.tier else {}
        return of_tier | models.agents.get(agent.name, {})


@frozen
class Build(Project):
    """A project being compiled."""

    runtimes: Mapping[str, Runtime]
    """By plugin name."""
    setup: tuple[Mapping[str, Any], ...] = ()
    """The steps that prepare a cloud agent's machine."""

    def provides(self, capability: str) -> bool:
        return any(capability in runtime.provides for runtime in self.runtimes.values())
