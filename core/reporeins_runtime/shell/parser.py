"""Reads the commands of POSIX shell and bash."""

from __future__ import annotations

from .syntax import Node, Part, Redirect, Unreadable
from .words import ENDS_PLAIN, WordReader

_CLOSERS = frozenset(("then", "elif", "else", "fi", "do", "done", "esac", "}"))
_OPENERS = frozenset(("{", "if", "while", "until", "for", "select", "case", "function", "[["))
_REDIRECTS = ("<<<", "<<-", "<<", "<>", "<&", "<", "&>>", "&>", ">>", ">|", ">&", ">")


def parse(text: str, depth: int = 0) -> tuple[Node, str]:
    """The commands that can be read, and the text from the first one that cannot."""
    parser, nodes, start = Parser(text, depth), [], 0
    try:
        while parser.more():
            start = parser.at
            nodes.append(parser.statement())
    except Unreadable:
        return Node("list", nodes), text[start:]
    return Node("list", nodes), text[parser.at :]


class Parser(WordReader):
    def __init__(self, text: str, depth: int = 0) -> None:
        super().__init__(text, depth)
        self.heredocs: list[Redirect] = []
        self.substitutions = 0

    def substitution(self) -> Node:
        outer, self.heredocs = self.heredocs, []
        self.substitutions += 1
        node = self.block(")")
        self.substitutions -= 1
        self.heredocs = outer + self.heredocs if self.heredocs else outer
        return node

    def nested(self, text: str) -> Node:
        node, rest = parse(text, self.depth + 1)
        if rest:
            node.children.append(Node("unparsed", name=rest))
        return node

    def skip(self, lines: bool = False) -> str:
        """Pass blanks and comments, and give the next character."""
        text = self.text
        while True:
            char = text[self.at : self.at + 1]
            if char in (" ", "\t"):
                self.at += 1
            elif char == "#":
                self.at = self._line_end()
            elif char == "\n" and lines:
                self.at += 1
                self._read_heredocs()
            elif char != "\\" or not self.take("\\\n"):
                return char

    def _line_end(self) -> int:
        end = self.text.find("\n", self.at)
        return len(self.text) if end < 0 else end

    def keyword(self) -> str:
        """The next word, if it is a bare one."""
        end = self.end_of(ENDS_PLAIN, self.at)
        return self.text[self.at : end] if self.text[end : end + 1] in " \t\n;&|()<>" else ""

    def more(self) -> bool:
        return self.skip(True) not in ("", ")", ";") and self.keyword() not in _CLOSERS

    def block(self, closer: str = "", kind: str = "list") -> Node:
        self.descend()
        node = Node(kind)
        while self.more():
            node.children.append(self.statement())
        self.depth -= 1
        if not self.take(closer):
            raise Unreadable
        return node

    def statement(self) -> Node:
        nodes = [self.pipeline()]
        while self.skip() in ("&", "|"):
            fallback = self.take("||")
            if not fallback and not self.take("&&"):
                self.at += 1
                return Node("subshell", nodes)
            self.skip(True)
            nodes.append(Node("maybe", [self.pipeline()]) if fallback else self.pipeline())
        if not self.text.startswith((";;", ";&"), self.at):
            self.take(";")
        return nodes[0] if len(nodes) == 1 else Node("list", nodes)

    def pipeline(self) -> Node:
        start = self.at
        nodes = [self.command()]
        while self.skip() == "|" and not self.text.startswith("||", self.at):
            self.at += 1
            self.take("&")
            self.skip(True)
            nodes.append(self.command())
        if any(node.kind == "cmdlet" for node in nodes):
            return Node("powershell", name=self.text[start : self.at])
        return nodes[0] if len(nodes) == 1 else Node("pipe", nodes)

    def command(self) -> Node:
        word = self.keyword()
        while word == "!" or (word in ("time", "coproc") and self._precedes_compound(word)):
            self.at += len(word)
            self.skip()
            word = self.keyword()
        if word in _OPENERS:
            self.at += len(word)
            node = self._compound(word)
        elif self.text.startswith("(", self.at):
            node = self._parentheses()
        else:
            return self._simple(word)
        self.skip()
        while self._redirect(node):
            self.skip()
        return node

    def _precedes_compound(self, word: str) -> bool:
        after = self.text[self.at + len(word) : self.at + len(word) + 12].lstrip()
        return after[:1] == "(" or after.partition(" ")[0] in _OPENERS

    def _parentheses(self) -> Node:
        sums = self.arithmetic()
        if not sums:
            self.at += 1
            return self.block(")", "subshell")
        node = Node("test")
        node.words.append([sums])
        return node

    def _compound(self, word: str) -> Node:
        if word == "{":
            return self.block("}")
        if word == "if":
            return self._if()
        if word in ("while", "until"):
            return Node("list", [self.block("do"), self.block("done", "maybe")])
        if word == "function":
            self.skip()
            return self._function(self.word())
        return self._case() if word == "case" else self._test() if word == "[[" else self._for()

    def _if(self) -> Node:
        nodes = [self.block("then"), self.block(kind="maybe")]
        while self.take("elif"):
            nodes.append(Node("maybe", [self.block("then"), self.block()]))
        nodes.append(self.block("fi", "maybe") if self.take("else") else self.block("fi"))
        return Node("list", nodes)

    def _for(self) -> Node:
        self.skip()
        node = Node("for", name=self.keyword())
        self.at += len(node.name)
        sums = self.arithmetic()
        self.skip(True)
        if self.take("in"):
            node.words = self._words()
        else:
            node.words = [[sums or Part("variable", "@", True)]]
        self.take(";")
        self.skip(True)
        node.children.append(self.block("done") if self.take("do") else self._body())
        return node

    def _words(self, lines: bool = False) -> list[list[Part]]:
        words: list[list[Part]] = []
        while True:
            self.skip(lines)
            word = self.word()
            if not word:
                return words
            words.append(word)

    def _case(self) -> Node:
        self.skip()
        subject = Node("test")
        subject.words.append(self.word())
        self.skip(True)
        self.need("in")
        nodes = [subject]
        while self.more():
            self.take("(")
            subject.words += self._words()
            while self.take("|"):
                subject.words += self._words()
            self.need(r"\)")
            nodes.append(self.block(kind="maybe"))
            self.match(";;&?|;&")
        self.need("esac")
        return Node("list", nodes)

    def _test(self) -> Node:
        node = Node("test")
        while self.skip(True):
            if self.keyword() == "]]":
                self.at += 2
                return node
            word = self.word()
            node.words.append(word)
            self.at += not word
        raise Unreadable

    def _function(self, name: list[Part]) -> Node:
        self.match(r"[ \t]*\([ \t]*\)")
        self.skip(True)
        return Node("function", [self._body()], "".join(part.text for part in name))

    def _body(self) -> Node:
        self.descend()
        node = self.command()
        self.depth -= 1
        return node

    def _simple(self, first: str) -> Node:
        node = Node("simple")
        while True:
            char = self.skip()
            if char in "<>&0123456789" and self._redirect(node):
                continue
            word = self.word()
            if not word:
                break
            if word[-1].text.endswith("=") and self.take("("):
                word.append(Part("array"))
                word[-1].words = tuple(self._words(True))
                self.need(r"\)")
            node.words.append(word)
        if char == "(" and len(node.words) == 1 and self.match(r"\([ \t]*\)"):
            return self._function(node.words[0])
        if char == "(" or not (node.words or node.redirects):
            raise Unreadable
        if "-" in first and first[0].isupper() and first.replace("-", "", 1).isalpha():
            node.kind = "cmdlet"  # such as Remove-Item: the client's shell is really PowerShell
        return node

    def _redirect(self, node: Node) -> bool:
        text, start = self.text, self.at
        at = start + text[start : start + 1].isdigit()
        if not text.startswith(_REDIRECTS, at) or text.startswith(("<(", ">("), at):
            return False
        operator = next(token for token in _REDIRECTS if text.startswith(token, at))
        self.at = at + len(operator)
        self.skip()
        redirect = Redirect(text[start:at], operator, self.word())
        if not redirect.target:
            raise Unreadable
        node.redirects.append(redirect)
        if operator in ("<<", "<<-"):
            self.heredocs.append(redirect)
        return True

    def _read_heredocs(self) -> None:
        waiting, self.heredocs = self.heredocs, []
        for redirect in waiting:
            delimiter = "".join(part.text for part in redirect.target)
            body = self._heredoc_body(delimiter, "\t" if redirect.operator == "<<-" else "")
            literal = any(part.quoted for part in redirect.target)
            redirect.target = [Part("text", body, True)]
            if not literal:
                try:  # noqa: SIM105 (contextlib is slow to import)
                    redirect.target = Parser(body, self.depth + 1).quoted()
                except Unreadable:  # prose with a lone backtick: the shell runs none of it
                    pass

    def _heredoc_body(self, delimiter: str, indent: str) -> str:
        lines = []
        while self.at < len(self.text):
            end = self._line_end()
            line = self.text[self.at : end].lstrip(indent)
            if self.substitutions and line.startswith(delimiter + ")"):
                self.at = end - len(line) + len(delimiter)
                break
            self.at = min(end + 1, len(self.text))
            if line == delimiter:
                break
            lines.append(line + "\n")
        return "".join(lines)
