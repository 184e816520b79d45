"""As much of Markdown's structure as vendored commands need."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def is_markdown(path: str) -> bool:
    return path.lower().endswith((".md", ".mdc", ".markdown"))


def prose(text: str) -> Iterator[tuple[int, str]]:
    """Each line outside fenced code, with its number and without its comments."""
    fence, hidden = "", False
    for number, line in enumerate(text.split("\n"), 1):
        bare = line.strip()
        if fence:
            fence = "" if bare.startswith(fence) and not bare.strip(fence[0]) else fence
        elif not hidden and bare[:3] in ("```", "~~~") and "`" not in bare.lstrip("`"):
            fence = bare[: len(bare) - len(bare.lstrip(bare[0]))]
        else:
            if hidden or "<!--" in line:
                line, hidden = _uncommented(line, hidden)
            yield number, line


def _uncommented(line: str, hidden: bool) -> tuple[str, bool]:
    shown, position = [], 0
    while (found := line.find("-->" if hidden else "<!--", position)) >= 0:
        if not hidden:
            if line.count("`", position, found) % 2:
                break
            shown.append(line[position:found])
        position, hidden = found + len("-->"), not hidden
    return "".join(shown) + ("" if hidden else line[position:]), hidden


class Section:
    """A heading with the prose up to the next one. Text before any heading has level 0."""

    def __init__(self, title: str, level: int, line: int) -> None:
        self.title = title
        self.level = level
        self.line = line
        self.lines: list[tuple[int, str]] = []


def sections(text: str) -> list[Section]:
    found = [Section("", 0, 0)]
    for number, line in prose(text):
        bare, lines = line.strip(), found[-1].lines
        level = len(bare) - len(bare.lstrip("#"))
        if 0 < level < 7 and bare[level : level + 1] in " \t" and not line.startswith("    "):
            found.append(
                Section(bare[level:].strip().removesuffix(" " + "#" * level), level, number)
            )
        elif len(bare) > 1 and bare[0] in "=-" and not bare.strip(bare[0]) and _alone(found[-1]):
            start, title = lines.pop()
            found.append(Section(title.strip(), 1 if bare[0] == "=" else 2, start))
        else:
            lines.append((number, line))
    return found


def _alone(section: Section) -> bool:
    """Whether the last line is a paragraph of its own, which an underline makes a heading."""
    *before, last = ["", *(line.strip() for _, line in section.lines[-2:])]
    return last[:1].isalnum() and not before[-1]


def item(line: str) -> str | None:
    """The text of a line that starts a list item."""
    marker, *rest = line.split(None, 1) or [""]
    if marker in ("-", "*", "+") or (marker[:-1].isdecimal() and marker[-1] in ".)"):
        return "".join(rest).strip()
    return None


def slug(title: str) -> str:
    """A short file name made of the title's words."""
    words = "".join(char if char.isalnum() else " " for char in title.lower()).split()
    return "-".join(words)[:60].rstrip("-")
