"""Decides, for one file, between what we wrote last, what is there, and what is wanted."""

import copy
import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from reporeins import editors
from reporeins.api import Entry, File
from reporeins.api.compilation import Kept, Step
from reporeins.api.tree import Content
from reporeins.digests import digest, digest_value, unix
from reporeins.editors import block
from reporeins.writer.ledger import EMPTY, Record
from reporeins.writer.targets import Target, as_bytes

CONFLICT = re.compile(rb"^<{7} .*^>{7} ", re.MULTILINE | re.DOTALL)


class Mood(NamedTuple):
    """What a run is allowed to do."""

    force: bool = False
    """Replace or remove edited outputs, after a backup."""
    adopt: bool = False
    """The lock is lost: what equals our output is ours."""
    modes: bool = True
    """The file system has run bits."""


def is_current(file: File, now: Content, old: Sequence[Record]) -> bool:
    """Whether the disk and the record are just as wanted, as most are: nothing to settle."""
    return (
        len(old) == 1
        and not file.seed
        and now == (as_bytes(file.content), file.executable)
        and old[0] == (file.path, "file", digest(now.data), (), "", file.item, False, EMPTY)
    )


class Settlement:
    """One file's next content, its records, and what in it was left alone."""

    def __init__(
        self, target: Target, now: Content | None, old: Sequence[Record], mood: Mood
    ) -> None:
        self.target, self.path, self.now, self.old, self.mood = target, target.path, now, old, mood
        self.content = now.data if now else None
        self.executable = bool(now and now.executable)
        self.backup = False
        self.records: list[Record] = []
        self.kept: list[Kept] = []

    def step(self) -> Step | None:
        before = self.now.data if self.now else None
        mode_differs = self.mood.modes and self.now and self.now.executable != self.executable
        if self.content == before and not mode_differs:
            return None
        return Step(
            self.path, before, self.content, self.executable, self.target.local, self.backup
        )

    def settle(self) -> None:
        if self.target.file or self._previous("file", "seed"):
            self._whole_file()
        if not self.target.file and (
            self.target.blocks or self.target.entries or self._previous("shared")
        ):
            self._shared_file()

    def _previous(self, *kinds: str) -> list[Record]:
        return [record for record in self.old if record.kind in kinds]

    def _may_replace(self, found: str, old: Sequence[Record], text: bytes = b"") -> bool:
        """Whether what has this hash may go. If not, it is reported and stays on record."""
        hashes = {record.hash for record in old}
        if found in hashes:
            return True
        # Two hashes mean that both sides of a merge compiled it, so git made this content.
        if self.mood.force or len(hashes) > 1 or CONFLICT.search(text):
            self.backup = True
            return True
        self.kept.append(Kept("edited", self.path, old[0].item, ".".join(old[0].key)))
        self.records.append(old[0])
        return False

    def _whole_file(self) -> None:
        file, old = self.target.file, self._previous("file", "seed")
        found = "" if self.content is None else digest(self.content)
        if file is None:
            if old[0].kind == "seed":
                self.content = None if found == old[0].hash else self.content
            elif self.content is not None and self._may_replace(found, old, self.content):
                self.content = None
            return
        wanted = as_bytes(file.content)
        proof = found if wanted == self.content else digest(wanted)
        record = Record(self.path, "seed" if file.seed else "file", proof, item=file.item)
        if file.seed and (old or self.content is not None):
            self.records += old[:1]
            return
        if self.content is not None and not old and not (self.mood.adopt and found == record.hash):
            if found != record.hash:
                self.kept.append(Kept("theirs", self.path, file.item))
            return
        if found != record.hash:
            if self.content is not None and not self._may_replace(found, old, self.content):
                return
            self.content, self.executable = wanted, False
        self.executable |= file.executable
        self.records.append(record)

    def _shared_file(self) -> None:
        blocks, before = self.target.blocks, self._previous("shared")
        preamble = next((b.preamble.encode() for b in blocks if b.preamble), b"")
        if self.content is None:
            shared = Record(
                self.path, "shared", (preamble and digest(preamble)) or "", created=True
            )
        else:
            shared = before[0] if before else Record(self.path, "shared")
        memo = copy.deepcopy(dict(shared.memo))
        if blocks or self._previous("block"):
            self._block(preamble)
            rest = self.content or b""
            empty = not unix(rest).strip() or digest(rest) == shared.hash
        else:
            empty = self._entries(memo)
        if self.records:
            self.records.append(shared._replace(memo=memo))
        elif shared.created and empty:
            self.content = None

    def _block(self, preamble: bytes) -> None:
        content = preamble if self.content is None else self.content
        texts = sorted({wanted.text.strip("\n") for wanted in self.target.blocks})
        found = block.find(content, self.path)
        updated = block.put(content, self.path, "\n".join(texts)) if texts else None
        wanted = None if updated is None else block.find(updated, self.path)
        if found is not None and found != wanted:
            old, text = self._previous("block") or [Record(self.path, "block")], _encoded(found)
            if not self._may_replace(digest(text), old, text):
                return
        if wanted is None:
            self.content = block.remove(content, self.path) if found is not None else self.content
            return
        self.content = content if found == wanted else updated
        self.executable |= any(wanted.executable for wanted in self.target.blocks)
        self.records.append(Record(self.path, "block", digest(_encoded(wanted))))

    def _entries(self, memo: dict[str, Any]) -> bool:
        """Returns whether nothing is left in the file."""
        document = editors.open_document(self.path, self.content, memo)
        untouched = document.content
        entries = [entry for _, entry in self.target.entries.values()]
        old: dict[tuple[tuple[str, ...], str], list[Record]] = {}
        for record in self._previous("entry"):
            old.setdefault((record.key, record.marker), []).append(record)
        defaults = {record.key: record for record in self._previous("default")}
        for name, value in {k: v for entry in entries for k, v in entry.defaults.items()}.items():
            if document.get((name,)) is editors.MISSING:
                document.put((name,), value)
                defaults[name,] = Record(self.path, "default", digest_value(value), (name,))
        for identity in sorted(old.keys() - self.target.entries.keys(), reverse=True):
            self._remove_entry(document, old[identity])
        for entry in entries:
            self._put_entry(document, entry, old.get((entry.key, entry.marker), []))
        if self.records:
            self.records += defaults.values()
        elif defaults:
            self._remove_defaults(document, list(defaults.values()))
        if document.content != untouched:
            self.content = document.content
        return document.empty

    def _put_entry(self, document: editors.Document, entry: Entry, old: list[Record]) -> None:
        place, value = find_entry(document, entry.key, entry.marker)
        found, wanted = digest_value(value), digest_value(entry.value)
        if value is not editors.MISSING and not old:
            if found != wanted:
                self.kept.append(Kept("theirs", self.path, entry.item, ".".join(entry.key)))
            if found != wanted or not self.mood.adopt:
                return
        if found != wanted:
            if value is not editors.MISSING and not self._may_replace(found, old):
                return
            document.put(place, entry.value)
        self.records.append(Record(self.path, "entry", wanted, entry.key, entry.marker, entry.item))

    def _remove_entry(self, document: editors.Document, old: list[Record]) -> None:
        place, value = find_entry(document, old[0].key, old[0].marker)
        if value is editors.MISSING:
            return
        if old[0].marker and digest_value(value) != old[0].hash:
            self.backup = True  # edited wiring cannot stay: it would call what is no longer there
        elif not self._may_replace(digest_value(value), old):
            return
        document.remove(place)

    def _remove_defaults(self, document: editors.Document, defaults: list[Record]) -> None:
        """Unless the user has filled a file that we made, and it needs them still."""
        made = any(record.created for record in self._previous("shared"))
        trial = editors.open_document(self.path, document.content, {})
        ours = [r.key for r in defaults if digest_value(document.get(r.key)) == r.hash]
        for key in ours:
            trial.remove(key)
        for key in ours if trial.empty or not made else ():
            document.remove(key)


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def find_entry(document: editors.Document, key: tuple[str, ...], marker: str) -> tuple[Any, Any]:
    """Where an entry is or would go, and the value there."""
    value = document.get(key)
    if not marker:
        return key, value
    members = value if isinstance(value, list) else []
    needle = json.dumps(marker)[1:-1]
    for index, member in enumerate(members):
        if (
            member == marker
            if isinstance(member, str)
            else needle in json.dumps(member, default=str)
        ):
            return (*key, index), member
    return (*key, len(members)), editors.MISSING
