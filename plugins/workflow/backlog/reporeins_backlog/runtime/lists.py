"""Finds the items in a hand-kept list: bullets, table rows, headed entries or plain lines."""

from __future__ import annotations

import re

from reporeins_runtime.markdown import is_markdown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

BULLET = re.compile(r"( {0,3})(?:[-*+]|\d+[.)])\s+(?=\S)")
HEADING = re.compile(r"(#{1,6})\s+(.*)")
BOX = re.compile(r"\[([ xX~/-]?)\]\s+|(x) (?=\d{4}-\d\d-\d\d )")
RULE = re.compile(r"\s*([-*_=]\s*){3,}$")
DIVIDER = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+$")
FIELD = re.compile(r"[\s*_+-]*([A-Za-z]+)[*_]*:[*_]*\s*(.+)")
NUMBERED = re.compile(r"\W{0,3}(?!P[0-4]\b)(?:[A-Z]{1,8}-?\d+|#\d+)\b\W+\w")
LABELLED = re.compile(r"\W{0,3}[A-Z]\d\b")
"""`Q3 goals` or `M1: beta`, which look like an id and often head a list."""
UNDERLINE = re.compile(r"(={3,}|-{3,})\s*$")
UNTICKED = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+\[ ?\]\s+\S")
MARKED = re.compile(r"(?i)^(?:done:|\[done\])|(?:[✅☑✔]\ufe0f?|[(\[]done[)\]])$")
PROSE = re.compile(r"(?i)\W*(legend|notes?|about|how to use|conventions|template|contents)\W*$")
COLUMNS = {
    "title": ("title", "task", "feature", "name", "item", "summary", "description"),
    "status": ("status", "state"),
    "priority": ("priority", "prio", "pri", "severity"),
    "kind": ("kind", "type"),
    "owner": ("owner", "assignee"),
    "area": ("area", "component"),
    "milestone": ("milestone",),
    "evidence": ("evidence",),
}
STATES = {
    "closed": r"(recently )?(done|closed|completed?|finished|shipped|released|archived?|resolved"
    r"|fixed|merged|deployed|implemented|cancell?ed|dropped|won'?t (do|fix))",
    "parked": r"(frozen|parked|on hold|icebox|deferred|blocked|someday)",
}
PRIORITIES = {
    "P1": "p0|p1|critical|urgent|high|highest",
    "P2": "p2|medium",
    "P3": "p3|normal",
    "P4": "p4|low|lowest",
}


class Item:
    """The lines from `start` up to `end`, and what they say."""

    def __init__(self, start: int, end: int, fields: dict[str, str], sections: list[str]) -> None:
        self.start, self.end, self.fields, self.sections = start, end, fields, sections
        title = fields["title"].strip()
        box = BOX.match(title)
        self.title = title[box.end() :] if box else title
        struck = re.match(r"~~.+~~|[✅☑✔]", self.title) or (not box and MARKED.search(title))
        if struck or (box and (box[1] or box[2]) in ("x", "X")):
            self.state = "closed"
        else:
            hints = [fields["status"]] if fields.get("status") else sections[::-1]
            self.state = next(filter(None, map(_state, hints)), "ingested")
            if box and self.state == "closed" and not fields.get("status"):
                self.state = "ingested"  # an empty box says more than the heading above it

    @property
    def priority(self) -> str:
        letter = re.match(r"\(([A-Z])\) ", self.title)
        if letter:
            return f"P{min(ord(letter[1]) - ord('A') + 1, 4)}"
        tags = re.findall(r"\bP[0-4]\b", self.title)
        headings = [s for s in self.sections[::-1] if re.search(r"(?i)\bp\d|prio|^\W*\w+\W*$", s)]
        for hint in (self.fields.get("priority", ""), *tags, *headings):
            for priority, words in PRIORITIES.items():
                if hint == priority[1] or re.search(rf"(?i)\b({words})\b", hint):
                    return priority
        return "P3"

    @property
    def kind(self) -> str:
        hints = " ".join([self.fields.get("kind", ""), *self.sections[-1:], self.title.split()[0]])
        found = re.search(r"\b(bug|debt)s?\b", hints.lower())
        return found[1] if found else "feature"


def _state(hint: str) -> str:
    """Only where the hint starts so: `Not done` and `To be fixed` are open."""
    if hint.strip() in ("✅", "☑", "✔", "✔️", "[x]"):
        return "closed"
    ending = r"( (tasks|items|features|bugs|work))?\s*($|[^\w\s-]|- |\d|(in|on|until) )"
    return next(
        (s for s, words in STATES.items() if re.match(rf"(?i)\W*{words}{ending}", hint)), ""
    )


def find_items(lines: list[str], name: str) -> list[Item]:
    visible = _visible(lines)
    if not is_markdown(name) and not any(BULLET.match(line) for line in visible):
        return _plain(visible, wrapped=not name.lower().endswith(".txt"))
    mark_underlined(visible)
    items: list[Item] = []
    headings: dict[int, str] = {}
    index = 0
    while index < len(visible):
        line, end, sections = visible[index], index + 1, list(headings.values())
        heading = HEADING.match(line)
        if heading:
            level = len(heading[1])
            headings = {depth: text for depth, text in headings.items() if depth < level}
            if entry := _headed(visible, index, level, list(headings.values())):
                items.append(entry)
                end = entry.end
            else:
                headings[level] = heading[2].strip()
        elif sections and PROSE.match(sections[-1]):
            pass
        elif "|" in line and end < len(visible) and DIVIDER.match(visible[end]):
            end = _until(visible, end, lambda row: "|" not in row)
            items += _rows(visible, index, end, sections)
        elif (bullet := BULLET.match(line)) and not RULE.match(line):
            end = _bullet_end(lines, index, len(bullet[1]))
            below = visible[index + 1 : end]
            wrapped = below[: _until(below, 0, lambda row: not _carries_on(row))]
            title = " ".join(map(str.strip, [line[bullet.end() :], *wrapped]))
            if re.search(r"\w", BOX.sub("", title + " ", 1)):
                items.append(Item(index, end, {**_fields(below), "title": title}, sections))
                if items[-1].state == "closed" and BOX.match(title) and _has_open_box(below):
                    items[-1].state = "ingested"  # or its open part would drop out of sight
        index = end
    if any(item.fields.get("status") and not BULLET.match(lines[item.start]) for item in items):
        # Beside entries with a status, a bullet without a box is a legend or a remark.
        return [
            i for i in items if not BULLET.match(lines[i.start]) or BOX.match(i.fields["title"])
        ]
    return items


def _plain(lines: list[str], wrapped: bool) -> list[Item]:
    """One item a line, or in `wrapped` text that has paragraphs, one a paragraph."""
    wrapped = wrapped and "\n\n" in "\n".join(line.strip() for line in lines).strip()
    items: list[Item] = []
    for index, line in enumerate(lines):
        if wrapped and items and items[-1].end == index and line.strip():
            items[-1].end += 1
        elif re.match(r"(?!#).*\w", line):
            items.append(Item(index, index + 1, {"title": re.sub(r"^x ", "[x] ", line)}, []))
    return items


def _visible(lines: list[str]) -> list[str]:
    """The lines, with frontmatter, fenced code and comments blanked."""
    visible, closer = [], ""
    for index, line in enumerate(lines):
        bare = line.strip()
        visible.append("" if closer or bare.startswith(("```", "~~~", "<!--")) else line)
        if closer:
            closer = "" if closer in bare else closer
        elif bare.startswith(("```", "~~~")) and bare[:3] not in bare.lstrip("`~"):
            closer = bare[:3]
        elif bare.startswith("<!--") and "-->" not in bare:
            closer = "-->"
        elif index == 0 and bare == "---" and "---" in lines[1:]:
            closer = "---"
    return visible


def _until(lines: list[str], start: int, stops: Callable[[str], object]) -> int:
    return next((index for index in range(start, len(lines)) if stops(lines[index])), len(lines))


def mark_underlined(lines: list[str]) -> None:
    """Respell each underlined heading with hashes, in place."""
    for index, (above, line, below) in enumerate(zip(["", *lines], lines, lines[1:])):
        alone = not above.strip() and re.match(r"[^\s#|]", line) and not BULLET.match(line)
        if alone and UNDERLINE.match(below):
            lines[index : index + 2] = [("# " if below[0] == "=" else "## ") + line, ""]


def _carries_on(line: str) -> bool:
    """Whether it is the rest of a sentence that was wrapped."""
    return line.lstrip()[:1].islower() and not re.match(r"\s*\w+:|.*\|", line)


def _has_open_box(lines: list[str]) -> bool:
    return any(map(UNTICKED.match, lines))


def _bullet_end(lines: list[str], start: int, indent: int) -> int:
    margin = " " * (indent + 2)
    end = _until(lines, start + 1, lambda line: not _carries_on(line))
    end = _until(lines, end, lambda line: line.strip() and not line.expandtabs().startswith(margin))
    while not lines[end - 1].strip():
        end -= 1
    return end


def _headed(lines: list[str], start: int, level: int, sections: list[str]) -> Item | None:
    """A heading is an item where it has a box or an id, or a status or priority right below it."""
    title = lines[start][level:].strip()
    below = lines[start + 1 : _until(lines, start + 1, HEADING.match)]
    fields = _fields([line for line in below if not line[:1].isspace()])
    has_id = NUMBERED.match(title) and not (LABELLED.match(title) and any(map(BULLET.match, below)))
    if level == 1 or not (BOX.match(title) or has_id or {"status", "priority"} & set(fields)):
        return None
    end = _until(lines, start + 1, re.compile(rf"#{{1,{level}}}\s").match)
    return Item(start, end, {**fields, "title": title}, sections)


def _fields(lines: list[str]) -> dict[str, str]:
    pairs = [(found[1], found[2]) for found in map(FIELD.match, lines) if found]
    return _known(dict(pairs[::-1]))


def _known(cells: dict[str, str]) -> dict[str, str]:
    cells = {name.strip("*_ ").lower(): value.strip() for name, value in cells.items()}
    return {
        key: cells[name]
        for key, names in COLUMNS.items()
        for name in names[::-1]
        if cells.get(name)
    }


def _rows(lines: list[str], start: int, end: int, sections: list[str]) -> list[Item]:
    def cells(index: int) -> list[str]:
        return re.split(r"(?<!\\)\|", lines[index].strip().removeprefix("|"))

    heads = cells(start)
    known = _known({head: head for head in heads})
    if "status" in known and "title" not in known:  # as in another language: take the first text
        others = [h for h in heads if h.strip() not in known.values() and len(h.strip("*_ ")) > 2]
        heads = ["title" if others[:1] == [head] else head for head in heads]
    rows = ((n, _known(dict(zip(heads, cells(n))))) for n in range(start + 2, end))
    return [
        Item(n, n + 1, row, sections) for n, row in rows if re.search(r"\w", row.get("title", ""))
    ]
