"""Reading the files that clients load, the user's own above all."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from reporeins.api import Edit, File, Finding, Refusal
from reporeins.api.checks import unreadable
from reporeins.api.compilation import Compilation
from reporeins.api.tree import Tree
from reporeins.editors import MISSING, Document, Key, open_document
from reporeins.reading import frontmatter

__all__ = ["Document", "Key"]

_LOOSE = re.compile(
    r'(?P<string>"(?:[^"\\\n]++|\\.)*+")'
    r"|^[ \t]*+//[^\n]*\n|//[^\r\n]*|/\*.*?\*/"
    r"|,(?=(?:\s|//[^\n]*+|(?>/\*.*?\*/))*+[\]}])",
    re.DOTALL | re.MULTILINE,
)
TYPE_NAMES = {str: "text", bool: "true or false", int: "a number", dict: "a table", list: "a list"}


class Page(NamedTuple):
    """A Markdown file. Each key of `fields` knows its `line`."""

    path: str
    text: str
    fields: Mapping[str, Any]
    body: str

    def line(self, field: str) -> int:
        return next(getattr(key, "line", 0) for key in self.fields if key == field)


def text(tree: Tree, path: str) -> str:
    """As a client reads it: a byte that is not UTF-8 stops nothing. Empty if there is no file."""
    return (tree.read(path) or b"").decode("utf-8-sig", "replace").replace("\r\n", "\n")


def users(compilation: Compilation, folder: str, *endings: str) -> list[str]:
    """The files below a folder that reporeins does not write."""
    tree = compilation.build.tree
    theirs = {kept.path for kept in compilation.kept if kept.why == "theirs"}
    ours = {tree.locate(c.path) for c in compilation.changes if isinstance(c, File)} - theirs
    found = (path for path in tree.walk(folder) if path.endswith(endings))
    return [path for path in found if tree.locate(path) not in ours and tree.load(path)]


def pages(compilation: Compilation, folder: str, *endings: str) -> Iterator[Page]:
    """The user's Markdown files. One whose frontmatter cannot be read has no fields."""
    for path in users(compilation, folder, *endings):
        content = text(compilation.build.tree, path)
        try:
            fields, body, _ = frontmatter.split(content, path)
        except Refusal:
            fields, body = {}, content
        yield Page(path, content, dict(fields.items()), body)


def named(tree: Tree, name: str) -> list[str]:
    """Every file of this name that git does not ignore, the root's included."""
    ending = f"/{name}"
    return [p for p in tree.files if (p == name or p.endswith(ending)) and tree.load(p)]


def document(tree: Tree, path: str) -> Document:
    """A JSON, TOML or YAML file, empty if it is absent. Refuses one that cannot be parsed."""
    return open_document(path, tree.read(path), {})


def home_document(file: Path) -> Document:
    """The same for a client's own settings, outside the project."""
    return open_document(str(file), file.read_bytes() if file.is_file() else None, {})


def client_home(variable: str, folder: str) -> Path:
    """Where a client keeps the user's own settings."""
    return Path(os.environ.get(variable) or Path.home() / folder)


def value(settings: Document, *key: str | int) -> Any:
    """The value at a key; None where there is none, or no table on the way to it."""
    try:
        found = settings.get(key)
    except Refusal:
        return None
    return None if found is MISSING else found


def members(container: object) -> list[tuple[Any, Any]]:
    """A table's or a list's pairs of key and value; none for anything else."""
    if isinstance(container, dict):
        return list(container.items())
    return list(enumerate(container)) if isinstance(container, list) else []


def unparsable(compilation: Compilation, *paths: str) -> Iterator[Finding]:
    for path in paths:
        try:
            document(compilation.build.tree, path)
        except Refusal as refusal:
            yield unreadable(refusal)


def loose_json(settings: Document, code: str, effect: str) -> Iterator[Finding]:
    """A comment or a trailing comma, for a client that takes strict JSON."""
    source = settings.content.decode("utf-8", "surrogateescape")
    try:
        json.loads(source.removeprefix("\ufeff").rstrip() or "{}")
    except json.JSONDecodeError as error:
        strict = _LOOSE.sub(lambda found: found["string"] or "", source)
        fix = [Edit(settings.path, strict.encode("utf-8", "surrogateescape"))]
        message = f"has a comment or a trailing comma, so {effect}"
        yield Finding(code, "critical", message, settings.path, error.lineno, "Remove it.", fix)


def mistyped(
    settings: Document, types: Mapping[str, type], code: str, effect: str
) -> Iterator[Finding]:
    """Values of the wrong type, given the right one by dotted key."""
    for name, wanted in types.items():
        key = tuple(name.split("."))
        table = value(settings, *key[:-1])
        if isinstance(table, dict) and key[-1] in table and type(table[key[-1]]) is not wanted:
            message = f"'{name}' is not {TYPE_NAMES[wanted]}, so {effect}"
            remedy = "Correct the value, or remove it."
            yield Finding(code, "critical", message, settings.path, settings.line(key), remedy)
