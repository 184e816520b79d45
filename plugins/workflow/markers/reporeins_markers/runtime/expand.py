"""Explains the markers that a prompt uses, so that they cost nothing in any other."""

from __future__ import annotations

from reporeins_runtime.event import Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.event import Event

MEANINGS = {
    "h: ": "`h:` is a hint: a lead to check first. It is no requirement, so say if it is wrong.",
    "f: ": (
        "`f:` is feedback on your work so far. Correct that first, wherever it applies, and keep "
        "to it from now on."
    ),
    "e: ": (
        "`e:` extends the task. All that was asked before still stands: finish it, do this as "
        "well, and report on both."
    ),
}
KOTLIN = ("e: file:", "e: /")
"""How that compiler's errors begin."""
REMEMBER = 'Record the feedback with `python3 .reporeins/run.py memory note "FEEDBACK" --friction`.'


def expand(event: Event) -> Verdict | None:
    if event.subagent or not any(marker in event.prompt for marker in MEANINGS):
        return None
    used = _markers(event.prompt)
    lines = [meaning for marker, meaning in MEANINGS.items() if marker in used]
    if "f: " in used and "memory" in event.workspace.manifest["commands"]:
        lines.append(REMEMBER)
    if not lines:
        return None
    return Verdict("note", "markers.note", "\n".join(["In the user's message:", *lines]))


def _markers(prompt: str) -> set[str]:
    """Those that start a line of prose. Pasted code, data and compiler errors have none."""
    found, fence = set(), ""
    for line in prompt.lstrip("\ufeff").splitlines():
        marker, text, start = line[:3], line[3:].strip(), line.lstrip()
        if fence:
            fence = "" if start.startswith(fence) else fence
        elif start.startswith(("```", "~~~")):
            rest = start.lstrip(start[0])
            fence = "" if "```" in rest else start[: len(start) - len(rest)]
        elif marker in MEANINGS and any(map(str.isalpha, text)) and not line.startswith(KOTLIN):
            found.add(marker)
    return found
