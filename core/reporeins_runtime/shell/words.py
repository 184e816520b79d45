"""Reads the words of POSIX shell: quotes, escapes, variables and substitutions."""

from __future__ import annotations

from ..quickre import regex
from .model import TooDeep
from .syntax import MAX_DEPTH, Node, Part, Unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

ENDS_PLAIN = " \t\n|&;<>()'\"\\$`"
_ENDS_QUOTED = '"\\$`'
_ENDS_INNER = "'\"\\$`(){}"
_BRACED = r"([#!](?!\}))?(\w+|[@*#?$!-])(\[[\w@*-]*\])?(:?[-=+?]|%%?|##?|//?)?"
_ESCAPE = r"\\(x[\da-fA-F]{1,2}|u(?![dD][89a-fA-F])[\da-fA-F]{4}|0?[0-7]{1,3}|.)"
_LETTERS = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"', "e": "\x1b"}


def unescape(text: str) -> str:
    """Backslash escapes, as `$'...'` and `printf` read them."""

    def decode(match: Match[str]) -> str:
        code = match[1]
        if code[0] in "01234567":
            return chr(int(code, 8)) if int(code, 8) else "\n"  # NUL separates, as a line end does
        return chr(int(code[1:], 16)) if len(code) > 1 else _LETTERS.get(code, match[0])

    if "\\" not in text:
        return text

    return regex(_ESCAPE).sub(decode, text)


class WordReader:
    def __init__(self, text: str, depth: int = 0) -> None:
        self.text = text
        self.at = 0
        self.depth = depth

    def substitution(self) -> Node:
        """The commands up to the closing parenthesis."""
        raise NotImplementedError

    def nested(self, text: str) -> Node:
        """The commands of another text."""
        raise NotImplementedError

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise TooDeep

    def take(self, token: str) -> bool:
        found = self.text.startswith(token, self.at)
        if found:
            self.at += len(token)
        return found

    def end_of(self, stops: str, start: int) -> int:
        """Where the next of these characters is, or the end of the text."""
        text = self.text
        for at in range(start, len(text)):
            if text[at] in stops:
                return at
        return len(text)

    def run_of_text(self, stops: str) -> str:
        """One character, and all that follows it up to one of `stops`."""
        if self.at == len(self.text):
            raise Unreadable
        start, self.at = self.at, self.end_of(stops, self.at + 1)
        return self.text[start : self.at]

    def match(self, pattern: str) -> Match[str] | None:

        found = regex("(?s)" + pattern).match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def need(self, pattern: str) -> Match[str]:
        found = self.match(pattern)
        if not found:
            raise Unreadable
        return found

    def word(self) -> list[Part]:
        """Empty where no word starts here."""
        parts: list[Part] = []
        text, start = self.text, self.at
        while self.at < len(text):
            char = text[self.at]
            if char in " \t\n|&;)":
                break
            if char in "<>(":
                if not self._parenthesised(char, parts):
                    break
            elif char == "\\" and text[start + 1 : start + 3] == ":\\":
                self.at += 1  # a Windows path, meant as it is written
                parts.append(Part("text", "\\", True))
            elif char in "'\"\\$`":
                self._special(parts, False)
            else:
                parts.append(Part("text", self.run_of_text(ENDS_PLAIN)))
        return parts

    def _parenthesised(self, char: str, parts: list[Part]) -> bool:
        """A process substitution, or an extended glob such as `!(a|b)`."""
        if self.take("<(") or self.take(">("):
            parts.append(Part("opaque", "/dev/fd/63", True))
            parts[-1].body = self.substitution()
            return True
        if char == "(" and parts and not parts[-1].quoted and parts[-1].text[-1:] in tuple("!@+*?"):
            self.at += 1
            self.until("(", ")", False)
            parts[-1].text = parts[-1].text[:-1] + "*"
            return True
        return False

    def _special(self, parts: list[Part], quoted: bool) -> None:
        char = self.text[self.at]
        self.at += 1
        if char == "\\":
            escaped = self.text[self.at : self.at + 1]
            self.at += len(escaped)
            if escaped != "\n":
                kept = quoted and escaped not in '$`"\\'
                parts.append(Part("text", char + escaped if kept else escaped, True))
        elif char == "'":
            end = self.text.find("'", self.at)
            if end < 0:
                raise Unreadable
            parts.append(Part("text", self.text[self.at : end], True))
            self.at = end + 1
        elif char == '"':
            parts += self.quoted('"')
        elif char == "`":
            inner = self.need(r"([^`\\]*(?:\\.[^`\\]*)*)`")[1]
            parts.append(Part("command", quoted=quoted))
            parts[-1].body = self.nested(regex(r"\\([$`\\])").sub(r"\1", inner))
        else:
            parts += self._dollar(quoted)

    def quoted(self, closer: str = "") -> list[Part]:
        """The inside of double quotes or, with no `closer`, a heredoc's body."""
        parts: list[Part] = []
        while not (self.take(closer) if closer else self.at == len(self.text)):
            if self.text.startswith(("\\", "$", "`"), self.at) and (
                closer or not self.text.startswith('\\"', self.at)
            ):
                self._special(parts, True)
            else:
                parts.append(Part("text", self.run_of_text(_ENDS_QUOTED), True))
        return parts or [Part("text", "", True)]

    def until(self, opener: str, closer: str, quoted: bool) -> list[Part]:
        """What lies before the `closer` that balances an `opener` already read."""
        self.descend()
        parts: list[Part] = []
        level = 1
        while self.at < len(self.text):
            char = self.text[self.at]
            if char in "(){}" or (char == "'" and quoted):
                self.at += 1
                level += (char == opener) - (char == closer)
                if level > MAX_DEPTH:
                    raise TooDeep
                if not level:
                    self.depth -= 1
                    return parts
                parts.append(Part("text", char, True))
            elif char in "'\"\\$`":
                self._special(parts, quoted)
            else:
                parts.append(Part("text", self.run_of_text(_ENDS_INNER), quoted))
        raise Unreadable

    def arithmetic(self) -> Part | None:
        """`((...))`, unless it turns out to be two subshells."""
        start = self.at
        if self.take("(("):
            part = Part("opaque")
            part.words = (self.until("(", ")", True),)
            if self.take(")"):
                return part
            self.at = start
            self.descend()  # reading it again counts as depth, which bounds the rereading
        return None

    def _dollar(self, quoted: bool) -> list[Part]:
        if not quoted and self.take("'"):
            return [Part("text", unescape(self.need(r"([^'\\]*(?:\\.[^'\\]*)*)'")[1]), True)]
        if not quoted and self.take('"'):
            return self.quoted('"')
        part = self.arithmetic()
        if part:
            return [part]
        if self.take("("):
            part = Part("command", quoted=quoted)
            part.body = self.substitution()
        elif self.take("{"):
            head = self.match(_BRACED)
            part = Part("opaque", quoted=quoted)
            part.words = (self.until("{", "}", quoted),)
            if head and not head[1] and (head[4] or not part.words[0]):
                part.kind, part.operator = "variable", head[4] or ""
                part.text = head[2] + (head[3] or "")
        else:
            name = self._variable_name()
            part = Part("variable", name, quoted) if name else Part("text", "$", True)
        return [part]

    def _variable_name(self) -> str:
        text, start = self.text, self.at
        if text.startswith(tuple("0123456789@*#?$!-"), start):
            self.at += 1
        else:
            while text[self.at : self.at + 1].isalnum() or text.startswith("_", self.at):
                self.at += 1
        return text[start : self.at]
