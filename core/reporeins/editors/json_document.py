"""JSON, with or without comments and trailing commas."""

import json
import re
from typing import Any

from reporeins.editors import brackets
from reporeins.editors.brackets import Member, Node
from reporeins.editors.document import Document, Key
from reporeins.editors.text import chomp, indent_at, line_start, next_line, starts_line

_TOKEN = re.compile(
    r"""[ \t\r\n]*+(?:
        (?P<comment>//[^\r\n]*|/\*.*?\*/)
      | (?P<string>"(?:[^"\\\n]++|\\.)*+")
      | (?P<other>[\w.+-]+|.|\Z)
    )""",
    re.VERBOSE | re.DOTALL,
)


class _Parser:
    """Reads the data and where each part of it is written, one token ahead."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.comments: list[tuple[int, int]] = []
        self.token, self.start, self.end = "", 0, 0
        self.advance()

    def advance(self) -> None:
        while match := _TOKEN.match(self.document.text, self.end):
            self.start, self.end = match.span(match.lastindex or 0)
            if match.lastgroup != "comment":
                self.token = match[match.lastindex or 0]
                return
            self.comments.append((self.start, self.end))

    def unexpected(self, wanted: str) -> Exception:
        found = "something else" if self.token else "the end of the file"
        return self.document.refusal(
            f"not valid JSON: expected {wanted}, found {found}", self.start
        )

    def scalar(self) -> tuple[Any, Node]:
        try:
            value = json.loads(self.token)
        except ValueError:
            if self.token.startswith('"') and "\\" in self.token:
                cause = "not valid JSON: a backslash in a string must be doubled"
                raise self.document.refusal(cause, self.start) from None
            raise self.unexpected("a value") from None
        node = Node(self.start, self.end)
        self.advance()
        return value, node

    def name(self) -> str:
        if not self.token.startswith('"'):
            raise self.unexpected("a key in double quotes")
        name: str = self.scalar()[0]
        if self.token != ":":
            raise self.unexpected("':'")
        self.advance()
        return name

    def value(self, depth: int = 0) -> tuple[Any, Node]:
        if self.token not in ("{", "["):
            return self.scalar()
        self.document.check_depth(depth, self.start)
        opened, closer = self.start, "}" if self.token == "{" else "]"
        members: list[Member] = []
        data: dict[str | int, Any] = {}
        self.advance()
        while self.token != closer:
            start = self.start
            name = self.name() if closer == "}" else len(members)
            data[name], node = self.value(depth + 1)
            members.append(Member(name, start, node, self.start if self.token == "," else None))
            if self.token == ",":
                self.advance()
            elif self.token != closer:
                raise self.unexpected(f"',' or '{closer}'")
        node = Node(opened, self.end, members)
        self.advance()
        return data if closer == "}" else list(data.values()), node


class JsonDocument(Document):
    def _parse(self) -> Any:
        parser = _Parser(self)
        data, self._root = parser.value() if parser.token else ({}, Node(0, 0))
        if parser.token:
            raise parser.unexpected("the end of the file")
        self.comments = parser.comments
        return data

    def _locate(self, key: Key) -> int:
        return brackets.trail(self, self._root, key)[-1].start

    def _insert(self, key: Key, value: Any) -> None:
        if not self._root.end:
            self._load(self.text + self.lines(["{}"]))
            self._note("created", ())
        path = brackets.trail(self, self._root, key[:-1])
        parent = path[-1].value
        is_open = not parent.members and starts_line(self.text, parent.end - 1)
        spread = is_open or self._is_spread(path)
        lines = self._render(value, spread)
        if isinstance(key[-1], str):
            lines[0] = f"{self._render(key[-1], False)[0]}:{self._space()}{lines[0]}"
        if parent.members or not spread:
            self._load(brackets.append(self, parent, lines, self._space()))
        else:
            self._fill(key[:-1], parent, lines)

    def _fill(self, key: Key, container: Node, lines: list[str]) -> None:
        """Give an empty container its first member, and its closing bracket a line."""
        outer, closer = indent_at(self.text, container.start), container.end - 1
        new = "".join(self.newline + outer + self._unit() + line for line in lines)
        if starts_line(self.text, closer):
            self._note("open", key)
            position = len(chomp(self.text[: line_start(self.text, closer)]))
            self._splice(position, position, new)
        else:
            self._take_note("open", key)
            self._splice(closer, closer, new + self.newline + outer)

    def _replace(self, key: Key, value: Any) -> None:
        path = brackets.trail(self, self._root, key)
        lines = self._render(value, self._is_spread(path[:-1]))
        new = (self.newline + indent_at(self.text, path[-1].start)).join(lines)
        self._load(brackets.replace(self, path[-1], new))

    def _delete(self, key: Key) -> None:
        *_, parent, member = brackets.trail(self, self._root, key)
        self._load(brackets.delete(self, parent.value, member))
        if len(parent.value.members) == 1:
            self._close_up(key[:-1])

    def _close_up(self, key: Key) -> None:
        """Undo `_fill`, and take away a top level that the file did not have."""
        start, end, _ = brackets.trail(self, self._root, key)[-1].value
        if not key and self._take_note("created", key) and not self.comments_in(start, end):
            alone = starts_line(self.text, start) and self.text[end] in "\r\n"
            self._splice(start, next_line(self.text, end) if alone else end, "")
        elif not self._take_note("open", key) and starts_line(self.text, end - 1):
            above = len(chomp(self.text[: line_start(self.text, end - 1)]))
            if not any(
                self.text[left + 1] == "/" for left, right in self.comments if right == above
            ):
                self._splice(above, end - 1, "")

    def _is_spread(self, path: list[Member]) -> bool:
        """Whether the innermost container with members gives each a line."""
        filled = [member.value for member in path if member.value.members]
        return not filled or brackets.is_spread(self.text, filled[-1])

    def _unit(self) -> str:
        starts = [m.start for m in self._root.members] or [start for start, _ in self.comments]
        inside = (start for start in starts if self._root.start < start < self._root.end)
        indents = (indent_at(self.text, start) for start in inside if starts_line(self.text, start))
        return next(indents, "") or "  "

    def _space(self) -> str:
        """What follows a colon or a comma on one line: nothing, in a minified file."""
        members = self._root.members
        minified = members and self.text[members[0].value.start - 1] == ":"
        return "" if minified else " "

    def _render(self, value: Any, spread: bool) -> list[str]:
        space = self._space()
        return json.dumps(
            value,
            ensure_ascii=False,
            indent=self._unit() if spread else None,
            separators=("," if spread else "," + space, ":" + space),
        ).split("\n")
