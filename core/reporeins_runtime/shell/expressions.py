"""A forgiving reader of Python, JavaScript, Ruby, Perl and PHP: strings, variables and calls."""

from __future__ import annotations

from ..quickre import regex
from .model import UNKNOWN, TooDeep
from .paths import like
from .syntax import MAX_DEPTH
from .words import unescape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

_STRING = r"{0}(?:[^{0}\\{1}]|\\.)*{0}?"
_TOKEN = "|".join(
    (
        r'[rbfRBF]{0,2}(?:"""(?:.*?"""|.*)|' + r"'''(?:.*?'''|.*))",
        r"[rbfRBF]{0,2}(?:" + _STRING.format('"', r"\n") + "|" + _STRING.format("'", r"\n") + ")",
        _STRING.format("`", ""),
        r"(?:qx|%x)[({\[][^)}\]]*.?",
        r"[$@]?\w+|::|->|=>|[=!<>]=+|\\.|[^ \t]",
    )
)
_HOLES = {"f": r"\{([^{}]*)\}", "node": r"\$\{([^{}]*)\}", "ruby": r"#\{([^{}]*)\}"}
_PERL_HOLE = r"(\$\w+(?:\{\w+\})?)"
_ENDS = ("", ",", ";", "\n", ")", "]", "}", ":", "=", "=>")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Value:
    """What an expression is, as far as its text tells."""

    def __init__(self, *texts: str, name: str = "", path: bool = False) -> None:
        self.texts = list(texts)
        """A string is one text and a list is several. Empty where it is neither."""
        self.name = name
        """The last name in `os.path`, or the key of an argument such as `cwd=`."""
        self.path = path
        """It is a path object, such as `Path("a")`."""
        self.rows: list[list[str]] = []
        """For a list of lists, each inner one."""

    @property
    def text(self) -> str:
        return self.texts[0] if len(self.texts) == 1 else UNKNOWN


class Expressions:
    """Reads every expression once, and hands each call to `apply`."""

    def __init__(self, code: str, language: str) -> None:
        comment = r"//[^\n]*|/\*(?:.*?\*/|.*)" if language == "node" else r"#[^\n]*"
        found = regex(f"(?s){comment}|({_TOKEN})").findall(code)
        self.tokens: list[str] = ["", *reversed(_loops_first(found))]
        self.language = language
        self.variables: dict[str, Value] = {}
        self._depth = 0

    def apply(self, owner: Value, name: str, args: list[Value]) -> Value:
        raise NotImplementedError

    def member(self, owner: Value, name: str) -> Value:
        raise NotImplementedError

    def spend(self, fuel: int) -> None:
        raise NotImplementedError

    def read(self) -> None:
        while self.tokens[-1]:
            self._items("")

    def _take(self, *tokens: str) -> bool:
        return self.tokens[-1] in tokens and bool(self.tokens.pop())

    def _items(self, closer: str) -> list[Value]:
        """Expressions up to a closing bracket. One that follows `key=` or `key:` gets that name."""
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise TooDeep
        items: list[Value] = []
        while self.tokens[-1] and not self._take(closer):
            if self._take(*_ENDS):
                continue
            key, value = self.tokens[-1], self._expression()
            if self._take("=", "in", "of") or (closer and self._take(":")):
                value = self._expression()
                if closer != ")" or self.language != "python":
                    self.variables[key] = value
                if closer:
                    value = Value(*value.texts, name=key + "=")
            elif self._take("as") and self.tokens[-1]:
                self.variables[self.tokens.pop()] = value
            if key not in ("for", "*"):
                items.append(value)
        self._depth -= 1
        return items

    def _expression(self) -> Value:
        value = self._term()
        joins = (".",) if self.language in ("perl", "php") else ("+", "/", "%")
        while self.tokens[-1] in joins:
            operator, right = self.tokens.pop(), self._term()
            if operator == "%":
                value = Value(value.text.replace("%s", right.text[:256]))
            else:
                value = self.join([value, right], "/" if operator == "/" else "")
            self.spend(len(value.text))
        return value

    def join(self, values: list[Value], separator: str) -> Value:
        """Concatenate, for each item of the last value."""
        start = "".join(value.text + separator for value in values[:-1])
        ends = values[-1].texts if values else []
        self.spend(len(start) * (1 + len(ends)))
        return Value(*(like(end, start + end) for end in ends or [UNKNOWN]), path=bool(separator))

    def _term(self) -> Value:
        if self.tokens[-1] in _ENDS:
            return Value()
        token = self.tokens.pop()
        self.spend(10)
        if token in _CLOSERS:
            items = self._items(_CLOSERS[token])
            texts = [text for item in items for text in item.texts or [UNKNOWN]]
            self.spend(len(texts))
            value = items[0] if token == "(" and len(items) == 1 else Value(*texts)
            if len(items) > 1 and all(len(item.texts) > 1 for item in items):
                value.rows = [item.texts for item in items]
            if token == "{":  # only an options object's folder matters
                value = next((item for item in items if item.name == "cwd="), Value(name="{}="))
        elif token == "." and self.language not in (
            "perl",
            "php",
        ):  # a method of something that was not understood
            self.tokens.append(token)
            value = Value(name="result")
        elif _is_string(token):
            value = self._string(token)
        elif token.startswith(("qx(", "qx{", "%x(", "%x{", "%x[")):
            value = self.apply(Value(), "system", [Value(token[3:-1])])
        else:
            value = self._identifier(token)
        return self._suffixes(value)

    def _identifier(self, name: str) -> Value:
        known = self.variables.get(name)
        if known and self.tokens[-1] != "(":
            return known
        renamed = known and known.name != "result" and known.name  # `import system as go`
        return self._named(Value(), renamed or name)

    def _suffixes(self, value: Value) -> Value:
        dots = ("::", "->") if self.language in ("perl", "php") else (".", "::")
        while True:
            if self._take(*dots) and self.tokens[-1]:
                value = self._named(value, self.tokens.pop())
            elif self._take("[") or (value.name == "$ENV" and self._take("{")):
                keys = self._items("}" if value.name == "$ENV" else "]")
                key = keys[0].name or keys[0].text if len(keys) == 1 else ""
                value = self.member(value, key)
            else:
                return value

    def _named(self, owner: Value, name: str) -> Value:
        if name.isidentifier() and name not in ("for", "in", "of") and self._take("("):
            return self.apply(owner, name, self._items(")"))
        if name == "$" and self.tokens[-1].startswith("`"):  # the shell tag of Bun and zx
            return self.apply(Value(), "system", [self._term()])
        if (
            self.language in ("ruby", "perl")
            and name.isidentifier()
            and (_is_string(self.tokens[-1]) or self.tokens[-1] == "glob")
        ):
            args = [self._expression()]
            while self._take(","):
                args.append(self._expression())
            return self.apply(owner, name, args)
        return self.member(owner, name)

    def _string(self, token: str) -> Value:
        body = token.lstrip("rbfRBF")
        prefix, quote = token[: -len(body)].lower(), body[0]
        width = 3 if body.startswith(quote * 3) else 1
        text = body[width:-width] if "r" in prefix else unescape(body[width:-width])
        if self.language in ("python", "node"):
            hole = _HOLES["f"] if "f" in prefix else _HOLES["node"] if quote == "`" else ""
        else:
            hole = "" if quote == "'" else _HOLES.get(self.language, _PERL_HOLE)
        value = Value(regex(hole).sub(self._fill, text) if hole else text)
        runs = quote == "`" and self.language not in ("python", "node")
        return self.apply(Value(), "system", [value]) if runs else value

    def _fill(self, hole: Match[str]) -> str:
        text = self.variables.get(hole[1], Value()).text
        self.spend(len(text))
        return text


def _loops_first(found: list[str]) -> list[str]:
    """Turn `[f(x) for x in y]` into `[for x in y, f(x)]`, so that `x` is known when it is used."""
    tokens: list[str] = []
    brackets: list[list[int]] = []  # where each open one starts, and where its `for` is
    for token in filter(None, found):
        if token == "for" and brackets:
            brackets[-1].append(len(tokens))
        elif token in (")", "]", "}") and brackets:
            start, *loops = brackets.pop()
            if loops and token != "}":
                tokens[start:] = [*tokens[loops[0] :], ",", *tokens[start : loops[0]]]
        tokens.append(token)
        if token in _CLOSERS:
            brackets.append([len(tokens)])
            if len(brackets) > MAX_DEPTH:
                raise TooDeep
    return tokens


def _is_string(token: str) -> bool:
    return token.lstrip("rbfRBF")[:1] in ("'", '"', "`")
