"""YAML in which every scalar stays the text that was typed, and knows its line.

`version: 1.10` must not turn into 1.1, nor `no` into false, so the model decides each type.
"""

import re
from typing import Any

from reporeins.reading.yaml_values import Items, Text, TooLarge

__all__ = ["Items", "Text", "TooLarge", "natural", "packed", "parse", "unpacked"]


def parse(text: str, file: str, first_line: int = 1) -> Any:
    """One document as dicts, `Items`, `Text` and None."""
    from reporeins.reading.yaml_events import build  # most compiles remember all their YAML

    return build(text, file, first_line)


def natural(value: Any) -> Any:
    """Plain data, with unquoted booleans and numbers as such."""
    if isinstance(value, dict):
        return {str(key): natural(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [natural(inner) for inner in value]
    if not isinstance(value, Text):
        return value
    if value.plain and value.lower() in ("true", "false"):
        return value.lower() == "true"
    if value.plain and re.fullmatch(r"-?(0|[1-9]\d{0,17})(\.\d+)?", value):
        return float(value) if "." in value else int(value)
    return str(value)


def packed(value: Any) -> tuple[Any, ...]:
    """A parsed value as built-in types, for a memo."""
    if isinstance(value, dict):
        return "dict", [(packed(key), packed(inner)) for key, inner in value.items()]
    if isinstance(value, Items):
        return "items", list(map(packed, value)), value.typed
    return ("null",) if value is None else ("text", str(value), value.line, value.plain)


def unpacked(data: tuple[Any, ...]) -> Any:
    match data:
        case "dict", pairs:
            return {unpacked(key): unpacked(inner) for key, inner in pairs}
        case "items", members, typed:
            found = Items(map(unpacked, members))
            found.typed = typed
            return found
        case "text", text, line, plain:
            return Text.at(text, line, plain)
    return None
