"""Writes and amends the files of the source."""

import io
import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import attrs
from ruamel.yaml import YAML

from reporeins.api.items import KINDS, Item
from reporeins.api.tree import Tree
from reporeins.reading import frontmatter, models, yaml
from reporeins.reading.frontmatter import Part
from reporeins.source import fields as draft_fields
from reporeins.source.drafts import Draft
from reporeins_runtime.errors import Refusal

SYNONYMS = {"paths": "globs", "applyto": "globs"}


def source_path(kind: str, name: str) -> str:
    ending = {"skills": "/SKILL.md", "mcp": ".yaml"}.get(kind, ".md")
    return f".reporeins/{kind}/{name}{ending}"


@cache
def _dumper() -> YAML:
    dumper = YAML()
    dumper.width = 1_000_000
    dumper.indent(sequence=4, offset=2)
    dumper.representer.ignore_aliases = lambda data: True
    dumper.representer.add_representer(
        type(None), lambda writer, _: writer.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    return dumper


def _dumped(fields: Mapping[str, Any]) -> str:
    stream = io.StringIO()
    _dumper().dump(json.loads(json.dumps(fields, default=str)), stream)
    return stream.getvalue() if fields else ""


def _joined(kind: str, head: str, body: str) -> str:
    if kind == "mcp":
        return head
    fenced = head or frontmatter.OPENING.match(body)
    return (f"---\n{head}---\n" if fenced else "") + (body and body.rstrip() + "\n")


def source_text(
    kind: str, fields: Mapping[str, Any], body: str, comments: Sequence[str] = ()
) -> str:
    return _joined(kind, "".join(f"{line}\n" for line in comments) + _dumped(fields), body)


def checked(kind: str, fields: Mapping[str, Any], file: str) -> dict[str, Any]:
    """These fields as the compiler would read them, in the form that `fields_of` gives."""
    try:
        draft = Draft(KINDS[kind], "", "project", file, Part(_dumped(fields)), "")
        read = draft_fields.read(draft, {}, [])
    except Refusal as error:  # its line is not the native file's
        raise Refusal(error.cause, file, remedy=error.remedy) from None
    return fields_of(KINDS[kind](**read))


def fields_of(item: Item) -> dict[str, Any]:
    """The frontmatter that would give this item, without any layer below it."""
    blank = type(item)()
    names = [field.name for field in models.written_fields(type(item))]
    return {
        name.replace("_", "-"): list(value) if isinstance(value, tuple) else value
        for name, value in attrs.asdict(item, recurse=False).items()
        if name in names and name not in ("extends", "optional") and value != getattr(blank, name)
    }


def field_name(key: str) -> str:
    return SYNONYMS.get(models.fold(key), models.fold(key))


def amended(draft: Draft, text: str, changes: Mapping[str, Any], body: str | None = None) -> str:
    """A source file with these fields set, or removed by None. Its other lines stay."""
    kind, head = draft.model.kind, text
    if kind != "mcp":
        opening = frontmatter.OPENING.match(text)
        closing = opening and frontmatter.CLOSING.search(text, opening.end())
        head = text[opening.end() : closing.start()] if opening and closing else ""
    changed = set(map(field_name, changes))
    given = {key: value for key, value in changes.items() if value is not None}
    if head.lstrip().startswith("{"):
        typed = yaml.natural(draft.parse_head())
        kept = {key: value for key, value in typed.items() if field_name(key) not in changed}
        head = json.dumps(kept | given, indent=2, ensure_ascii=False) + "\n"
    else:
        lines, dropping = [], False
        for line in head.removesuffix("\n").split("\n") if head else ():
            if key := frontmatter.KEY.match(line):
                dropping = field_name(key[1]) in changed
                name = next((k for k in given if field_name(k) == field_name(key[1])), None)
                lines += [_dumped({name: given.pop(name)})] if name else []
            lines += [] if dropping and not line.startswith("#") else [f"{line}\n"]
        head = "".join(lines) + _dumped(given)
    return _joined(kind, head, draft.body if body is None else body)


def saved_like(tree: Tree, path: str, text: str) -> bytes:
    """Text with the BOM and the line ends that the file has."""
    old = tree.read(path) or b""
    text = text.replace("\n", "\r\n") if b"\r\n" in old else text
    return text.encode("utf-8-sig" if old.startswith(b"\xef\xbb\xbf") else "utf-8")
