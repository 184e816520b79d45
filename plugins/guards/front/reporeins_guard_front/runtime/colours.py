"""Colours that DESIGN.md does not list."""

from __future__ import annotations

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.advice import Check
    from reporeins_runtime.workspace import Workspace

_COLOUR = (
    r"(?i)(?<![\w&])#(?:[0-9a-f]{8}|[0-9a-f]{6}|[0-9a-f]{3,4})(?![\w-])"
    r"|\b(?:rgba?|hsla?|oklch)\(\s*[\d.][^()\n]{0,60}\)"
)
# `#add` is as likely an anchor, an id or a ticket, unless it is the value of something like this.
_PAINTS = (
    r"(?i)(?:(?:colou?r|background|border|fill|stroke|shadow|outline|--|[$@])[\w-]*[\"']?\s*[:=]"
    r"[^;<>=]*|-\[)$"
)
_ELSEWHERE = (".reporeins/memory/DESIGN.md", "docs/DESIGN.md")


def checks(workspace: Workspace, path: str) -> list[Check]:
    """One check against the nearest DESIGN.md; none where there is none, or it has no colours."""
    folders = path.split("/")[:-1]
    above = ["/".join([*folders[:end], "DESIGN.md"]) for end in range(len(folders), -1, -1)]
    design = next((p for p in (*above, *_ELSEWHERE) if os.path.isfile(workspace.path(p))), None)
    if design is None:
        return []
    with open(workspace.path(design), encoding="utf-8", errors="replace") as file:
        tokens = {_canonical(colour) for colour in re.findall(_COLOUR, file.read())}

    def find(text: str) -> list[str]:
        return [
            match[0]
            for match in re.finditer(_COLOUR, text)
            if _canonical(match[0]) not in tokens and _is_paint(text, match)
        ]

    instead = f"Use one of its tokens, or add the colour to {design} first."
    return [("front.colour", f"has a colour outside {design}", instead, find)] if tokens else []


def _is_paint(text: str, match: re.Match[str]) -> bool:
    before = text[max(0, match.start() - 80) : match.start()]
    if match[0][0] != "#":
        return not (match[0].lower().startswith("rgb") and "shadow" in before.rpartition(";")[2])
    return bool(re.search(_PAINTS, before)) and not before.endswith("url(")


def _canonical(colour: str) -> str:
    """`#FFF`, `#ffffff80` and `rgb(255 255 255)` are one colour: opacity does not count."""
    colour = colour.lower()
    if colour[0] == "#":
        return "".join(digit * 2 for digit in colour[1:4]) if len(colour) < 7 else colour[1:7]
    numbers = re.findall(r"[\d.]+%?", colour)[:3]
    if colour.startswith("rgb") and all(number.isdigit() for number in numbers):
        return "".join(f"{int(number):02x}" for number in numbers)
    return " ".join([colour[:3], *numbers])
