"""Markdown with frontmatter, read as leniently as the clients read it."""

import re
from typing import Any, NamedTuple

from reporeins.reading import yaml
from reporeins_runtime.errors import Refusal

OPENING = re.compile(r"\s*(?P<comment><!--(?:(?!-->).)*+-->\s*)?---[ \t]*\n", re.DOTALL)
CLOSING = re.compile(r"^---+[ \t]*$\n?", re.MULTILINE)
KEY = re.compile(r"([A-Za-z_][\w.-]*)[ \t]*:(.*)")


class Part(NamedTuple):
    """Some text, and the line of its file on which it starts."""

    text: str = ""
    line: int = 1


def split(text: str, file: str) -> tuple[dict[yaml.Text, Any], str, int]:
    """The fields, the body, and the line on which the body starts."""
    head, body = cut(text, file)
    return read(head.text, file, head.line), *body


def cut(text: str, file: str) -> tuple[Part, Part]:
    """The frontmatter, unread, and the body."""
    opening = OPENING.match(text)
    if not opening:
        return Part(), Part(text)
    line = text.count("\n", 0, opening.end()) + 1
    closing = CLOSING.search(text, opening.end())
    if not closing:
        lines = (line.strip() for line in text[opening.end() :].split("\n"))
        if KEY.match(next((line for line in lines if line[:1] not in "#"), "")):
            raise Refusal("the frontmatter never ends", file, line - 1, "Close it with ---.")
        return Part(), Part(text)
    body = (opening["comment"] or "") + text[closing.end() :]
    head = Part(text[opening.end() : closing.start()], line)
    return head, Part(body, text.count("\n", 0, closing.end()) + 1)


def _strict(text: str, file: str, line: int) -> dict[yaml.Text, Any] | Refusal:
    try:
        fields = yaml.parse(text, file, line) or {}
    except yaml.TooLarge:
        raise
    except Refusal as refusal:
        return refusal
    if isinstance(fields, dict):
        return fields
    return Refusal("frontmatter holds 'key: value' lines", file, line, "Move text below it.")


def read(text: str, file: str, first_line: int) -> dict[yaml.Text, Any]:
    """Valid YAML as it is; otherwise each key alone, with a value that won't parse as text."""
    whole = _strict(text, file, first_line)
    if isinstance(whole, dict):
        return whole
    groups: list[tuple[int, list[str]]] = []
    for number, line in enumerate(text.split("\n"), first_line):
        if KEY.match(line):
            groups.append((number, [line]))
        elif groups and (line[:1] in " \t-#" or line in ("]", "}")):
            groups[-1][1].append(line)
        elif line.strip() and not line.lstrip().startswith("#"):
            remedy = "Indent a value that goes on, or move text below the frontmatter."
            raise Refusal("expected 'key: value'", file, number, remedy)
    fields: dict[yaml.Text, Any] = {}
    for number, lines in groups:
        for key, value in _loose(lines, file, number).items():
            if key in fields:
                raise Refusal(f"'{key}' is set twice", file, number, "Keep one.")
            fields[key] = value
    return fields


def _loose(lines: list[str], file: str, number: int) -> dict[yaml.Text, Any]:
    key, _, first = (part.strip() for part in lines[0].partition(":"))
    below = [re.sub(r"^\t+", lambda tabs: "  " * len(tabs[0]), line) for line in lines[1:]]
    alone = _strict("\n".join([f"{key}: {first}", *below]), file, number)
    if isinstance(alone, dict):
        return alone
    rest = [line.strip() for line in below if line.strip() and not line.strip().startswith("#")]
    name = yaml.Text.at(key, number)
    if first:
        return {name: yaml.Text.at(" ".join([first, *rest]), number)}
    if all(line.startswith("- ") for line in rest):
        return {name: [yaml.Text.at(unquote(line[2:]), number) for line in rest]}
    raise alone


def unquote(text: str) -> str:
    text = text.strip()
    quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "'\""
    return text[1:-1] if quoted else text
