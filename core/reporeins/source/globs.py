"""Brings the globs that people write to the one form that every client reads alike."""

import re
from collections.abc import Iterable

from reporeins.reading.models import split_list
from reporeins_runtime.errors import Refusal

MAX_GLOBS = 256
BRACES = re.compile(r"\{([^{},]*,[^{}]*)\}")


def normalise(globs: Iterable[str]) -> tuple[str, ...]:
    """Root-relative globs without braces. None at all where they cover every file."""
    found: dict[str, None] = {}
    waiting = [part for glob in globs for part in (split_list(glob) if "," in glob else [glob])]
    waiting.reverse()
    for _ in range(MAX_GLOBS * 4):
        if not waiting or len(found) > MAX_GLOBS:
            break
        glob = waiting.pop()
        if braces := BRACES.search(glob):
            before, after = glob[: braces.start()], glob[braces.end() :]
            waiting += [before + part.strip() + after for part in reversed(braces[1].split(","))]
        elif glob.strip():
            found[_anchored(glob.strip())] = None
    if waiting or len(found) > MAX_GLOBS:
        raise Refusal(f"globs: expands to more than {MAX_GLOBS}", remedy="Use wider patterns.")
    return () if found.keys() & {"**", "**/*", "**/**"} else tuple(found)


def _anchored(glob: str) -> str:
    if glob.startswith("!"):
        remedy = "Clients do not honour exclusions: list the paths that the rule is for."
        raise Refusal(f"globs: '{glob}' excludes files", remedy=remedy)
    if glob.count("[") != glob.count("]") or glob.count("{") != glob.count("}"):
        raise Refusal(f"globs: '{glob}' has an unclosed bracket", remedy="Close it.")
    glob = re.sub(r"\\(?![][()])", "/", glob)
    if glob.endswith("/"):
        glob += "**"
    return re.sub(r"^\.?/+", "", glob) if "/" in glob else f"**/{glob}"
