"""The items of a source, as they stand once layers, templates and `extends` are resolved."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar, Literal

from attrs import Factory, field, frozen

from reporeins.api.config import Tier

Tool = Literal["read", "search", "edit", "shell", "web", "delegate"]
TOOLS: tuple[Tool, ...] = ("read", "search", "edit", "shell", "web", "delegate")
DERIVED = {"derived": True}
"""Marks a field that does not come from frontmatter."""


@frozen
class Resource:
    """A file that travels with a skill, by its path inside the skill's folder."""

    path: str
    content: bytes
    executable: bool = False


@frozen(kw_only=True)
class Item:
    """What every kind has."""

    kind: ClassVar[str]
    name: str = field(default="", metadata=DERIVED)
    body: str = field(default="", metadata=DERIVED)
    layer: str = field(default="project", metadata=DERIVED)
    """`project`, or the name of the catalog that defined it last."""
    file: str = field(default="", metadata=DERIVED)
    """Where it was defined last, for messages."""
    description: str = ""
    extends: str = ""
    when: dict[str, Any] = Factory(dict)
    optional: bool = False
    """Left out unless config's `include` names it."""
    abstract: bool = False
    """Only there to be extended."""
    overrides: dict[str, dict[str, Any]] = Factory(dict)
    """Native fields by harness id, written as they are over the compiled ones."""
    imported: tuple[str, ...] = ()
    """Where `import` took it from. `uninstall` leaves native files for such an item."""

    @property
    def id(self) -> str:
        return f"{self.kind}/{self.name}"


@frozen(kw_only=True)
class Rule(Item):
    """Guidance: always on without `globs`, otherwise loaded when a matching file is touched."""

    kind = "rules"
    globs: tuple[str, ...] = field(default=(), metadata={"aliases": ("paths", "applyTo")})
    """Once resolved: relative to the root, with `**/` before a bare name and braces expanded."""


@frozen(kw_only=True)
class Agent(Item):
    """A persona with limits. Once resolved, `body` includes the `never` list."""

    kind = "agents"
    tools: tuple[Tool, ...] | None = None
    """None means every tool."""
    tier: Tier | None = None
    steps: int | None = None
    temperature: float | None = None
    skills: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    level: Literal["junior", "mid", "senior"] | None = None
    coordinator: bool = False
    """Cannot edit, but may start agents that can."""
    delegates: tuple[str, ...] | None = None
    """The only agents that it may start; None means any. Once resolved, a read-only agent has
    read-only ones here, and an agent with nobody to start has lost the `delegate` tool."""

    def can(self, tool: Tool) -> bool:
        return self.tools is None or tool in self.tools

    @property
    def read_only(self) -> bool:
        return not self.can("edit")


@frozen(kw_only=True)
class Skill(Item):
    """A procedure in the Agent Skills format, loaded on demand."""

    kind = "skills"
    license: str = ""
    compatibility: str = ""
    metadata: dict[str, str] = Factory(dict)
    allowed_tools: tuple[str, ...] = ()
    disable_model_invocation: bool = False
    resources: tuple[Resource, ...] = field(default=(), metadata=DERIVED)


@frozen(kw_only=True)
class SlashCommand(Item):
    """A prompt that the user starts by name; `$ARGUMENTS` stands for what they type after it."""

    kind = "commands"
    argument_hint: str = ""


@frozen(kw_only=True)
class McpServer(Item):
    """A local (`command`) or remote (`url`) server. `${VAR}` refers to the environment."""

    kind = "mcp"
    command: str = ""
    args: tuple[str, ...] = field(default=(), metadata={"split": False})
    env: dict[str, str] = Factory(dict)
    url: str = ""
    headers: dict[str, str] = Factory(dict)


@frozen(kw_only=True)
class Document(Item):
    """Text that agents open when they need it, at `path`."""

    kind = "docs"
    listed: bool = True
    """Named in AGENTS.md. An unlisted one is found through the items that refer to it."""

    @property
    def path(self) -> str:
        return f".reporeins/compiled/docs/{self.name}.md"


@frozen(kw_only=True)
class Seed(Item):
    """A file written once, at the path `name`, and then the user's."""

    kind = "seeds"


@frozen(kw_only=True)
class ProjectHook(Item):
    """A Python module, in `body`, whose functions are named after runtime events."""

    kind = "hooks"


KINDS: dict[str, type[Item]] = {
    model.kind: model
    for model in (Rule, Agent, Skill, SlashCommand, McpServer, Document, Seed, ProjectHook)
}


@frozen
class Source:
    """Every item that applies to a project, sorted by id."""

    items: tuple[Item, ...] = ()

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def of[T: Item](self, model: type[T]) -> list[T]:
        if model not in self._by_model:
            self._by_model[model] = [item for item in self.items if isinstance(item, model)]
        return self._by_model[model].copy()

    @cached_property
    def _by_model(self) -> dict[type, list[Any]]:
        return {}

    @property
    def scoped_rules(self) -> list[Rule]:
        return [rule for rule in self.of(Rule) if rule.globs]
