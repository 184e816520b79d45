"""The model of `.reporeins/config.yaml`."""

from typing import Any, Literal

from attrs import Factory, field, frozen

Tier = Literal["top", "mid", "fast"]

CONFIG_PATH = ".reporeins/config.yaml"
CONFIG_VERSION = 1


@frozen
class Patterns:
    """Globs over paths, and over whole command lines."""

    paths: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()


@frozen
class Policy:
    """What the project changes about the guards."""

    rules: dict[str, Literal["ask", "deny", "off"]] = Factory(dict)
    ask: Patterns = Patterns()
    deny: Patterns = Patterns()
    exempt: Patterns = Patterns()


@frozen
class PluginChoices:
    """Installed plugins to leave out, by the names that `reporeins plugins` shows."""

    disable: tuple[str, ...] = ()


def _lowered(routes: dict[Any, dict[str, str]]) -> dict[Any, dict[str, str]]:
    return {
        name.lower(): {harness.lower(): model for harness, model in models.items()}
        for name, models in routes.items()
    }


@frozen
class Models:
    """The model of each tier on each harness. A tier that is left out inherits the user's."""

    tiers: dict[Tier, dict[str, str]] = field(factory=dict, converter=_lowered)
    agents: dict[str, dict[str, str]] = field(factory=dict, converter=_lowered)
    """The same for single agents, by name. It wins over the agent's tier."""
    independent: tuple[str, ...] = ()
    """Agents that must differ in model family from the agents that edit."""


@frozen
class OutsideCatalog:
    """A catalog that is no plugin. `update` copies it into the project."""

    source: str = ""
    """A git URL, or a folder by its path from the root."""
    ref: str = ""
    """A branch, tag or commit. Without it, the repository's default branch."""
    path: str = ""
    """The catalog's folder inside the source."""


@frozen
class Config:
    """A project's choices."""

    version: int = CONFIG_VERSION
    name: str = ""
    domain: str = ""
    harnesses: tuple[str, ...] = ()
    stacks: tuple[str, ...] = ()
    profiles: tuple[str, ...] = ("core",)
    commands: dict[str, str] = Factory(dict)
    """Shell lines by role: install, build, test, lint, typecheck, or any other."""
    models: Models = Models()
    budgets: dict[str, int] = Factory(dict)
    """Token budgets by name; each plugin has the defaults of its own."""
    policy: Policy = Policy()
    include: tuple[str, ...] = ()
    """Optional items to take, such as `agents/planner`."""
    drop: tuple[str, ...] = ()
    catalogs: dict[str, OutsideCatalog] = Factory(dict)
    plugins: PluginChoices = PluginChoices()
    sections: dict[str, Any] = field(factory=dict, metadata={"derived": True})
    """The plugins' own top-level keys that the file sets, each as its model."""

    def section[T](self, model: type[T]) -> T:
        """A plugin's section, with its defaults where the file leaves it out."""
        found = (value for value in self.sections.values() if isinstance(value, model))
        return next(found, None) or model()
