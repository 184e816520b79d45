"""TOML. `tomllib` judges the text; the scanner here only finds where things are written."""

import json
import re
import tomllib
from typing import Any, NamedTuple

from reporeins.editors import brackets
from reporeins.editors.brackets import Member, Node
from reporeins.editors.document import Document, Key
from reporeins.editors.text import chomp, indent_at, line_start, next_line
from reporeins_runtime.errors import Refusal

_STRING = r"""\"(?:[^"\\\n]|\\.)*+"|'[^'\n]*'"""
_KEY = re.compile(rf"(?:{_STRING}|[\w. \t-])*+")
_SCALAR = re.compile(
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}|'
    r"'''[\s\S]*?'{3,5}|" + _STRING + r"|[^\s,\]}#]*(?: \d[^\s,\]}#]*)?"
)
_TRIVIA = re.compile(r"\s+|(#[^\r\n]*)")


class _Statement(NamedTuple):
    """A `[header]` or a `key = value`."""

    key: Key
    """In full, with the index of each array of tables on the way."""
    start: int
    end: int
    """Where the next line starts."""
    table: Key
    value: Node | None


class _Scanner:
    def __init__(self, document: Document) -> None:
        self.text = document.text
        self.document = document
        self.position = 0
        self.comments: list[tuple[int, int]] = []

    def statements(self) -> list[_Statement]:
        found = []
        table: Key = ()
        lengths: dict[Key, int] = {}
        while self.peek():
            start, value = self.position, None
            if self.peek() == "[":
                key = table = self.header(lengths)
            else:
                key = table + self.key()
                value = self.value(len(key))
            found.append(_Statement(key, start, next_line(self.text, self.position), table, value))
        return found

    def peek(self) -> str:
        """The next character that is neither white space nor in a comment."""
        while trivia := _TRIVIA.match(self.text, self.position):
            self.position = trivia.end()
            if trivia[1]:
                self.comments.append(trivia.span())
        return self.text[self.position : self.position + 1]

    def take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.position)
        taken = match[0] if match else ""
        self.position += len(taken)
        return taken

    def key(self) -> Key:
        """Reads a dotted key and the `=` or `]` after it."""
        nested = tomllib.loads(self.take(_KEY) + "=0")
        self.position += 1
        parts: list[str] = []
        while nested:
            ((name, nested),) = nested.items()
            parts.append(name)
        self.document.check_depth(len(parts), self.position)
        return tuple(parts)

    def header(self, lengths: dict[Key, int]) -> Key:
        double = self.text.startswith("[[", self.position)
        self.position += 1 + double
        parts = self.key()
        self.position += double
        key: Key = ()
        for depth, part in enumerate(parts, 1):
            key += (part,)
            if double and depth == len(parts):
                lengths[key] = lengths.get(key, 0) + 1
            if key in lengths:
                key += (lengths[key] - 1,)
        return key

    def value(self, depth: int) -> Node:
        opener, start = self.peek(), self.position
        if opener not in "[{":
            self.take(_SCALAR)
            return Node(start, self.position)
        self.document.check_depth(depth, start)
        self.position += 1
        members: list[Member] = []
        while self.peek() not in "]}":
            begin = self.position
            key = self.key() if opener == "{" else (len(members),)
            node = self.value(depth + 1)
            comma = self.position if self.peek() == "," else None
            self.position += comma is not None
            name = key[0] if len(key) == 1 else ".".join(map(str, key))
            members.append(Member(name, begin, node, comma))
        self.position += 1
        return Node(start, self.position, members)


class TomlDocument(Document):
    def _parse(self) -> Any:
        try:
            data = tomllib.loads(self.text)
        except RecursionError:
            raise self.refusal("values nest too deep", 0) from None
        except ValueError as error:
            cause, _, place = str(error).partition(" (at ")
            numbers = re.findall(r"\d+", place)
            line = int(numbers[0]) if numbers else self.text.count("\n")
            remedy = "Mend the file, then run this again."
            raise Refusal(f"not valid TOML: {cause}", self.path, line, remedy) from None
        scanner = _Scanner(self)
        self._statements = scanner.statements()
        self.comments = scanner.comments
        return data

    def _locate(self, key: Key) -> int:
        path = self._inline(key)
        return path[-1].start if path else next((s.start for s in self._under(key)), 0)

    def _under(self, key: Key) -> list[_Statement]:
        return [found for found in self._statements if found.key[: len(key)] == key]

    def _inline(self, key: Key) -> list[Member]:
        """The members that lead to `key`, if it is or lies in the value of a statement."""
        for found in self._statements:
            if found.value and key[: len(found.key)] == found.key:
                path = brackets.trail(self, found.value, key[len(found.key) :])
                return [Member("", found.start, found.value), *path[1:]]
        return []

    def _insert(self, key: Key, value: Any) -> None:
        parent, name = key[:-1], key[-1]
        if path := self._inline(parent):
            new = _value(value) if isinstance(name, int) else _pair((name,), value)
            self._load(brackets.append(self, path[-1].value, [new]))
        elif tables := _tables(key, value):
            self._append(tables)
        elif siblings := [s for s in self._under(parent) if len(s.table) <= len(parent)]:
            last = siblings[-1]
            new = self.lines(
                [_pair(key[len(last.table) :], value)], indent_at(self.text, last.start)
            )
            self._splice(last.end, last.end, new)
        elif parent:
            self._append(_tables(parent, {name: value}))
            self._note("header", parent)
        else:
            top = next_line(self.text, 0) if self.text.startswith("#:schema") else 0
            self._splice(top, top, self.lines([_pair(key, value)]))

    def _append(self, lines: list[str]) -> None:
        self._load(self.text + self.lines(["", *lines] if self.text else lines))

    def _replace(self, key: Key, value: Any) -> None:
        if path := self._inline(key):
            old = path[-1].value
            top = line_start(self.text, path[0].start)
            kept = self.lines(self.comments_in(old.start, old.end))
            self._splice(top, old.end, kept + self.text[top : old.start] + _value(value))
            return
        first, *rest = self._under(key)
        if not first.value and (tables := _tables(key, value)):
            text = self._without(rest)
            kept = self.lines([*self.comments_in(first.start, first.end), *tables])
            self._load(text[: line_start(text, first.start)] + kept + text[first.end :])
        else:
            self._load(self._without([first, *rest]))
            self._insert(key, value)

    def _delete(self, key: Key) -> None:
        path = self._inline(key)
        if len(path) > 1:
            self._load(brackets.delete(self, path[-2].value, path[-1]))
            return
        self._load(self._without(self._under(key)))
        section = [found for found in self._statements if found.table == key[:-1]]
        if len(section) == 1 and not section[0].value and self._take_note("header", key[:-1]):
            self._load(self._without(section))

    def _without(self, statements: list[_Statement]) -> str:
        """The text without their lines, and one blank line less for each header. Comments stay."""
        text = self.text
        for found in reversed(statements):
            before, after = text[: line_start(text, found.start)], text[found.end :]
            kept = self.lines(self.comments_in(found.start, found.end))
            if not found.value and not kept:
                if before and chomp(before)[-1:] in ("", "\n"):
                    before = chomp(before)
                elif after.startswith(("\n[", "\r\n[")):
                    after = after.partition("\n")[2]
            text = before + kept + after
        return text


def _tables(key: Key, value: Any) -> list[str]:
    """The lines that write `value` under headers; none if it cannot be written so."""
    if isinstance(value, list) and value and all(isinstance(held, dict) for held in value):
        return [line for held in value for line in _tables((*key, 0), held)]
    if not isinstance(value, dict):
        return []
    if isinstance(key[-1], int):
        header = f"[[{_key(key[:-1])}]]"
    else:
        header = f"[{_key(key)}]"
        if len(value) == 1:
            ((name, held),) = value.items()
            if deeper := _tables((*key, name), held):
                return deeper
    return [header, *(_pair((name,), held) for name, held in value.items())]


def _key(key: Key) -> str:
    names = map(str, key)
    return ".".join(n if re.fullmatch(r"[A-Za-z0-9_-]+", n) else _value(n) for n in names)


def _pair(key: Key, value: Any) -> str:
    return f"{_key(key)} = {_value(value)}"


def _value(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(_pair((name,), held) for name, held in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
