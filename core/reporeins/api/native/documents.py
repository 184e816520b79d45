"""Markdown files and skill folders, read as leniently as the clients read them."""

import json
import posixpath
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from attrs import evolve

from reporeins.api import Refusal
from reporeins.api.items import Resource
from reporeins.api.native.found import Found, Reading, left, names
from reporeins.api.render.skills import USER_ONLY
from reporeins.api.render.text import BANNER
from reporeins.api.tree import Content, Tree, decode
from reporeins.reading import frontmatter, yaml
from reporeins.reading.models import fold
from reporeins.source.drafts import LITTER, MAX_ITEM_BYTES, slug

Convert = Callable[[Found], Found]
ONE_LINE_TEXT = re.compile(r"^(description:[ \t]*)([^\s|>].*+)(?!\n+[ \t])", re.M | re.I)
WITH_EXAMPLES = re.compile(r"^(description:[ \t]*)([^\s|>\"'](?s:.*)^</example>)[ \t]*$", re.M)
"""People go on with a description for many lines, and do not indent them."""
QUOTED = re.compile(r"""("([^"\\]|\\.)*"|'([^']|'')*')(\s+#.*)?""")
TEXTS = ("name", "description", "argumenthint")


def each(paths: Iterable[str], read: Callable[[str], Found]) -> Reading:
    """What each file holds. One that `read` refuses is reported, and stays."""
    for path in paths:
        try:
            yield read(path)
        except Refusal as error:
            yield left(error.file or path, error.cause, error.line, error.remedy)


def documents(
    tree: Tree, folder: str, convert: Convert, suffixes: Sequence[str] = (".md",)
) -> Reading:
    """The files below a folder, each named after its path less the first suffix that fits."""

    def read(path: str) -> Found:
        suffix = next(suffix for suffix in suffixes if path.lower().endswith(suffix))
        return convert(document(tree, path, path[len(folder) + 1 : -len(suffix)]))

    paths = (path for path in tree.walk(folder) if path.lower().endswith(tuple(suffixes)))
    return each((path for path in paths if not path.lower().endswith("/readme.md")), read)


def document(tree: Tree, path: str, name: str) -> Found:
    """A file with all of its frontmatter in `native`."""
    text, comments = _text(tree, path), []
    opening = frontmatter.OPENING.match(text)
    if opening and (closing := frontmatter.CLOSING.search(text, opening.end())):
        head = text[opening.end() : closing.start()]
        comments = [line for line in head.split("\n") if line[:1] == "#" and BANNER not in line]
        head = WITH_EXAMPLES.sub(_whole, head, 1) if "\n</example>" in head else head
        text = text[: opening.end()] + ONE_LINE_TEXT.sub(_whole, head) + text[closing.start() :]
    raw, body, _ = frontmatter.split(text, path)
    native = {str(key): _plain(value, key) for key, value in raw.items() if value is not None}
    body = body.lstrip("\n").rstrip()
    return Found(path=path, name=name, body=body, native=native, comments=tuple(comments))


def _whole(line: re.Match[str]) -> str:
    """A description is the rest of its line, with any ` #` or bracket in it."""
    text = line[2].rstrip()
    return line[0] if QUOTED.fullmatch(text) else line[1] + json.dumps(text, ensure_ascii=False)


def _plain(value: Any, key: str = "") -> Any:
    """Plain data, in which a number that would be spelt differently, like 1.10, stays text."""
    text = value.typed if isinstance(value, yaml.Items) else value
    if fold(key) in TEXTS and text and isinstance(text, str):
        return str(text)
    if isinstance(value, dict):
        return {str(name): _plain(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_plain(inner) for inner in value]
    natural = yaml.natural(value)
    return str(value) if isinstance(natural, float) and str(natural) != value else natural


def _content(tree: Tree, path: str) -> Content:
    content = tree.load(path)
    if content is None:
        raise Refusal("is a link that leads nowhere, or out of the repository", path)
    return content


def _text(tree: Tree, path: str) -> str:
    data = _content(tree, path).data
    if len(data) > MAX_ITEM_BYTES:
        raise Refusal("is larger than 1 MB", path, remedy="Split it.")
    return decode(data, path)


def instructions(tree: Tree, *paths: str) -> Reading:
    """Root files that a client loads in every session."""
    return each(
        (path for path in paths if tree.load(path)),
        lambda path: Found(kind="instructions", path=path, body=_text(tree, path)),
    )


def rule(found: Found, globs: str = "") -> Found:
    """A rule, scoped by the native field `globs` where it has one."""
    scoped = found.having(globs=names(found.get(globs)) or None).without(globs)
    return evolve(scoped.taking("description"), kind="rules")


def command(found: Found) -> Found:
    return evolve(found.taking("description", "argument-hint"), kind="commands")


def named(found: Found) -> Found:
    """Without a `name` field that compiling gives it anyway."""
    return found.implied(name=slug(found.name))


def skills(tree: Tree, folder: str, convert: Convert = lambda found: found) -> Reading:
    """Each folder that holds a SKILL.md, with its other files."""
    paths = tree.walk(folder)
    mains = {posixpath.dirname(p): p for p in paths if p.lower().endswith("/skill.md")}
    mains.pop(folder, None)
    members: dict[str, list[str]] = {}
    for path in paths:
        parts = path.split("/")
        above = ("/".join(parts[:end]) for end in range(1, len(parts)))
        if home := next((start for start in above if start in mains), None):
            members.setdefault(home, []).append(path)
        elif tree.load(path) is None:
            yield left(path, "is a link that leads nowhere, or out of the repository")

    def read(main: str) -> Found:
        home = posixpath.dirname(main)
        found = named(document(tree, main, posixpath.basename(home)))
        found = found.taking("description", "license", "compatibility", "allowed-tools", USER_ONLY)
        metadata = found.get("metadata")
        if isinstance(metadata, dict) and all(isinstance(v, str) for v in metadata.values()):
            found = found.taking("metadata")
        others = (path for path in members[home] if path != main and not LITTER.search(path))
        resources = tuple(Resource(p[len(home) + 1 :], *_content(tree, p)) for p in others)
        return convert(evolve(found, kind="skills", folder=home, resources=resources))

    yield from each((mains[home] for home in members), read)


def skill_or_command(found: Found) -> Found:
    """A bare skill that only the user can start is a command, in a client's own skill folder."""
    fields = dict(found.fields)
    if fields.pop(USER_ONLY, None) is not True or found.resources:
        return found
    return command(evolve(found, fields={}, native=fields | found.native))
