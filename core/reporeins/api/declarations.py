"""What a plugin says about itself. References of the form `module:name` are imported on need."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, NamedTuple


class Harness(NamedTuple):
    """A client. Its plugin takes part only when config lists `id` under `harnesses`."""

    id: str
    title: str
    terms: Mapping[str, str]
    """Its names for: instructions, rules, agents, skills, commands, mcp, hooks."""
    instruction_files: tuple[str, ...] = ("AGENTS.md",)
    """Root files that it loads in every session, its own and other clients'."""
    reads: tuple[str, ...] = ()
    """Every other file and folder that it loads from a project, its own and other clients'."""
    can_ask: bool = False
    """Whether a hook can put a call to the human."""
    optional: bool = False
    """Left out of what `init` proposes where it detects no harness at all."""
    verified: tuple[str, ...] = ()
    """The client versions that the live suite runs."""
    driver: str = ""
    """`module:name` of its `reporeins.api.live.Driver`, where the client can run headless."""


class Catalog(NamedTuple):
    """A folder with the shape of `.reporeins/`.

    A `common` catalog always applies, an `area` when config lists `name` under `profiles`, a
    `stack` when it lists it under `stacks`. A plugin none of whose catalogs apply takes no part.
    """

    name: str
    path: Path
    layer: Literal["common", "area", "stack"] = "common"


class Command(NamedTuple):
    """A subcommand, imported only when it is run."""

    name: str
    """One word, or `new KIND` to add a kind of skeleton."""
    summary: str
    target: str
    """`module:name` of a click command, or for a vendored one, of its `define(parser)`."""
    vendored: bool = False
    """Also runs as `python3 .reporeins/run.py NAME`; `target` is inside a `runtime` subpackage."""


class Hook(NamedTuple):
    """A runtime function that takes an `Event` and returns or yields `Verdict`s."""

    event: str
    """One of `reporeins_runtime.event.KINDS`."""
    target: str
    """`module:name`, inside the plugin's `runtime` subpackage."""
    on: tuple[str, ...] = ()
    """For tool events: `shell`, `change`, `read`, `delegate`, `other`. Empty means all."""
    guard: bool = False
    """A guard that cannot run stops the call. Any other hook's failure is only logged."""
    timeout: float = 5


class Runtime(NamedTuple):
    """Code to copy into the project: standard library only, Python 3.9+.

    The subpackage `PACKAGE.runtime` is copied to `.reporeins/runtime/PACKAGE`, so its modules
    import one another relatively, and otherwise only `reporeins_runtime`.
    """

    package: str
    hooks: tuple[Hook, ...] = ()
    settings: Mapping[str, Any] = MappingProxyType({})
    """JSON that the runtime gets back from `Workspace.settings(package)`."""
    rules: Mapping[str, str] = MappingProxyType({})
    """The ids that its verdicts carry, each with one line on what it stops; policy names them."""
    provides: tuple[str, ...] = ()
    """What harnesses may count on: `tool-limits` says that agents' tools are enforced by a hook."""
    offers: Mapping[str, str] = MappingProxyType({})
    """Functions for other plugins' runtimes, as `module:name` by topic, such as `gates`."""


class Section(NamedTuple):
    """A top-level key of `config.yaml`, read back with `Config.section(cls)`."""

    key: str
    model: str
    """`module:name` of an attrs class in which every field has a default."""
