"""Lets a compile reuse what the last one worked out for the items that have not changed.

A result is found by all that it depends on, never by a clock. The file starts with a hash of its
own content, of the installed code, of config and of this checkout, so one that is damaged, is out
of date or came with a clone is not read.
"""

import marshal
import os
import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from hashlib import sha256
from typing import Any

from reporeins.api.config import CONFIG_PATH
from reporeins.api.tree import Tree
from reporeins.installed import metadata_folders
from reporeins.plugin_files import plugin_digests
from reporeins.seal import CACHE
from reporeins.writer.turns import TURN
from reporeins_runtime.errors import Refusal

MEMO_PATH = f"{CACHE}/source"
PROOF_BYTES = 32


class Memo:
    """Results of pure functions, as plain data. This one lasts for a single run."""

    def __init__(self) -> None:
        self._known: dict[Hashable, bytes] = {}
        self._used: dict[Hashable, bytes] = {}

    def recall[T: str | tuple[Any, ...]](self, key: Hashable, compute: Callable[[], T]) -> T:
        """A copy of what `compute` gave for this key. An error is not remembered."""
        if key not in self._used:
            self._used[key] = self._known.get(key) or marshal.dumps(compute())
        result: T = marshal.loads(self._used[key])
        return result

    def save(self) -> None:
        """Keeps what this run has used for the next."""


class SavedMemo(Memo):
    """Lasts between runs. Only a run that has its turn to write may have one."""

    def __init__(self, tree: Tree) -> None:
        super().__init__()
        self._tree = tree
        turn = os.stat(tree.root / TURN)  # no clone or archive can choose these two numbers
        checkout = turn.st_ino, turn.st_ctime_ns
        code = sys.version, sorted(metadata_folders()), plugin_digests()
        self._stamp = repr((checkout, code, tree.load(CONFIG_PATH))).encode()
        with suppress(OSError, Refusal):
            if found := tree.load(MEMO_PATH):
                proof, body = found.data[:PROOF_BYTES], found.data[PROOF_BYTES:]
                self._known = marshal.loads(body) if proof == self._proof(body) else {}

    def _proof(self, body: bytes) -> bytes:
        return sha256(self._stamp + body).digest()

    def save(self) -> None:
        if self._used != self._known and self._tree.locate(MEMO_PATH) == MEMO_PATH:
            file, body = self._tree.root / MEMO_PATH, marshal.dumps(self._used)
            with suppress(OSError):
                file.parent.mkdir(exist_ok=True)
                file.write_bytes(self._proof(body) + body)
