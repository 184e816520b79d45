"""Debug leftovers, swallowed errors and untyped values in what an edit brought."""

from __future__ import annotations

import os

from reporeins_runtime import leftovers
from reporeins_runtime.advice import MAX_TEXT, advise, is_test, suffix_of
from reporeins_runtime.quickre import regex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.advice import Check
    from reporeins_runtime.event import Event, Verdict

ANY_LIMIT = 3

# A comment in the handler shows that someone decided, so none of these match one.
_EMPTY_CATCH = r"\bcatch\s*(?:\([^()]{0,200}\))?\s*\{\s*\}"
_SWALLOWED = {
    "python": r"(?m)^[ \t]*except(?: +(?:Base)?Exception(?: as \w+)?)?:\s*(?:pass|\.\.\.)[ \t]*$",
    "script": _EMPTY_CATCH + r"|\.catch\(\s*(?:\(\w*\)|\w+)\s*=>\s*\{\s*\}\s*\)",
    "jvm": _EMPTY_CATCH,
    "dotnet": _EMPTY_CATCH,
    "php": _EMPTY_CATCH,
    "go": r"(?m)\bif err != nil \{\s*\}|^[ \t]*_ = err$",
    "ruby": r"(?m)\brescue nil$|^[ \t]*rescue(?: (?:StandardError|Exception))?(?: => \w+)?\s+end\b",
    "rust": r"\bErr\(_\w*\) => (?:\{\s*\}|\(\))",
}
_ANY = r"(?::\s*|\bas |[<|,] ?)any\b(?=\s*(?:[\[\],;)>=|{}]|$))"


def check(event: Event) -> Iterator[Verdict]:
    return advise(event, lambda path: _checks(path, event.workspace.path(path)))


def _checks(path: str, file: str) -> Iterator[Check]:
    language = leftovers.language_of(path)
    if not language:
        return
    yield (
        "back.debug",
        "has a debugging aid",
        "Take it out before you finish, or use the project's logger.",
        lambda text: _debugging(path, text),
    )
    if is_test(path):
        return
    if language in _SWALLOWED:
        yield (
            "back.swallowed",
            "drops an error without a word",
            "Handle it, pass it on, or say in a comment why it is safe to drop.",
            lambda text: _places(_SWALLOWED[language], text),
        )
    if suffix_of(path) in ("ts", "tsx", "mts", "cts") and not path.endswith(".d.ts"):
        yield (
            "back.any",
            "is piling up `any`",
            "Name the type, or take `unknown` and narrow it.",
            lambda text: _piled_any(text, file),
        )


def _debugging(path: str, text: str) -> list[str]:
    return [line for _, line in leftovers.halts(path, text) + leftovers.prints(path, text)]


def _places(pattern: str, text: str) -> list[str]:
    if not any(word in text for word in ("catch", "except", "err", "Err", "rescue")):
        return []
    return regex(pattern).findall(text)


def _piled_any(text: str, file: str) -> list[str]:
    """The uses in `text`, where the whole file now has several: they come one edit at a time."""
    found = _any_lines(text)
    if 0 < len(found) < ANY_LIMIT and os.path.isfile(file):
        with open(file, encoding="utf-8", errors="replace") as stream:
            return found if len(_any_lines(stream.read(MAX_TEXT))) >= ANY_LIMIT else []
    return found if len(found) >= ANY_LIMIT else []


def _any_lines(text: str) -> list[str]:
    if "any" not in text:
        return []
    lines = (line.partition("//")[0].strip() for line in text.split("\n"))
    return [line for line in lines if line[:1] != "*" for _ in regex(_ANY).findall(line)]
