"""Works out what the simplest scripts of `sed` and `perl -p` make of a text."""

from __future__ import annotations

import re

SUBSTITUTION = r"s([/|#@,])((?:\\.|(?!\1)[^\\])+)\1((?:\\.|(?!\1)[^\\])*)\1(g?)"
DELETION = r"/((?:\\.|[^/\\])+)/d"
LONGEST = 300
MOST_REPEATS = 3
"""A pattern with more could take long to fail."""


def edited(text: str, script: str, argv: list[str]) -> str | None:
    """None unless each line of the script is `s/a/b/` or `/a/d`."""
    if argv[0] not in ("sed", "perl") or not 0 < len(script) <= LONGEST:
        return None
    if argv[0] == "perl" and any(word.startswith("-0") for word in argv):
        return None
    basic = argv[0] == "sed" and not any(re.match(r"-[a-z]?[Er]|--regexp", word) for word in argv)
    lines = text.split("\n")
    try:
        for step in script.split("\n"):
            lines = _step(lines, step, basic)
    except (ValueError, re.error):
        return None
    return "\n".join(lines)


def _step(lines: list[str], step: str, basic: bool) -> list[str]:
    found = re.fullmatch(DELETION, step)
    if found:
        pattern = _pattern(found[1], basic)
        return [line for line in lines if not pattern.search(line)]
    found = re.fullmatch(SUBSTITUTION, step)
    if not found or "$" in found[3]:
        raise ValueError(step)
    new = re.sub(r"\\([^\w\\])|&", lambda part: part[1] or r"\g<0>", found[3])
    pattern = _pattern(found[2], basic)
    return [pattern.sub(new, line, 0 if found[4] else 1) for line in lines]


def _pattern(text: str, basic: bool) -> re.Pattern[str]:
    if basic:  # there these are operators only after a backslash
        text = re.sub(r"(\\?)([(){}|+?])", lambda part: "\\" * (not part[1]) + part[2], text)
    if (
        "[:" in text
        or re.search(r"\)[*+{]|\[\[", text)
        or len(re.findall("[*+]", text)) > MOST_REPEATS
    ):
        raise ValueError(text)
    return re.compile(text)
