"""Brace expansion: `a{b,c}` and `{1..3}`."""

from __future__ import annotations

from ..quickre import regex
from .model import TooDeep
from .syntax import MAX_DEPTH, Part

_MAX_PARTS = 50_000
_MAX_RANGE = 10


def expand_braces(word: list[Part]) -> list[list[Part]]:
    groups: list[list[list[list[Part]]]] = [[[[]]]]  # open braces > alternatives > words > parts
    for part in _tokens(word):
        mark = "" if part.quoted or part.kind != "text" else part.text
        if mark == "{":
            groups.append([[[]]])
            if len(groups) > MAX_DEPTH:
                raise TooDeep
        elif mark == "," and len(groups) > 1:
            groups[-1].append([[]])
        elif mark == "}" and len(groups) > 1:
            endings = _choices(groups.pop())
            _extend(groups[-1], endings)
        else:
            _extend(groups[-1], [[part]])
    return groups[0][0] if len(groups) == 1 else [word]


def _tokens(word: list[Part]) -> list[Part]:
    tokens = []
    for part in word:
        if part.kind == "text" and not part.quoted:
            tokens += [Part("text", text) for text in regex("([{,}])").split(part.text) if text]
        else:
            tokens.append(part)
    return tokens


def _extend(group: list[list[list[Part]]], endings: list[list[Part]]) -> None:
    words = group[-1]
    if len(words) * len(endings) * (len(words[-1]) + len(endings[-1])) > _MAX_PARTS:
        raise TooDeep
    if len(endings) > 1:
        group[-1] = [word + ending for word in words for ending in endings]
    else:
        for word in words:
            word.extend(endings[0])


def _choices(alternatives: list[list[list[Part]]]) -> list[list[Part]]:
    words = [word for alternative in alternatives for word in alternative]
    if len(alternatives) > 1:
        return words
    span = regex(r"(\d{1,9})\.\.(\d{1,9})").fullmatch("".join(part.text for part in words[0]))
    if not span:
        return [[Part("text", "{", True), *word, Part("text", "}", True)] for word in words]
    first, last = sorted((int(span[1]), int(span[2])))
    numbers = range(first, last + 1) if last - first < _MAX_RANGE else (first, last)
    return [[Part("text", str(number))] for number in numbers]
