"""YAML. The parser's events say where things are written."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import YAMLError

from reporeins.editors import brackets
from reporeins.editors.brackets import Member, Node
from reporeins.editors.document import Document, Key
from reporeins.editors.text import indent_at, line_start, next_line

MAX_VALUES = 1_000_000
_COMMENT = re.compile(r"#[^\r\n]*")
_TO_COMMA = re.compile(r"(?:\s|#.*)*+,")
_TO_DASH = re.compile(r"(?:[^#-]|#.*)*+-")
_TO_COLON = re.compile(r"[ \t]*:?")
_PLAIN = re.compile(r"[A-Za-z_][A-Za-z0-9_./-]*")
# YAML 1.1, which many clients read, takes these for booleans or null.
_RESERVED = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null"})


class _Constructor(SafeConstructor):
    """Tags and dates are their program's to interpret, so they need not make sense here."""

    def as_written(self, node: Any) -> Any:
        return getattr(self, f"construct_{node.id}")(node)


for _tag in (None, "tag:yaml.org,2002:timestamp", "tag:yaml.org,2002:value"):
    _Constructor.add_constructor(_tag, _Constructor.as_written)


class _Scanner:
    def __init__(self, document: Document, stream: Iterator[Any]) -> None:
        self.document, self.text, self.stream = document, document.text, stream
        self.comments: list[tuple[int, int]] = []
        self.flows: set[int] = set()
        self.position = 0
        self.size = 0
        self.sizes: dict[str, int] = {}

    def root(self) -> Node:
        root = Node(0, 0)
        for event in self.stream:
            if isinstance(event, events.NodeEvent):
                root = self.value(event, 0)
        self.skip_to(len(self.text))
        return root

    def skip_to(self, position: int) -> None:
        self.comments += [m.span() for m in _COMMENT.finditer(self.text, self.position, position)]
        self.position = max(self.position, position)

    def value(self, event: Any, depth: int) -> Node:
        size, start = self.size, event.start_mark.index
        self.document.check_depth(depth, start)
        is_alias = isinstance(event, events.AliasEvent)
        self.size += self.sizes.get(event.anchor, MAX_VALUES) if is_alias else 1
        if self.size > MAX_VALUES:
            raise self.document.refusal("an alias is undefined or expands too far", start)
        if isinstance(event, events.CollectionStartEvent):
            node = self.collection(event, depth)
        elif written := self.text[start : event.end_mark.index].rstrip(" \t\r\n"):
            self.skip_to(start)
            self.position = start + len(written)
            node = Node(start, self.position)
        else:
            node = Node(self.position, self.position)
        if event.anchor and not is_alias:
            self.sizes[event.anchor] = self.size - size
        return node

    def collection(self, opening: Any, depth: int) -> Node:
        start = opening.start_mark.index
        if opening.flow_style:
            start = opening.end_mark.index - 1
            self.flows.add(start)
        members: list[Member] = []
        while not isinstance(event := next(self.stream), events.CollectionEndEvent):
            name: str | int = len(members)
            begin = event.start_mark.index
            if isinstance(opening, events.MappingStartEvent):
                name = getattr(event, "value", "")
                self.value(event, depth + 1)
                self.skip_past(_TO_COLON)
                event = next(self.stream)
            elif not opening.flow_style:
                self.skip_to(start)
                self.skip_past(_TO_DASH)
                begin = self.position - 1
            node = self.value(event, depth + 1)
            comma = self.position - 1 if opening.flow_style and self.skip_past(_TO_COMMA) else None
            members.append(Member(name, begin, node, comma))
        if opening.flow_style:
            self.skip_to(event.end_mark.index)
        return Node(start, self.position, members)

    def skip_past(self, pattern: re.Pattern[str]) -> bool:
        if match := pattern.match(self.text, self.position):
            self.skip_to(match.end())
        return bool(match)


class YamlDocument(Document):
    def _parse(self) -> Any:
        # The parser rejects bytes that are not UTF-8; a stand-in keeps the positions true.
        text = re.sub("[\udc80-\udcff]", "\ufffd", self._saved_text())
        loader = YAML(typ="safe", pure=True)
        loader.Constructor = _Constructor
        loader.allow_duplicate_keys = True
        try:
            scanner = _Scanner(self, YAML(typ="safe", pure=True).parse(text))
            self._root = scanner.root()
            data = loader.load(text)
        except (YAMLError, ValueError, TypeError) as error:
            mark = getattr(error, "problem_mark", None)
            cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
            position = mark.index if mark else getattr(error, "position", 0)
            raise self.refusal(f"not valid YAML: {cause}", position) from None
        self.comments, self._flows = scanner.comments, scanner.flows
        return data

    def _trail(self, key: Key) -> list[Member]:
        return brackets.trail(self, self._root, key)

    def _locate(self, key: Key) -> int:
        return self._trail(key)[-1].start

    def _is_vacant(self, key: Key) -> bool:
        node = self._trail(key)[-1].value
        return node.start == node.end

    def _is_flow(self, node: Node) -> bool:
        return node.start in self._flows and node.start != node.end

    def _insert(self, key: Key, value: Any) -> None:
        holder, name = self._trail(key[:-1])[-1], key[-1]
        parent = holder.value
        if self._is_flow(parent):
            new = _flow(value) if isinstance(name, int) else f"{_flow(name)}: {_flow(value)}"
            self._load(brackets.append(self, parent, [new]))
            return
        position, indent = next_line(self.text, parent.end), ""
        if parent.members:
            indent = self._column(parent.members[-1])
        elif len(key) > 1:
            indent = self._column(holder) + self._unit()
        else:
            end_marker = re.search(r"(?m)^\.\.\.\s", self.text)
            position = end_marker.start() if end_marker else len(self.text)
        self._splice(position, position, self.lines(_block(name, value, self._unit()), indent))

    def _replace(self, key: Key, value: Any) -> None:
        *_, parent, member = self._trail(key)
        lines = _block(key[-1], value, self._unit())
        on_one_line = "\n" not in self.text[member.start : member.end]
        written = member.value.start != member.value.end
        stays_inline = len(lines) == 1 or (self._is_flow(member.value) and member.value.members)
        if self._is_flow(parent.value) or (stays_inline and on_one_line and written):
            self._load(brackets.replace(self, member, _flow(value)))
        else:
            self._rewrite(member, lines)

    def _delete(self, key: Key) -> None:
        *_, parent, member = self._trail(key)
        if self._is_flow(parent.value):
            self._load(brackets.delete(self, parent.value, member))
        else:
            self._rewrite(member, [])

    def _rewrite(self, member: Member, lines: list[str]) -> None:
        """Put `lines` in the place of a member of a block. Comments stay."""
        start, end = line_start(self.text, member.start), next_line(self.text, member.end)
        new = self.lines([*self.comments_in(start, end), *lines], self._column(member))
        self._splice(start, end, new)

    def _column(self, member: Member) -> str:
        return " " * (member.start - line_start(self.text, member.start))

    def _unit(self) -> str:
        nested = (m.value.members[0] for m in self._root.members if m.value.members)
        indents = (indent_at(self.text, member.start) for member in nested)
        return next(filter(None, indents), "  ")


def _block(name: str | int, value: Any, unit: str) -> list[str]:
    """The lines of one member of a block mapping or, for an index, of a block list."""
    head = "-" if isinstance(name, int) else f"{_flow(name)}:"
    if not value or not isinstance(value, dict | list | tuple):
        return [f"{head} {_flow(value)}"]
    members = value.items() if isinstance(value, dict) else enumerate(value)
    lines = [line for part, held in members for line in _block(part, held, unit)]
    if isinstance(name, int):
        return [f"- {lines[0]}", *(f"  {line}" for line in lines[1:])]
    return [head, *(unit + line for line in lines)]


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(k)}: {_flow(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_flow, value))}]"
    if isinstance(value, str) and _PLAIN.fullmatch(value) and value.lower() not in _RESERVED:
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in quoted)
