"""Takes reporeins out of a throwaway copy, or puts a project's source into one, in silence."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from reporeins.api.compilation import Compilation
from reporeins.api.config import CONFIG_PATH
from reporeins.api.config_edits import config_edit
from reporeins.api.declarations import Harness
from reporeins.api.tree import Content, Tree
from reporeins.pipeline import prepare
from reporeins.plugins import Plugins
from reporeins.seal import SOURCES, read_lock, source_folders
from reporeins.source.catalogs import COPIES
from reporeins.writer.ledger import LOCK_PATH, Lock
from reporeins.writer.project import Ledgers

SOURCE_PATHS = (CONFIG_PATH, *(f".reporeins/{kind}" for kind in SOURCES))


def installed_harnesses() -> Mapping[str, Harness]:
    """By id, whether a project selects them or not."""
    return Plugins.load().harnesses


def source_files(tree: Tree, settings: Mapping[str, Any]) -> dict[str, Content]:
    """A project's source, with these top-level keys of config replaced."""
    paths = [path for folder in source_folders(tree) for path in tree.walk(folder)]
    files = {path: content for path in paths if (content := tree.load(path))}
    config = config_edit(tree, {(key,): value for key, value in settings.items()}).content
    assert isinstance(config, bytes)
    return files | _outside_catalogs(tree) | {CONFIG_PATH: Content(config)}


def _outside_catalogs(tree: Tree) -> dict[str, Content]:
    """The project's copies of them, with a lock that pins those and nothing else."""
    lock, _ = read_lock(tree, LOCK_PATH)
    records = tuple(record for record in lock.outputs if record.path.startswith(f"{COPIES}/"))
    files = {record.path: content for record in records if (content := tree.load(record.path))}
    names = {path.split("/")[2] for path in files}
    pins = {name: pin for name, pin in lock.catalogs.items() if name in names}
    return files and files | {LOCK_PATH: Content(Lock(outputs=records, catalogs=pins).render())}


def install(copy: Path) -> Compilation:
    """Compile a copy's source and write the outputs."""
    run = prepare(Tree(copy), force=True)
    run.apply()
    return run.compilation


def uninstall(copy: Path) -> None:
    """Remove every output that a copy's lock names, edited or not."""
    ledgers = Ledgers(Tree(copy))
    ledgers.apply(ledgers.removal(force=True).steps, ())
