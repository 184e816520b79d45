"""The tree that the parser builds."""

from __future__ import annotations

MAX_DEPTH = 40


class Unreadable(Exception):
    """The text is not valid shell."""


class Part:
    """A piece of a word: `text`, `variable`, `command` for `$(...)`, or `opaque` for the rest."""

    __slots__ = ("body", "kind", "operator", "quoted", "text", "words")

    def __init__(self, kind: str, text: str = "", quoted: bool = False) -> None:
        self.kind = kind
        self.text = text
        """The literal text, or the variable's name."""
        self.quoted = quoted
        self.operator = ""
        """As in `${name:-word}`."""
        self.words: tuple[list[Part], ...] = ()
        """The operator's word, an array's items, or what an opaque part still evaluates."""
        self.body: Node | None = None


class Redirect:
    __slots__ = ("descriptor", "operator", "target")

    def __init__(self, descriptor: str, operator: str, target: list[Part]) -> None:
        self.descriptor = descriptor
        self.operator = operator
        self.target = target
        """A file's name, or the body of a heredoc."""


class Node:
    """A command.

    `simple` has words. `list` runs its children in turn, `subshell` does so in a scope of its own,
    `maybe` may not run them, and `pipe` joins them. `for` and `function` have a name, and `test`
    only expands its words.
    """

    __slots__ = ("children", "kind", "name", "redirects", "words")

    def __init__(self, kind: str, children: list[Node] | None = None, name: str = "") -> None:
        self.kind = kind
        self.children = children or []
        self.name = name
        self.words: list[list[Part]] = []
        self.redirects: list[Redirect] = []
