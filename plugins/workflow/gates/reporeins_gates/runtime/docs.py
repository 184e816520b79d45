"""The `docs` gate: no placeholder, no dead link, and whole records of decisions."""

from __future__ import annotations

import os
import re
from urllib.parse import unquote

from reporeins_runtime.errors import Refusal
from reporeins_runtime.markdown import prose, sections

from .project import ADR_NAME, SPECS
from .reading import CODE, lacking, placeholder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .project import Project

ADR = {
    "context": ("context", "background", "problem"),
    "decision": ("decision",),
    "consequences": ("consequence", "implication"),
    "status": ("status",),
}
LINK = re.compile(
    r"\]\(\s*(?:<([^<>]*)>|((?:[^\s()]|\([^\s()]*\))+))(?:\s+[\"'][^\"']*[\"'])?\s*\)"
    r"|^ {0,3}\[(?!\^)[^\]]+\]:\s*<?([^\s<>]+)>?(?:\s+[\"'(].*)?\s*$"
)


def check(project: Project) -> Iterator[Refusal]:
    adrs = project.adrs()
    specs = [path for path in project.walk(SPECS) if path.lower().endswith(".md")]
    anchors: dict[str, set[str]] = {}
    for path in dict.fromkeys([*specs, *adrs, *project.matching(project.settings["docs"])]):
        for number, line in prose(project.read(path)):
            if word := placeholder(line):
                yield Refusal(
                    f"has the placeholder {word}", path, number, "Fill it in, or delete it."
                )
            for link in LINK.finditer(CODE.sub("", line)):
                target = link[1] or link[2] or link[3] or ""
                if _is_dead(project, path, target, anchors):
                    yield Refusal(
                        f"links to {target}, which does not exist", path, number, "Mend the link."
                    )
    numbers: dict[int, str] = {}
    for path in adrs:
        text = project.read(path)
        for name, at in lacking(text, ADR) if path not in project.unreadable else ():
            yield Refusal(
                f"is an ADR without its {name}", path, at, f"Fill in '## {name.capitalize()}'."
            )
        named = ADR_NAME.fullmatch(path.rpartition("/")[2])
        if named and (first := numbers.setdefault(int(named[2]), path)) != path:
            yield Refusal(f"has the same number as {first}", path, 1, "Renumber the later one.")


def _is_dead(project: Project, source: str, link: str, anchors: dict[str, set[str]]) -> bool:
    """Only links into the repository are judged: the gate uses no network."""
    if re.match(r"[a-zA-Z][\w+.-]*:|//", link):
        return False
    name, _, anchor = link.partition("#")
    name = unquote(name.partition("?")[0])
    start = "" if name.startswith("/") else os.path.dirname(source)
    file = os.path.normpath(project.workspace.path(start, name.lstrip("/"))) if name else ""
    path = project.workspace.relative(file) if name and "\0" not in name else source * (not name)
    if path is None:
        return False
    if not path or not project.exists(path):
        return True
    if not anchor or not path.lower().endswith(".md") or re.match(r"L\d|top$", anchor):
        return False
    if path not in anchors:
        anchors[path] = _anchors(project.read(path))
    return unquote(anchor).lower() not in anchors[path]


def _anchors(text: str) -> set[str]:
    """As GitHub makes them from headings, with those that are written out."""
    written = re.findall(r"""(?:\b(?:id|name)=["']|\{#)([^"'}\s]+)""", text)
    found = {name.lower() for name in written}
    counts: dict[str, int] = {}
    for section in sections(text):
        title = re.sub(r"\]\([^()]*\)", "", section.title.strip().lower())
        name = re.sub(r"[^\w\- ]", "", title).replace(" ", "-")
        counts[name] = counts.get(name, -1) + 1
        found.add(f"{name}-{counts[name]}" if counts[name] else name)
    return found
