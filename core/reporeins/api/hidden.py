"""Characters that a model reads and a human reviewer does not see."""

import re
import unicodedata
from collections.abc import Iterator

UNUSUAL = re.compile(r"[^\t\n\f\r -~]")
BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0000-\U000e0fff]"
)
"""Shown as nothing, although Unicode does not class them all as format characters."""
JOINERS = "\u200c\u200d"
DIRECTION_MARKS = "\u200e\u200f\u061c"
EMOJI_STYLES = "\ufe0e\ufe0f"
FLAGS = [
    "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in f"gb{nation}\x7f")
    for nation in ("eng", "sct", "wls")
]
"""The only emoji that are spelled with tag characters."""


def hidden_characters(text: str) -> Iterator[tuple[int, str]]:
    """Each line that has one, by number, with the first as `U+202E RIGHT-TO-LEFT OVERRIDE`.

    A BOM passes, and so do the single joiners and marks that emoji and some scripts need.
    """
    text = text.removeprefix("\ufeff")
    for flag in FLAGS:
        text = text.replace(flag, flag[0])
    for number, line in enumerate(text.split("\n"), 1):
        for found in UNUSUAL.finditer(line):
            if _is_invisible(char := found[0]) and not _is_needed(line, found.start()):
                yield number, f"U+{ord(char):04X} {unicodedata.name(char, '')}".rstrip()
                break


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf") or bool(BLANK.match(char))


def _is_needed(line: str, index: int) -> bool:
    char, after = line[index], line[index + 1 : index + 2] or " "
    before = line[max(0, index - 2) : index]
    last = (before.rstrip(EMOJI_STYLES) if char in JOINERS else before)[-1:] or " "
    if _is_invisible(last):
        return False
    if char in DIRECTION_MARKS:
        near = line[max(0, index - 3) : index] + line[index + 1 : index + 4]
        return any(c.isalpha() and unicodedata.bidirectional(c) in ("R", "AL") for c in near)
    if char in JOINERS:
        return not last.isascii()
    return char in EMOJI_STYLES and (not last.isascii() or after == "\u20e3")
