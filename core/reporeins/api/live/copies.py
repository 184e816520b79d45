"""A throwaway copy of a project, and the home folder that goes with it."""

import os
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from reporeins.api.compilation import Compilation
from reporeins.api.declarations import Harness
from reporeins.api.live.driver import Driver, driver_of
from reporeins.api.tree import Tree
from reporeins.editors import open_document
from reporeins_runtime.globs import clue, matches

LARGEST_OTHER_FILE = 1_000_000
"""In bytes. A larger one is data, which no client loads by itself."""


def agent_paths(compilation: Compilation) -> set[str]:
    """The files and folders that the selected clients load."""
    harnesses = compilation.build.harnesses
    return {path for harness in harnesses for path in (*harness.instruction_files, *harness.reads)}


def copy_project(compilation: Compilation, target: Path) -> list[str]:
    """Make a repository with no history or remote, and return its files.

    It has what git does not ignore, and what clients load. No link in it leads out.
    """
    tree = compilation.build.tree
    loaded = agent_paths(compilation) | {".reporeins"}
    below = (file for path in loaded for file in tree.walk(path))
    needed = loaded | {file for file in below if not file.startswith(".reporeins/local/")}
    copied = []
    for path in sorted({*tree.files, *needed}):
        real = tree.locate(path)
        if real is None:
            continue
        _copy_links(tree, path, target)
        source = tree.root / real
        if source.is_file() and (path in needed or source.stat().st_size <= LARGEST_OTHER_FILE):
            (target / real).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target / real)
            (target / real).chmod(source.stat().st_mode | 0o600)
            copied.append(path)
    copy = Tree(target)
    copy.git("--git-dir=.git", "init", "--quiet", "--template=")
    # Clients put the status in their prompt.
    copy.git("config", "--file=.git/config", "status.showUntrackedFiles", "no")
    return copied


def _copy_links(tree: Tree, path: str, target: Path) -> None:
    """Repeat the links on the way to a path, as relative ones."""
    while path and (real := tree.locate(path)) != path:
        folder, _, name = path.rpartition("/")
        home = tree.locate(folder)
        if real is not None and home is not None and (tree.root / path).is_symlink():
            link = target / home / name
            link.parent.mkdir(parents=True, exist_ok=True)
            if not link.is_symlink():
                link.symlink_to(os.path.relpath(target / real, link.parent))
        path = folder


def remove_servers(driver: Driver, root: Path, files: Sequence[str]) -> None:
    """Take the MCP servers out of a copy. Refuses a file that cannot be parsed."""
    for glob, key in driver.servers.items():
        hint = clue(glob)
        listed = [path for path in files if hint in path and matches(glob, path)]
        # A link to a folder gives a file a name that `files` lacks.
        for path in dict.fromkeys([glob.removeprefix("**/"), *listed]):
            file = root / path
            if not file.is_file():
                continue
            if key:
                document = open_document(path, file.read_bytes(), {})
                document.remove((key,))
                file.write_bytes(document.content)
            else:
                file.unlink()


def remove_paths(root: Path, paths: Iterable[str]) -> None:
    for path in (root / name for name in paths):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def is_user_wired(root: Path, harness: Harness) -> bool | None:
    """Whether `compile --user` has wired this client. None if it takes all from the project."""
    from reporeins.plugins import Plugins

    for plugin in Plugins.load().user_level().loaded:
        if plugin.harness == harness:
            return any(site.ledger.exists() for site in plugin.call("sites", root=root) or ())
    return None


def user_wiring(root: Path, harness: Harness) -> dict[str, str]:
    """What `compile --user` would write for a project, as a `Job.home`. It writes nothing there."""
    from reporeins.api import Site
    from reporeins.pipeline import prepare
    from reporeins.plugins import Plugins
    from reporeins.writer import sites

    driver = driver_of(harness)
    own = [plugin for plugin in Plugins.load().user_level().loaded if plugin.harness == harness]
    if not (driver and own):
        return {}
    wiring = Plugins(own, {}).install_user(prepare(Tree(root)).compilation.build)
    with TemporaryDirectory() as folder:
        home = Path(folder, "home").resolve()
        site = Site(home / driver.settings, Path(folder, "ledger.json"))
        site.root.mkdir(parents=True)
        sites.sync(site, (change for _, changes in wiring for change in changes), dry_run=False)
        files = (file for file in home.rglob("*") if file.is_file())
        return {file.relative_to(home).as_posix(): file.read_text("utf-8") for file in files}
