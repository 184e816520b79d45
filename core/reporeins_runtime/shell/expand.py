"""Turns the words of a command into the arguments that its program would get."""

from __future__ import annotations

import os

from .model import UNKNOWN, Glob
from .paths import like

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .scope import Scope
    from .syntax import Part
    from .walker import Walker


def is_wild(text: str) -> bool:
    return "*" in text or "?" in text or ("[" in text and "]" in text)


class Expander:
    def __init__(self, walker: Walker, scope: Scope) -> None:
        self.walker = walker
        self.scope = scope

    def fields(self, words: list[list[Part]]) -> list[str]:
        found: list[str] = []
        for word in words:
            if any(not part.quoted and "{" in part.text for part in word):
                from .braces import expand_braces

                for choice in expand_braces(word):
                    found += self._split(choice)
            else:
                found += self._split(word)
        return found

    def joined(self, word: list[Part]) -> str:
        """One value, as in an assignment or a heredoc."""
        values = [value for part in word for value in self._spaced(part, part is word[0])]
        text = "".join(values)
        self.walker.spend(len(text))
        return Glob(text) if any(isinstance(value, Glob) for value in values) else text

    def _spaced(self, part: Part, first: bool) -> list[str]:
        return [piece for value in self._values(part, first) for piece in (" ", value)][1:]

    def _split(self, word: list[Part]) -> list[str]:
        fields: list[list[str]] = []
        for part in word:
            values = self._values(part, part is word[0])
            self.walker.spend(sum(map(len, values)) + 30 * len(values))
            if not part.quoted:
                if part.kind != "text":
                    values = [like(value, piece) for value in values for piece in _pieces(value)]
                values = [Glob(value) if is_wild(value) else value for value in values]
            if fields and values:
                fields[-1].append(values[0])
                values = values[1:]
            fields += ([value] for value in values)
        joined = [pieces[0] if len(pieces) == 1 else _concatenate(pieces) for pieces in fields]
        return [field for field in joined if field or any(part.quoted for part in word)]

    def _values(self, part: Part, first: bool) -> list[str]:
        if part.kind == "text":
            tilde = first and not part.quoted and "~" in part.text
            return [self._tilde(part.text) if tilde else part.text]
        if part.kind == "variable":
            return self._variable(part)
        inner = [self.joined(word) for word in part.words]
        output = self.walker.capture(part.body, self.scope) if part.body else inner
        if part.body and part.kind == "opaque":  # `<(...)` is a file that holds the output
            self.walker.written[part.text] = None if UNKNOWN in output else "\n".join(output)
        return output if part.kind == "command" else [part.text or UNKNOWN]

    def _tilde(self, text: str) -> str:
        name, equals, value = text.partition("=")
        if equals and name.isidentifier() and value.startswith("~"):
            return f"{name}={self._tilde(value.split('=')[0])}"
        user, slash, rest = text.partition("/")
        if not user.startswith("~"):
            return text
        known = self.scope.get({"~": "HOME", "~+": "PWD", "~-": "OLDPWD"}.get(user, ""))
        home = (
            known[0] if known else os.path.join(os.path.dirname(os.path.expanduser("~")), user[1:])
        )
        return home + slash + rest

    def _variable(self, part: Part) -> list[str]:
        name, _, index = part.text.rstrip("]").partition("[")
        values = self.scope.get("@" if name == "*" else name)
        if values and name not in "@*" and index not in ("@", "*"):
            known = index.isdecimal() or not index
            values = values[int(index[:9] or 0) :][:1] if known else [UNKNOWN]
        operator = part.operator.lstrip(":")
        operand = self.joined(part.words[0]) if part.words else ""
        if operator in ("-", "=") and not (values and any(values)):
            values = [operand]  # a default is what the author expects where nothing is set
            if operator == "=":
                self.scope.set(name, values)
        if values is None or operator == "+":
            return [UNKNOWN]
        if operator[:1] in ("%", "#", "/"):
            self.walker.spend(20 * sum(map(len, values)))
            return [like(value, _trim(value, operator, operand)) for value in values]
        return values


def _pieces(value: str) -> list[str]:
    """Its words, with an empty one where a blank at its edge ends the text beside it."""
    return [""] * value[:1].isspace() + value.split() + [""] * value[-1:].isspace()


def _concatenate(pieces: list[str]) -> str:
    text = "".join(pieces)
    return Glob(text) if any(isinstance(piece, Glob) for piece in pieces) else text


def _trim(value: str, operator: str, pattern: str) -> str:
    """`${name%pattern}` and its kin, for patterns with at most a star at the open end."""
    if operator[0] == "/":
        old, _, new = pattern.partition("/")
        simple = old and not is_wild(old) and len(new) < 256
        return value.replace(old, new, -1 if operator == "//" else 1) if simple else UNKNOWN
    if operator[0] == "#":
        return _trim(value[::-1], operator.replace("#", "%"), pattern[::-1])[::-1]
    literal = pattern.removesuffix("*")
    if not literal or is_wild(literal):
        return UNKNOWN
    if literal == pattern:
        return value.removesuffix(literal)
    at = value.find(literal) if operator == "%%" else value.rfind(literal)
    return value if at < 0 else value[:at]
