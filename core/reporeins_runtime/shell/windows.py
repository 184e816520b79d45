"""Reads the common forms of PowerShell and cmd into the same tree as POSIX shell."""

from __future__ import annotations

from .syntax import Node, Part, Redirect, Unreadable
from .words import WordReader

_ALIASES = {
    alias: name
    for name, aliases in {
        "remove-item": "rm ri rmdir rd del erase [io.file]::delete [io.directory]::delete",
        "move-item": "mv mi move",
        "copy-item": "cp cpi copy",
        "rename-item": "ren rni rename",
        "new-item": "ni",
        "get-content": "cat gc type",
        "get-childitem": "ls dir gci",
        "get-item": "gi",
        "set-content": "[io.file]::writealltext [io.file]::writealllines",
        "add-content": "ac [io.file]::appendalltext",
        "clear-content": "clc",
        "tee-object": "tee",
        "write-output": "echo",
        "where-object": "where ?",
        "select-object": "select",
        "foreach-object": "%",
        "invoke-expression": "iex",
        "start-process": "start saps",
        "cd": "set-location sl chdir",
        "pushd": "push-location",
        "popd": "pop-location",
    }.items()
    for alias in aliases.split()
}
_KEYWORDS = ("if", "elseif", "else", "try", "catch", "finally", "while", "do", "switch", "for")
_VARIABLE = r"(?i)\{(?:env:)?([^}]*)\}|(?:env:)?(\w+)"


def _text(text: str) -> list[Part]:
    return [Part("text", text, True)]


def _simple(*words: list[Part]) -> Node:
    node = Node("simple")
    node.words = list(words)
    return node


def _output_of(node: Node, quoted: bool) -> Part:
    part = Part("command", quoted=quoted)
    part.body = node
    return part


class WindowsParser(WordReader):
    def __init__(self, text: str, cmd: bool) -> None:
        super().__init__(text)
        self.cmd = cmd
        self.plain = r'[^\s|&<>()"^%]+|%' if cmd else r"""(?:@\{\w+\}|[^\s|&;<>(){},'"`$])+"""

    def parse(self) -> tuple[Node, str]:
        """The commands that can be read, and the text from the first one that cannot."""
        nodes, start = [], 0
        try:
            while self._more():
                start = self.at
                nodes.append(self._pipeline())
        except Unreadable:
            self.at = start
        return Node("list", nodes), self.text[self.at :]

    def _blank(self) -> str:
        self.match(r"(?:[ \t]|\^\n)*" if self.cmd else r"(?:[ \t,]|`\n|<#(?:.*?#>|.*)|#[^\n]*)*")
        return self.text[self.at : self.at + 1]

    def _more(self) -> bool:
        while self._blank() and self.match(r"[\s;]|&&?|\|\|"):
            pass
        return self._blank() not in ("", ")", "}")

    def _block(self, closer: str) -> Node:
        self.descend()
        node = Node("list")
        while self._more():
            node.children.append(self._pipeline())
        if not self.take(closer):
            raise Unreadable
        self.depth -= 1
        return node

    def _pipeline(self) -> Node:
        assignment = None if self.cmd else self.match(r"(?i)\$(env:)?(\w+)[ \t]*=[ \t]*")
        if assignment:
            return self._assignment(assignment[2].upper(), bool(assignment[1]))
        loop = self.match(r"(?i)foreach\s*\(\s*\$(\w+)\s+in\b")
        if loop:
            items = _output_of(self._block(")"), False)
            self.need(r"\s*\{")
            node = Node("for", [self._block("}")], loop[1].upper())
            node.words = [[items]]
            return node
        nodes = [self._command()]
        while self.match(r"\|(?!\|)\s*"):
            nodes.append(self._command())
        return nodes[0] if len(nodes) == 1 else Node("pipe", nodes)

    def _assignment(self, name: str, exported: bool) -> Node:
        self.descend()
        node = self._pipeline()
        self.depth -= 1
        value = Part("array")
        literal = node.words and node.words[0][0].text == "write-output"
        value.words = (
            tuple(node.words[1:]) if literal else ([_output_of(Node("list", [node]), True)],)
        )
        word = [Part("text", name + "="), value]
        return _simple(_text("export"), word) if exported else _simple(word)

    def _command(self) -> Node:
        self.match(r'(?i)if +(not +)?exist +("[^"]*"|\S+) +')
        start, node, blocks = self.at, Node("simple"), []
        called = self.text[start - 2 : start].strip() == "&" or self.text[start - 1 : start] == "&"
        while self._blank() not in "\n;|&)" + "}" * (not self.cmd):
            redirect = self.match(r"([\d*]?)(>>?|<)(&\d)?[ \t]*")
            if redirect:
                self._redirect(node, redirect[1], redirect[2], bool(redirect[3]))
            elif not self.cmd and self.match(r"@?\{"):
                blocks.append(self._block("}"))
            else:
                node.words.append(self.word())
        if self.at == start:
            raise Unreadable
        name = self._name(node, called)
        if name in ("foreach-object", "foreach"):
            return Node("list", [_simple(_text("read"), _text("_")), *blocks])
        if name == "where-object" or not blocks:
            return node
        return Node("list", [node, *(Node("maybe", [block]) for block in blocks)])

    def _redirect(self, node: Node, descriptor: str, operator: str, joined: bool) -> None:
        target = [] if joined else self.word()
        if target and target[0].text.upper() not in ("NUL", "NULL[@]"):
            node.redirects.append(Redirect(descriptor.strip("*"), operator, target))

    def _name(self, node: Node, called: bool) -> str:
        """Put the command's own name in place of an alias, and `write-output` before a value."""
        if not node.words:
            return ""
        first = node.words[0][0]
        value = first.quoted or first.kind != "text" or first.text.isdigit()
        if value and not self.cmd and not called:
            node.words.insert(0, _text("write-output"))
            return "write-output"
        written = first.text.lower().replace("[system.", "[")
        name = _ALIASES.get(written, written)
        if written in _KEYWORDS:
            node.kind = "test"
        elif first.kind == "text" and "/" not in name:
            first.text = name
        if written == "[io.directory]::delete":
            node.words.append(_text("-Recurse"))
        if "::" in written and node.words[0][1:]:  # a method's arguments are in its parentheses
            inner = node.words[0].pop().body
            node.words[1:1] = inner.children[0].words[1:3] if inner and inner.children else []
        return name

    def word(self) -> list[Part]:
        parts: list[Part] = []
        while True:
            part = self._cmd_part() if self.cmd else self._part()
            if not part:
                break
            parts += part
        if not parts:
            raise Unreadable
        return parts

    def _bare(self) -> list[Part]:
        plain = self.match(self.plain)
        return [Part("text", plain[0].replace("\\", "/"))] if plain else []

    def _cmd_part(self) -> list[Part]:
        found = self.match(r'%(\w+)%|\^(.)|"([^"]*)"?')
        if not found:
            return [_output_of(self._block(")"), True)] if self.take("(") else self._bare()
        if found[1]:
            return [Part("variable", "PWD" if found[1].upper() == "CD" else found[1].upper(), True)]
        pieces = (found[2] or found[3] or "").split("%")
        if len(pieces) % 2 == 0:
            return _text("%".join(pieces))
        return [
            Part("variable", piece.upper(), True) if index % 2 else Part("text", piece, True)
            for index, piece in enumerate(pieces)
        ]

    def _part(self) -> list[Part]:
        if self.match(r"@'\n"):
            return _text(self.need(r"(.*?)\n'@")[1])
        if self.match(r'@"\n'):
            return self._expandable('\n"@')
        if self.take("'"):
            return _text(self.need(r"([^']*(?:''[^']*)*)'")[1].replace("''", "'"))
        if self.take('"'):
            return self._expandable('"')
        if self.match(r"@?\("):
            return [_output_of(self._block(")"), False)]
        return self._dynamic() or self._bare()

    def _dynamic(self) -> list[Part]:
        if self.take("`"):
            escaped = self.need(".")[0]
            return _text({"n": "\n", "t": "\t", "r": ""}.get(escaped, escaped))
        if not self.take("$"):
            return []
        if self.take("("):
            return [_output_of(self._block(")"), True)]
        name = self.match(_VARIABLE)
        if not name:
            return _text("$")
        self.match(r"(?i)\.(FullName|Path)\b")
        variable = (name[1] or name[2] or "").upper()
        if variable in ("TRUE", "FALSE"):
            return _text("$" + variable.lower())
        return [Part("variable", variable + "[@]", True)]

    def _expandable(self, closer: str) -> list[Part]:
        parts = _text("")
        while not self.take(closer):
            parts += self._dynamic() or _text(self.need(r'.[^"`$\n]*')[0])
        return parts
