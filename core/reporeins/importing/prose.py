"""Instruction text: pointers, other tools' blocks, and what one text has that another lacks."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from reporeins.api.instructions import ROOT_FILE
from reporeins.api.tree import Tree

MARKER = re.compile(r"\s*<!--(.*)-->\s*")
EDGE = re.compile(r"(?<![a-z])(start|begin|end)(?![a-z])")
FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
HEADING = re.compile(r"(#{1,6}) ")
ITEM = re.compile(r"([-*+]|\d+[.)]) ")
POINTER = re.compile(r"@(\S+)|(\S+\.mdc?)")
"""An import, or a link as git checks it out where there are none."""
RELATIVE = re.compile(r"(?:(?<=\]\()|(?<=^@)|(?<=\s@))[\w.][^\s)#]*", re.MULTILINE)
MAX_POINTERS = 100
"""Past this many files, a pointer stays a line of text."""
TELLING = 40
"""From this length on, a passage means the same under any heading."""


class Passage(NamedTuple):
    """A heading, a list item, a code block, or lines up to the end of a sentence."""

    text: str
    """With the blank lines before it."""
    above: tuple[int, ...]
    """The passages that it stands under: headings, then a lead-in that ends in a colon."""
    key: tuple[str, ...]
    leads: bool


def _lines(text: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is inside a code fence that an earlier line opened."""
    fence = ""
    for line in text.split("\n"):
        yield line, bool(fence)
        if found := FENCE.match(line):
            closes = found[1].startswith(fence) and line.strip() == found[1]
            fence = found[1] if not fence else "" if closes else fence


def split_managed(text: str) -> tuple[str, list[str]]:
    """The text without the blocks between another tool's two markers, and those blocks."""
    lines, opened, spans = text.split("\n"), dict[str, int](), list[tuple[int, int]]()
    for number, (line, fenced) in enumerate(_lines(text)):
        marker = None if fenced or "prettier-ignore" in line else MARKER.fullmatch(line)
        if marker and (edge := EDGE.search(words := marker[1].lower())):
            tool = next(iter(re.findall(r"[a-z0-9]+", EDGE.sub("", words))), "")
            if edge[1] != "end":
                opened.setdefault(tool, number)
            elif (start := opened.pop(tool, -1)) >= 0:
                while spans and spans[-1][1] > start:
                    start = min(start, spans.pop()[0])
                spans.append((start, number + 1))
    blocks = ["\n".join(lines[start:end]) for start, end in spans]
    for start, end in reversed(spans):
        del lines[start:end]
    return "\n".join(lines), blocks


def target(tree: Tree, path: str, line: str) -> str | None:
    """The file that a line of the file `path` points to, if that is all that it does."""
    if pointer := POINTER.fullmatch(line.strip()):
        folder = posixpath.dirname(tree.locate(path) or path)
        for start in (folder, ""):
            found = posixpath.normpath(posixpath.join(start, pointer[1] or pointer[2]))
            if found == ROOT_FILE or ("\0" not in found and len(found) < 255 and tree.load(found)):
                return tree.locate(found)
    return None


def followed(tree: Tree, path: str, text: str, seen: set[str | None] | None = None) -> str:
    """A file's text as it must read at the root. A file of pointers alone gives their files'."""
    root = tree.locate(ROOT_FILE)
    lines = [(line, not fenced and target(tree, path, line)) for line, fenced in _lines(text)]
    seen = seen or {root, tree.locate(path)}
    if len(seen) < MAX_POINTERS and all(found for line, found in lines if line.strip()):
        files = dict.fromkeys(found for _, found in lines if found and found not in seen)
        seen.update(files)
        return "\n\n".join(followed(tree, p, tree.text(p) or "", seen) for p in files)
    folder = posixpath.dirname(tree.locate(path) or path)

    def rebased(link: re.Match[str]) -> str:
        moved = posixpath.normpath(posixpath.join(folder, link[0]))
        plain = len(moved) < 255 and "\0" not in moved
        return moved if folder and plain and tree.exists(moved) else link[0]

    return RELATIVE.sub(rebased, "\n".join(line for line, found in lines if found != root))


def _chunks(text: str) -> list[str]:
    chunks: list[list[str]] = []
    blanks: list[str] = []
    ended = True
    for line, fenced in _lines(text):
        if not (fenced or line.strip()):
            blanks.append("")
            continue
        starts = ended or blanks or HEADING.match(line) or ITEM.match(line) or FENCE.match(line)
        if not chunks or (starts and not fenced and line[0] not in " \t"):
            chunks.append([])
        chunks[-1] += [*blanks, line]
        blanks, ended = [], bool(fenced or HEADING.match(line) or line.rstrip()[-1] in ".!?")
    return ["\n".join(chunk) for chunk in chunks]


def passages(text: str) -> list[Passage]:
    found: list[Passage] = []
    headings: list[tuple[int, int]] = []
    lead: tuple[int, ...] = ()
    for number, chunk in enumerate(_chunks(text)):
        words = "\n".join(line.rstrip() for line in chunk.strip().split("\n"))
        heading, listed = HEADING.match(words), ITEM.match(words)
        if heading:
            headings = [pair for pair in headings if pair[0] < len(heading[1])]
        if heading or not (listed or lead == (number - 1,)):
            lead = ()
        # A title names the file, so only the headings below it say what a passage is about.
        topic = [at for level, at in headings if level > 1 and len(words) < TELLING][-1:]
        leads = bool(heading) or (not listed and words.rstrip("*_").endswith(":"))
        key = (words,) if leads else (*(found[at].key[-1] for at in (*topic, *lead)), words)
        found.append(Passage(chunk, (*(at for _, at in headings), *lead), key, leads))
        if heading:
            headings.append((len(heading[1]), number))
        elif leads:
            lead = (number,)
    return found


def new_text(text: str, known: set[tuple[str, ...]]) -> str:
    """The passages that are not `known`, under their headings. They are known from then on."""
    found = passages(text)
    new = [number for number, passage in enumerate(found) if passage.key not in known]
    wanted = {*new, *(at for n in new for at in found[n].above)}
    known.update(passage.key for passage in found)
    parts = []
    for number in sorted(wanted):
        passage = found[number]
        apart = number - 1 not in wanted and not ITEM.match(passage.text)
        parts.append("\n" + passage.text.lstrip("\n") if apart else passage.text)
    return "\n".join(parts).strip("\n")
