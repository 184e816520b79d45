"""Loads plugins and calls their hooks: the one place that talks to pluggy."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

import pluggy

from reporeins import api, hookspecs
from reporeins.installed import entry_points, import_target

if TYPE_CHECKING:
    from reporeins.api.assistants import Assistant, Request
    from reporeins.api.compilation import Compilation
    from reporeins.api.config import Config
    from reporeins.api.native import Found
    from reporeins.api.project import Build, Project
    from reporeins.api.tree import Tree

SELECTORS = {"area": "profiles", "stack": "stacks"}
EVERY_PROFILE = "full"


class Plugin(NamedTuple):
    """A loaded plugin and its declarations."""

    name: str
    hooks: Mapping[str, pluggy.HookImpl]
    harness: api.Harness | None = None
    catalogs: tuple[api.Catalog, ...] = ()
    commands: tuple[api.Command, ...] = ()
    section: api.Section | None = None

    @property
    def selectors(self) -> list[str]:
        """The config values, as `key:value`, that bring it in. None means that it always is."""
        if self.harness:
            return [f"harnesses:{self.harness.id}"]
        found = [selector(catalog) for catalog in self.catalogs]
        return found if all(found) else []

    def call(self, hook: str, **arguments: object) -> Any:
        implementation = self.hooks.get(f"reporeins_{hook}")
        if implementation is None:
            return None
        try:
            answer = implementation.function(*(arguments[n] for n in implementation.argnames))
            return list(answer) if isinstance(answer, Iterator) else answer
        except api.Refusal, OSError:
            raise
        except Exception as error:
            raise api.Refusal(
                f"plugin '{self.name}' failed in reporeins_{hook}: {error!r}",
                remedy="Report it to its authors, or list it under plugins.disable in config.",
            ) from error


def selector(catalog: api.Catalog) -> str:
    return f"{SELECTORS[catalog.layer]}:{catalog.name}" if catalog.layer in SELECTORS else ""


def is_selected(selectors: Collection[str], config: Config) -> bool:
    """Whether config has one of these `key:value` pairs; an empty one always holds."""
    for key, _, value in (entry.partition(":") for entry in selectors):
        chosen = getattr(config, key, ())
        if not key or value in chosen or (key == "profiles" and EVERY_PROFILE in chosen):
            return True
    return not selectors


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        """Few of a module's names are hooks, and inspecting the others slows each start."""
        if isinstance(plugin, ModuleType) and not hasattr(vars(plugin).get(name), "reporeins_impl"):
            return None
        return super().parse_hookimpl_opts(plugin, name)


@cache
def _manager() -> pluggy.PluginManager:
    manager = _Manager("reporeins")
    manager.add_hookspecs(hookspecs)
    return manager


@cache
def _load(name: str, target: str) -> Plugin | str:
    """The plugin, or why it cannot be used. It is registered alone, so any fault is its own."""
    manager = _manager()
    try:
        manager.register(import_target(target), name)
        manager.check_pending()
        callers = vars(manager.hook).items()
        plugin = Plugin(name, {n: impl for n, c in callers for impl in c.get_hookimpls()})
        return plugin._replace(
            harness=plugin.call("harness"),
            catalogs=tuple(plugin.call("catalogs") or ()),
            commands=tuple(plugin.call("commands") or ()),
            section=plugin.call("section"),
        )
    except (Exception, SystemExit) as error:
        cause = error.__cause__ or error
        return f"{type(cause).__name__}: {cause}"
    finally:
        manager.unregister(name=name)


class Plugins:
    """Some plugins, in order of name, behind typed calls."""

    def __init__(self, loaded: Iterable[Plugin], broken: Mapping[str, str]) -> None:
        self.loaded = list(loaded)
        self.broken = broken
        """Why each plugin that failed to load did."""

    @classmethod
    def load(cls, disabled: Collection[str] = ()) -> Plugins:
        points = sorted(entry_points().items())
        found = {name: _load(name, p.target) for name, p in points if name not in disabled}
        broken = {name: why for name, why in found.items() if isinstance(why, str)}
        return cls((plugin for plugin in found.values() if isinstance(plugin, Plugin)), broken)

    def selected(self, config: Config) -> Plugins:
        return Plugins((p for p in self.loaded if is_selected(p.selectors, config)), self.broken)

    def user_level(self) -> Plugins:
        """Those that write in the user's home on request."""
        return Plugins((p for p in self.loaded if "reporeins_install_user" in p.hooks), self.broken)

    @property
    def failures(self) -> list[api.Finding]:
        remedy = "Reinstall it, or list it under plugins.disable in config."
        return [
            api.Finding(
                "plugin.broken", "critical", f"plugin '{name}' failed to load: {why}", remedy=remedy
            )
            for name, why in self.broken.items()
        ]

    @property
    def harnesses(self) -> dict[str, api.Harness]:
        return dict(sorted((p.harness.id, p.harness) for p in self.loaded if p.harness))

    @property
    def catalogs(self) -> list[api.Catalog]:
        return [catalog for plugin in self.loaded for catalog in plugin.catalogs]

    @property
    def commands(self) -> list[api.Command]:
        return [command for plugin in self.loaded for command in plugin.commands]

    @property
    def sections(self) -> list[api.Section]:
        return [plugin.section for plugin in self.loaded if plugin.section]

    def _answers(self, hook: str, **arguments: object) -> dict[str, Any]:
        answers = {plugin.name: plugin.call(hook, **arguments) for plugin in self.loaded}
        return {name: answer for name, answer in answers.items() if answer is not None}

    def _joined(self, hook: str, **arguments: object) -> list[Any]:
        return [part for answer in self._answers(hook, **arguments).values() for part in answer]

    def detect(self, tree: Tree, environ: Mapping[str, str]) -> list[api.Signal]:
        from reporeins_runtime.progress import counted

        plugins = counted(self.loaded, "Detecting, by plugin")
        return [s for p in plugins for s in p.call("detect", tree=tree, environ=environ) or ()]

    @property
    def origins(self) -> dict[str, Plugin]:
        """Those that read native files, by harness id or else by name."""
        readers = (plugin for plugin in self.loaded if "reporeins_import" in plugin.hooks)
        return {p.harness.id if p.harness else p.name: p for p in readers}

    def natives(self, tree: Tree) -> dict[str, list[Found | api.Finding]]:
        return {n: list(p.call("import", tree=tree) or ()) for n, p in self.origins.items()}

    def runtimes(self, project: Project) -> dict[str, api.Runtime]:
        return self._answers("runtime", project=project)

    def setup(self, project: Project) -> tuple[Mapping[str, Any], ...]:
        return tuple(self._joined("setup", project=project))

    def compile(self, build: Build) -> dict[str, api.Output]:
        """By harness id."""
        return {
            plugin.harness.id: plugin.call("compile", build=build) or api.Output()
            for plugin in self.loaded
            if plugin.harness
        }

    def install(self, build: Build) -> dict[str, Iterable[api.Change]]:
        return self._answers("install", build=build)

    def install_user(self, build: Build) -> list[tuple[api.Site, Iterable[api.Change]]]:
        return list(self._answers("install_user", build=build).values())

    def sites(self, root: Path) -> list[api.Site]:
        return self._joined("sites", root=root)

    def validate(self, compilation: Compilation) -> list[api.Finding]:
        return self._joined("validate", compilation=compilation)

    def evaluate(self, compilation: Compilation) -> list[api.Score]:
        return self._joined("evaluate", compilation=compilation)

    def reports(self, root: Path) -> dict[str, Callable[[], Any]]:
        offers = self._answers("reports", root=root).values()
        return {topic: function for offer in offers for topic, function in offer.items()}

    def assistant(self, root: Path, request: Request) -> Assistant | None:
        return next(iter(self._answers("assistant", root=root, request=request).values()), None)
