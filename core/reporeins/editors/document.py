"""What editing an entry means, whatever the format.

A format splices text. This class decides which splice is needed, and then parses the result
to prove that the entry changed and that nothing else did.
"""

import copy
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from reporeins.editors.text import chomp, decode, encode, line_number, newline_of
from reporeins_runtime.errors import Refusal

Key = tuple[str | int, ...]
MISSING: Final[Any] = object()
MAX_DEPTH = 100


class Document(ABC):
    """A JSON, TOML or YAML file. The last part of a key may be an index into a list."""

    def __init__(self, path: str, content: bytes, memo: dict[str, Any]) -> None:
        self.path = path
        self._memo = memo
        self._bom, text = decode(content, path)
        self.newline = newline_of(text)
        # Splices always see a final line ending; `content` takes a borrowed one off again.
        self._borrowed = text != "" and not text.endswith("\n")
        self.comments: list[tuple[int, int]] = []
        try:
            self._load(text + self.newline if self._borrowed else text)
        except Refusal:
            if conflict := re.search(r"(?m)^<{7} ", text):
                remedy = "Resolve it, then run this again."
                raise self.refusal("has a merge conflict", conflict.start(), remedy) from None
            raise

    @property
    def content(self) -> bytes:
        return encode(self._bom, self._saved_text())

    @property
    def empty(self) -> bool:
        """Whether there are neither keys nor comments."""
        return not self._data and not self.comments

    def get(self, key: Key) -> Any:
        """The value at `key`, or `MISSING`."""
        found = self._walk(key)
        return copy.deepcopy(found[-1]) if len(found) > len(key) else MISSING

    def line(self, key: Key) -> int:
        """Where an existing `key` is written."""
        return line_number(self.text, self._locate(key))

    def put(self, key: Key, value: Any) -> None:
        """Set `key`, creating its parents. An index one past a list's end appends."""
        found = self._walk(key)
        if len(found) > len(key):
            if _comparable(found[-1]) != _comparable(value):
                with self._expecting(key, value):
                    self._replace(key, value)
            return
        depth = len(found)
        length = len(found[-1] or ()) if depth == len(key) else 0
        if isinstance(key[-1], int) and key[-1] != length:
            raise IndexError(f"{_dotted(key)} would leave a gap in a list of {length}")
        for part in reversed(key[depth:]):
            value = [value] if isinstance(part, int) else {part: value}
        with self._expecting(key[:depth], value):
            self._insert(key[:depth], value)
        for end in range(depth, len(key)):
            self._note("created", key[:end])

    def remove(self, key: Key) -> None:
        """Take `key` out, along with the parents that were created for it alone."""
        found = self._walk(key)
        if len(found) <= len(key):
            return
        while len(key) > 1 and len(found[len(key) - 1]) == 1 and self._noted("created", key[:-1]):
            key = key[:-1]
        with self._expecting(key, MISSING):
            self._delete(key)
        for kind in list(self._memo):
            self._keep_notes(kind, [n for n in self._notes(kind) if tuple(n[: len(key)]) != key])

    # What a format supplies. Each edit ends by passing the new text to `_load`.

    @abstractmethod
    def _parse(self) -> Any:
        """The data in `self.text`. Also sets `self.comments`."""

    @abstractmethod
    def _locate(self, key: Key) -> int:
        """Where an existing `key` is written. Refuses one that is written twice."""

    @abstractmethod
    def _insert(self, key: Key, value: Any) -> None:
        """Add `key` to its parent, which exists."""

    @abstractmethod
    def _replace(self, key: Key, value: Any) -> None: ...

    @abstractmethod
    def _delete(self, key: Key) -> None: ...

    def _is_vacant(self, key: Key) -> bool:
        """Whether `key` is written with no value at all, and so can become a container."""
        return False

    # What a format may use.

    def refusal(self, cause: str, position: int, remedy: str = "") -> Refusal:
        line = line_number(self.text, min(position, len(self.text) - 1))
        return Refusal(cause, self.path, line, remedy or "Mend the file, then run this again.")

    def check_depth(self, depth: int, position: int) -> None:
        if depth > MAX_DEPTH:
            raise self.refusal(f"values nest more than {MAX_DEPTH} deep", position)

    def comments_in(self, start: int, end: int) -> list[str]:
        return [self.text[left:right] for left, right in self.comments if start <= left < end]

    def lines(self, lines: list[str], indent: str = "") -> str:
        return "".join(indent + line + self.newline for line in lines)

    def _load(self, text: str) -> None:
        self.text = text
        self._data = self._parse()

    def _splice(self, start: int, end: int, new: str) -> None:
        self._load(self.text[:start] + new + self.text[end:])

    def _saved_text(self) -> str:
        return chomp(self.text) if self._borrowed else self.text

    # The memo maps a kind of note to the keys that it holds for. It carries no text, so
    # a wrong one can at worst move white space or drop a container with nothing in it.

    def _note(self, kind: str, key: Key) -> None:
        if not self._noted(kind, key):
            self._keep_notes(kind, [*self._notes(kind), list(key)])

    def _noted(self, kind: str, key: Key) -> bool:
        return list(key) in self._notes(kind)

    def _take_note(self, kind: str, key: Key) -> bool:
        noted = self._noted(kind, key)
        self._keep_notes(kind, [note for note in self._notes(kind) if note != list(key)])
        return noted

    def _notes(self, kind: str) -> list[list[Any]]:
        notes = self._memo.get(kind)
        return [note for note in notes if isinstance(note, list)] if isinstance(notes, list) else []

    def _keep_notes(self, kind: str, notes: list[list[Any]]) -> None:
        if notes:
            self._memo[kind] = sorted(notes, key=repr)
        else:
            self._memo.pop(kind, None)

    def _walk(self, key: Key) -> list[Any]:
        """The root, then the value at each part of `key` for as far as they exist."""
        found = [self._data]
        for depth, part in enumerate(key):
            parent = found[-1]
            if parent is None and self._is_vacant(key[:depth]):
                break
            container: type[Any] = list if isinstance(part, int) else dict
            if not isinstance(parent, container):
                wanted = "a list" if isinstance(part, int) else "a mapping of keys to values"
                raise self.refusal(
                    f"{_dotted(key[:depth])} is not {wanted}",
                    self._locate(key[:depth]),
                    f"Make it {wanted}, or remove it.",
                )
            if part not in (range(len(parent)) if isinstance(part, int) else parent):
                break
            self._locate(key[: depth + 1])
            found.append(parent[part])
        return found

    @contextmanager
    def _expecting(self, key: Key, value: Any) -> Iterator[None]:
        """Undo the splices made inside, and refuse, unless they did just what was asked."""
        text, memo = self.text, copy.deepcopy(self._memo)
        expected = _comparable(_without_hollows(_with(self._data, key, value), key))
        try:
            yield
            if _comparable(_without_hollows(self._data, key)) == expected:
                return
        except Refusal:
            pass
        self._load(text)
        self._memo.clear()
        self._memo.update(memo)
        raise self.refusal(
            f"{_dotted(key)} cannot be changed without disturbing the rest of the file",
            self._locate(key[:-1]),
            "Write that part in plain form (no aliases or merges), then run this again.",
        )


def _dotted(key: Key) -> str:
    return "'" + ".".join(map(str, key)) + "'" if key else "the top level"


def _with(data: Any, key: Key, value: Any) -> Any:
    """A copy of `data` with `key` set to `value`, or without it if that is `MISSING`."""
    part = key[0]
    if len(key) > 1:
        value = _with(data[part], key[1:], value)
    if isinstance(part, int):
        members = data or []
        return [*members[:part], *([] if value is MISSING else [value]), *members[part + 1 :]]
    return {
        name: held for name, held in {**(data or {}), part: value}.items() if held is not MISSING
    }


def _without_hollows(data: Any, key: Key) -> Any:
    """Drop empty parents of `key`: YAML reads them as null, and TOML may not see them."""
    if len(key) > 1 and isinstance(data, dict) and key[0] in data:
        data = _with(data, key[:1], _without_hollows(data[key[0]], key[1:]))
    return data or MISSING


def _comparable(value: Any) -> Any:
    """A form in which `true` differs from `1`, and NaN equals itself."""
    if isinstance(value, dict):
        return {name: _comparable(held) for name, held in value.items()}
    if isinstance(value, list | tuple):
        return [_comparable(held) for held in value]
    return (str(value),) if isinstance(value, str) else repr(value)
