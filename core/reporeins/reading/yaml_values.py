"""What YAML is read into."""

from typing import Any, Self

from reporeins_runtime.errors import Refusal


class Text(str):
    """A scalar."""

    line = 0
    plain = False
    """It was unquoted, so it may stand for a number or a boolean."""

    @classmethod
    def at(cls, value: str, line: int, plain: bool = False) -> Self:
        text = cls(value)
        text.line, text.plain = line, plain
        return text


class Items(list[Any]):
    """A sequence."""

    typed = ""
    """As it was typed, where it is in brackets: `argument-hint: [file]` means that text."""


class TooLarge(Refusal):
    """Past a limit, as opposed to malformed."""
