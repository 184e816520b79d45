"""Plugins that load, but lack a part that they declare."""

from collections.abc import Iterator
from importlib.util import find_spec
from pkgutil import resolve_name

from reporeins.api import Finding
from reporeins.api.compilation import Compilation
from reporeins.plugins import Plugins


def incomplete_plugins(compilation: Compilation) -> Iterator[Finding]:
    config = compilation.build.config
    for plugin in Plugins.load(config.plugins.disable).selected(config).loaded:
        runtime = compilation.build.runtimes.get(plugin.name)
        modules = {command.target.partition(":")[0] for command in plugin.commands}
        absent = [name for name in modules if not _exists(name)]
        absent += (h.target for h in (runtime.hooks if runtime else ()) if not _loads(h.target))
        absent += (str(catalog.path) for catalog in plugin.catalogs if not catalog.path.is_dir())
        if absent:
            message = (
                f"plugin '{plugin.name}' is installed without a working {', '.join(sorted(absent))}"
            )
            remedy = "Reinstall it, or list it under plugins.disable in config."
            yield Finding("plugin.incomplete", "critical", message, remedy=remedy)


def _exists(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ImportError:
        return False


def _loads(target: str) -> bool:
    """Imports the installed plugin's own copy of a hook, never the project's."""
    try:
        resolve_name(target)
    except Exception:
        return False
    return True
