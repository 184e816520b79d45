"""Builds values from the events of ruamel's C parser, within limits."""

from typing import Any

from ruamel.yaml import events
from ruamel.yaml.cyaml import CParser  # type: ignore[attr-defined]
from ruamel.yaml.error import YAMLError

from reporeins.reading.yaml_values import Items, Text, TooLarge
from reporeins_runtime.errors import Refusal

MAX_DEPTH = 32
MAX_VALUES = 100_000
"""Counted with every alias written out. A long text counts once for each `CHARACTERS_A_VALUE`."""
CHARACTERS_A_VALUE = 200


def build(text: str, file: str, first_line: int) -> Any:
    try:
        return _Builder(text, file, first_line).document()
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = first_line + min(mark.line, text.rstrip().count("\n")) if mark else 0
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        remedy = "Indent with spaces, and quote a value that has ': ' or starts with punctuation."
        raise Refusal(f"is not valid YAML: {problem}", file, line, remedy) from None


class _Builder:
    def __init__(self, text: str, file: str, first_line: int) -> None:
        self.text, self.file, self.first_line = text, file, first_line
        self.next = CParser(text).get_event
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.count = self.deepest = 0

    def document(self) -> Any:
        self.next()
        if isinstance(self.next(), events.StreamEndEvent):
            return None
        value = self.value(self.next(), 0)
        self.next()
        if not isinstance(event := self.next(), events.StreamEndEvent):
            raise Refusal("has a second YAML document", self.file, self.line(event), "Keep one.")
        return value

    def line(self, event: Any) -> int:
        return int(event.start_mark.line) + self.first_line

    def value(self, event: Any, depth: int) -> Any:
        before, value = self.count, None
        self.grow(event, 1 + len(getattr(event, "value", "")) // CHARACTERS_A_VALUE, depth)
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                cause = f"'*{event.anchor}' reads as an unknown YAML alias"
                raise Refusal(cause, self.file, self.line(event), "Put the value in quotes.")
            value, size, height = self.anchors[event.anchor]
            self.grow(event, size, depth + height)
            return value
        if event.tag:
            cause = f"'{event.tag}' reads as a YAML tag"
            raise Refusal(cause, self.file, self.line(event), "Put the value in quotes.")
        if isinstance(event, events.MappingStartEvent):
            value = self.mapping(depth)
        elif isinstance(event, events.SequenceStartEvent):
            value = self.sequence(event, depth)
        elif event.style or event.value not in ("", "~", "null"):
            value = Text.at(event.value, self.line(event), not event.style)
        if event.anchor:
            self.anchors[event.anchor] = value, self.count - before, self.deepest - depth
        return value

    def grow(self, event: Any, size: int, depth: int) -> None:
        self.count += size
        self.deepest = max(self.deepest, depth)
        if self.count > MAX_VALUES or depth > MAX_DEPTH:
            cause = f"has more than {MAX_VALUES:,} values or {MAX_DEPTH} levels, aliases included"
            raise TooLarge(cause, self.file, self.line(event), "Make it smaller.")

    def sequence(self, start: Any, depth: int) -> Items:
        found = Items()
        while not isinstance(event := self.next(), events.SequenceEndEvent):
            found.append(self.value(event, depth + 1))
        if start.flow_style:
            found.typed = self.text[start.start_mark.index : event.end_mark.index]
        return found

    def mapping(self, depth: int) -> dict[Text, Any]:
        found: dict[Text, Any] = {}
        while not isinstance(event := self.next(), events.MappingEndEvent):
            key = self.value(event, depth + 1)
            if not isinstance(key, Text):
                raise Refusal("a key must be text", self.file, self.line(event), "Add quotes.")
            if key in found:
                raise Refusal(f"'{key}' is set twice", self.file, key.line, "Keep one.")
            found[key] = self.value(self.next(), depth + 1)
        shared = found.pop(Text("<<"), None) or []
        bases = reversed(shared) if isinstance(shared, list) else [shared]
        inherited = {k: v for base in bases if isinstance(base, dict) for k, v in base.items()}
        return inherited | found
