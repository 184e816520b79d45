"""What gates look for in a document, however it is laid out."""

from __future__ import annotations

import re

from reporeins_runtime.markdown import item, prose, sections

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

CODE = re.compile(r"``[^`]*(?:`[^`]+)?``|`[^`]*`")
PLACEHOLDER = re.compile(
    r"(?<![\w/.-])(?:TODO|TBD|FIXME)(?![\w/-]|\.\w| (?:lists?|items?|apps?|comments?)\b)"
    r"|\[NEEDS CLARIFICATION|(?i:lorem ipsum|^[\s*+-]*(?:tbd|todo|\?\?\?)\W*$)"
)
LABEL = re.compile(r"[*_]{0,2}([^\W\d][\w ]{0,40}?)[*_]{0,2}:[*_]{0,2}(.*)")


def placeholder(line: str) -> str:
    found = PLACEHOLDER.search(CODE.sub("code", line))
    return found[0].strip() if found else ""


def filled(text: str) -> bool:
    return any(char.isalnum() for char in text) and not any(map(placeholder, text.split("\n")))


def cells(line: str) -> list[str]:
    """A table row's, and none for any other line."""
    bare = line.strip()
    return (
        [cell.strip() for cell in re.split(r"(?<!\\)\|", bare.strip("|"))]
        if bare[:1] == "|"
        else []
    )


def parts(text: str) -> Iterator[tuple[str, int, str]]:
    """Label, line and text of each named part: a section, a `Label: text` line or a table row."""
    found, lines = sections(text), text.split("\n")
    for index, section in enumerate(found):
        body = [line for _, line in section.lines]
        if index != 1 or section.level > 1 or " " not in section.title:  # not the title
            for later in range(index + 1, len(found)):
                if found[later].level <= section.level or not section.level:
                    break
                body += [line for _, line in found[later].lines]
            end = found[index + 1].line - 1 if index + 1 < len(found) else len(lines)
            yield (
                section.title.lower(),
                section.line,
                "\n".join([*body, *_code(lines[section.line : end])]),
            )
        for position, (number, line) in enumerate(section.lines):
            if len(row := cells(line)) > 1:
                below = cells("".join(lines[number + 1 : number + 2]))
                if "".join(lines[number : number + 1]).strip("|-: "):
                    yield row[0].strip("*: ").lower(), number, row[1]
                else:
                    yield from (
                        (name.strip("*: ").lower(), number, value)
                        for name, value in zip(row, below)
                    )
            elif label := LABEL.fullmatch(item(line) or line.strip()):
                after = [
                    line for _, line in section.lines[position + 1 : position + 3] if line.strip()
                ]
                rest = (
                    after[0]
                    if after and not LABEL.fullmatch(item(after[0]) or after[0].strip())
                    else ""
                )
                yield label[1].lower(), number, label[2].strip() or rest


def _code(lines: list[str]) -> list[str]:
    """A fenced block fills a section too, as a scenario does for acceptance."""
    return ["code"] if any(line.lstrip()[:3] in ("```", "~~~") for line in lines) else []


def lacking(text: str, wanted: dict[str, tuple[str, ...]]) -> Iterator[tuple[str, int]]:
    """The wanted parts, each known by the words that may name it, that are absent or unfilled."""
    found = [(re.findall(r"[^\W\d]+", label), line, body) for label, line, body in parts(text)]
    for name, words in wanted.items():
        named = [(line, body) for label, line, body in found if _names(label, words)]
        if not any(filled(body) for _, body in named):
            yield name, named[0][0] if named else 1


def _names(label: list[str], words: tuple[str, ...]) -> bool:
    aside = {"drivers", "makers", "record"}.intersection(label)
    return not aside and any(word.removesuffix("s") in words or word in words for word in label)


def rows(text: str) -> Iterator[tuple[int, dict[str, str], str]]:
    """Table rows and top-level list items: the line, the cells by heading, and the whole text."""
    lines = list(prose(text))
    heads: list[str] = []
    for index, (number, line) in enumerate(lines):
        if not (row := cells(line)):
            heads = []
            if (entry := item(line)) and not line.startswith(("  ", "\t")):
                more = index + 1
                while more < len(lines) and lines[more][1].startswith(("  ", "\t")):
                    more += 1
                yield (
                    number,
                    {},
                    " ".join([entry, *(rest.strip() for _, rest in lines[index + 1 : more])]),
                )
        elif not heads:
            heads = [cell.strip("*_ ").lower() for cell in row]
        elif "".join(row).strip("-: "):
            yield number, dict(zip(heads, row)), " | ".join(row)
