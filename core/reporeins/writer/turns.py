"""Lets one run at a time write in a project."""

import contextlib
import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from reporeins.api.tree import Tree
from reporeins.seal import LOCAL_LOCK_PATH, STATE
from reporeins_runtime.errors import Refusal
from reporeins_runtime.store import Lock

TURN = f"{STATE}/turn"


@contextlib.contextmanager
def turn(root: Path, dry_run: bool = False) -> Iterator[Tree]:
    """Waits until no other run is writing here, and gives the tree as that run left it."""
    if dry_run:
        yield Tree(root)
        return
    path = inside(Tree(root), TURN)
    with Lock(str(path)):
        try:
            yield Tree(root)
        finally:
            if not (root / LOCAL_LOCK_PATH).exists():  # nothing is installed: leave no trace
                with contextlib.suppress(OSError):
                    path.unlink()
                prune(root, [TURN])


def inside(tree: Tree, path: str) -> Path:
    real = tree.locate(path)
    if real is None:
        raise out_of_reach(path)
    return tree.root / real


def out_of_reach(path: str) -> Refusal:
    remedy = "Replace the link or file that is in the way with a folder."
    return Refusal("is not a place inside this repository", path, remedy=remedy)


def remove_folder(folder: Path) -> None:
    """With all that it holds. Usually that is nothing, which spares a compile importing shutil."""
    with contextlib.suppress(OSError):
        folder.rmdir()
    if folder.exists():
        import shutil

        shutil.rmtree(folder, ignore_errors=True)


def prune(root: Path, removed: Iterable[str], keep: Collection[str] = ()) -> None:
    """Remove the folders that these files leave empty."""
    folders = {p.as_posix() for path in removed for p in Path(path).parents if not p.is_absolute()}
    for folder in sorted(folders - {".", *keep}, reverse=True):
        with contextlib.suppress(OSError):
            os.rmdir(root / folder)
