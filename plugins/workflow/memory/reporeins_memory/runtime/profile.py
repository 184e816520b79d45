"""How the person in this checkout wants to be worked with, area by area."""

from __future__ import annotations

from .documents import Document, entries
from .storage import Memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MEANINGS = {
    "learn": "explain and hint, and let them write the key part",
    "react": "do it, and give the reason for each decision",
    "productivity": "do it without explaining",
}
MODES = {
    "beginner": "learn",
    "intermediate": "react",
    "expert": "productivity",
    **{mode: mode for mode in MEANINGS},
}
"""By what the profile says of an area: a level, or the mode itself."""


def card(memory: Memory) -> dict[str, Any]:
    from reporeins_runtime.errors import Refusal, did_you_mean

    document = Document(memory, "profile")
    text, modes = document.peek(), {}
    for entry in entries(text, "Areas"):
        area, colon, level = (
            part.strip(" .`") for part in entry.lower().replace("*", "").partition(":")
        )
        if level in MODES:
            modes[area] = MODES[level]
        elif colon:
            line = text[: text.find(entry)].count("\n") + 1
            remedy = did_you_mean(level, list(MODES))
            memory.damaged[document.path] = Refusal(
                f"has the level '{level}'", document.path, line, remedy
            )
    return {"modes": modes, "preferences": entries(text, "Preferences")}


def mode_lines(modes: dict[str, str]) -> list[str]:
    areas = {mode: [area for area in modes if modes[area] == mode] for mode in MEANINGS}
    return [
        f"{mode.capitalize()} mode ({meaning}): {', '.join(areas[mode])}"
        for mode, meaning in MEANINGS.items()
        if areas[mode]
    ]
