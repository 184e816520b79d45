"""Proves that nothing has changed since the last compile, without compiling.

The seal is a hash of content alone: the installed plugins, the source, every output, and every
other path that the compile looked at. So it holds in a fresh clone, and no clock can fool it. A
seal that does not match proves nothing; the compile then runs.
"""

import copy

from reporeins.api.tree import Tree
from reporeins.digests import digest, digest_value
from reporeins.plugin_files import plugin_digests
from reporeins.writer import ledger
from reporeins.writer.ledger import LOCK_PATH, Lock

LOCAL = ".reporeins/local"
STATE = f"{LOCAL}/state"
CACHE = f"{LOCAL}/cache"
LOCAL_LOCK_PATH = f"{STATE}/lock.json"
SOURCES = ("rules", "agents", "skills", "commands", "mcp", "docs", "seeds", "hooks")


def source_folders(tree: Tree) -> list[str]:
    """Where the project's items are."""
    return [folder for kind in SOURCES for folder in tree.spellings(f".reporeins/{kind}")]


def shared_seal(tree: Tree, lock: Lock) -> str:
    """Of everything that is committed."""
    return _extended(_inputs(tree, lock), tree, lock)


def local_seal(tree: Tree, local: Lock, shared: str) -> str:
    """Of that, and of what only this checkout has."""
    return _extended(shared, tree, local)


def _inputs(tree: Tree, lock: Lock) -> str:
    sources = [path for folder in source_folders(tree) for path in tree.walk(folder)]
    files = [_state(tree, path) for path in (".reporeins/config.yaml", *sources)]
    pins = sorted((name, pin.to_json()) for name, pin in lock.catalogs.items())
    return digest_value([plugin_digests(), files, pins])


def _extended(seal: str, tree: Tree, lock: Lock) -> str:
    """Adds what a ledger lists. The start stays, so an edited source is seen without the rest."""
    found = [_watched(tree, path) for path in sorted(lock.watched)]
    for record in lock.outputs:
        state = "" if record.kind in ("seed", "folder") else _state(tree, record.path)
        found.append(f"{record.path} {record.kind} {record.key} {record.hash} {state}")
    return seal + digest_value(sorted(found))


def _watched(tree: Tree, path: str) -> str:
    if path.endswith("/"):
        return f"{path} {tree.walk(path)}"
    return f"{_state(tree, path)} {tree.exists(path)}"


def _state(tree: Tree, path: str) -> str:
    found = tree.load(path)
    return f"{path} {tree.locate(path)} {found and digest(found.data)} {found and found.executable}"


def read_lock(tree: Tree, path: str) -> tuple[Lock, bool]:
    found = tree.load(path)
    return ledger.parse(found and found.data, path)


def is_sealed(tree: Tree, with_local: bool) -> bool:
    """Whether a compile would change nothing that is committed, or with `with_local`, nothing."""
    tree = copy.copy(tree)
    tree.consulted = set()  # or the next lock would go on watching all that this one does
    lock, whole = read_lock(tree, LOCK_PATH)
    if not whole or not lock.outputs or tree.load(f"{STATE}/journal.json"):
        return False
    inputs = _inputs(tree, lock)
    if not with_local and _matches(lock.seal, inputs, tree, lock):
        return True
    local, _ = read_lock(tree, LOCAL_LOCK_PATH)
    return _matches(local.seal, inputs, tree, lock, local)


def _matches(seal: str, found: str, tree: Tree, *locks: Lock) -> bool:
    for lock in locks:
        if not seal.startswith(found):
            return False
        found = _extended(found, tree, lock)
    return found == seal
