"""Takes a plan's steps: all of them, or none.

New content is staged first, so a full disk stops the run before anything has changed. Each file
then moves into place in one rename, and a failure undoes the earlier ones. Against a kill, a
journal says beforehand which records go with which content, so the next run knows what is ours.
"""

import json
import os
import stat
import time
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from reporeins.api.compilation import Step
from reporeins.api.tree import Tree
from reporeins.digests import digest
from reporeins.writer.ledger import Record
from reporeins.writer.turns import prune, remove_folder
from reporeins_runtime.errors import Refusal


class Journal:
    """What an unfinished run meant to write."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            content = path.read_bytes() if path.is_file() else b'{"steps": []}'
            self.entries: list[dict[str, Any]] = json.loads(content)["steps"]
            self._intended = [
                (str(e["path"]), e["local"], e["hash"], list(map(Record.from_json, e["records"])))
                for e in self.entries
            ]
        except FileNotFoundError:  # another run has just finished
            self.entries, self._intended = [], []
        except ValueError, TypeError, KeyError, AttributeError, RecursionError:
            remedy = "Delete it and run this again. What the stopped run wrote may count as yours."
            raise Refusal("is damaged", str(path), remedy=remedy) from None

    def recover(self, tree: Tree, records: Sequence[Record], local: bool) -> list[Record]:
        """A ledger's records, brought up to date for the steps that were taken."""
        taken = {}
        for path, is_local, expected, owned in self._intended:
            now = tree.load(path)
            if is_local == local and expected == (now and digest(now.data)):
                taken[path] = owned
        earlier = [record for record in records if record.path not in taken]
        return earlier + [record for found in taken.values() for record in found]

    def extended(self, steps: Sequence[Step], records: Iterable[Record]) -> bytes:
        by_path: dict[str, list[object]] = {step.path: [] for step in steps}
        for record in records:
            if record.path in by_path:
                by_path[record.path].append(record.to_json())
        entries = [
            {
                "path": step.path,
                "local": step.local,
                "hash": None if step.after is None else digest(step.after),
                "records": by_path[step.path],
            }
            for step in steps
        ]
        return json.dumps({"version": 1, "steps": self.entries + entries}).encode()


class Transaction:
    """Writes below `root`, with its own files in `state` and backups in `backups`."""

    def __init__(self, root: Path, state: Path, backups: Path) -> None:
        self.root, self.backups = root, backups
        self.staging = state / "staging"
        self.journal = Journal(state / "journal.json")
        self._made: set[str] = set()

    def apply(self, steps: Sequence[Step], records: Sequence[Record]) -> Path | None:
        """Take the steps in order. Returns the folder of backups, if any were due."""
        keep = {record.path for record in records if record.kind == "folder"}
        done: list[Step] = []
        path = os.path.relpath(self.staging, self.root)
        try:
            remove_folder(self.staging)
            self.staging.mkdir(parents=True)
            drafts = [self._stage(str(n), step, step.after) for n, step in enumerate(steps)]
            backups = self._back_up([step for step in steps if step.backup])
            journal = self.staging / "journal"
            journal.write_bytes(self.journal.extended(steps, records))
            os.replace(journal, self.journal.path)
            for step, draft in zip(steps, drafts, strict=True):
                path = step.path
                self._move(draft, step.path)
                done.append(step)
        except OSError as error:
            remedy = self._undo(done, steps, keep)
            raise Refusal(f"cannot be written: {error.strerror}", path, remedy=remedy) from error
        finally:
            remove_folder(self.staging)
        self.journal.path.unlink()
        prune(self.root, (step.path for step in steps if step.after is None), keep)
        return backups

    def _stage(self, name: str, step: Step, content: bytes | None) -> str | None:
        if content is None:
            return None
        draft = os.path.join(self.staging, name)
        mode = 0o777 if step.executable else 0o666
        with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, mode)) as file:
            file.write(content)
        if step.before is not None and os.path.exists(target := self.root / step.path):
            old = stat.S_IMODE(os.stat(target).st_mode)
            if bool(old & stat.S_IXUSR) != step.executable:
                old = old | (old & 0o444) >> 2 if step.executable else old & ~0o111
            os.chmod(draft, old)
        return draft

    def _move(self, draft: str | None, path: str) -> None:
        target = os.path.join(self.root, path)
        if draft is None:
            os.unlink(target)
            return
        folder = os.path.dirname(target)
        if folder not in self._made:
            os.makedirs(folder, exist_ok=True)
            self._made.add(folder)
        os.replace(draft, target)

    def _back_up(self, steps: Sequence[Step]) -> Path | None:
        if not steps:
            return None
        import tempfile

        self.backups.mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=self.backups))
        for step in steps:
            copy = folder / os.path.splitdrive(step.path)[1].lstrip("/\\")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(step.before or b"")
        return folder

    def _undo(self, done: Sequence[Step], steps: Sequence[Step], keep: Collection[str]) -> str:
        try:
            for step in reversed(done):
                if step.link:
                    remove_folder(self.root / step.path)  # folders we made
                    (self.root / step.path).unlink(missing_ok=True)
                    os.symlink(os.fsdecode(step.before or b""), self.root / step.path)
                else:
                    self._move(self._stage("undo", step, step.before), step.path)
        except OSError:
            return "Some files were written. Mend the cause and run it again to finish."
        if not self.journal.entries:
            self.journal.path.unlink(missing_ok=True)
        prune(self.root, (step.path for step in steps if step.before is None), keep)
        return "Nothing was changed. Mend the cause and run it again."
