"""Stored records that people may edit: Markdown with flat frontmatter and a format version.

    folder = Folder(workspace, ".reporeins/memory/instincts", version=1)
    with folder.lock():
        record = folder.get(name) or folder.new("I-")
        record.set(confidence=record.number("confidence") + 0.2, evidence=["a", "b"])
        record.save()

A value is text or a list of texts. Lines that a rewrite does not change are kept as typed.
"""

from __future__ import annotations

import os
import stat

from . import quickjson
from .errors import Refusal
from .store import Lock, read_text, write_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Union

    from .workspace import Workspace

    Value = Union[str, "list[str]"]

MAX_CHARACTERS = 2_000_000
ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
KEYWORDS = ("true", "false", "null", "yes", "no", "on", "off")


def new_id(prefix: str = "", digest: bytes = b"") -> str:
    """Forty bits, random or from a hash, so that branches need not agree on a counter."""
    return prefix + "".join(ALPHABET[byte % 32] for byte in digest[:8] or os.urandom(8))


class Record:
    """One file, by its root-relative path. Without `source` it is new, and not yet on disk."""

    def __init__(
        self, workspace: Workspace, path: str, version: int = 1, source: str | None = None
    ) -> None:
        self.workspace = workspace
        self.path = path
        self.id = path.rpartition("/")[2][: -len(".md")]
        self.fields: dict[str, Value] = {}
        """By key in lower case, with `_` for a hyphen or a space."""
        self.body = ""
        self._source = source
        self._head: list[str] = []
        self._starts: dict[str, int] = {}
        if source is not None:
            self._parse(source)
        if self.fields.setdefault("version", "1" if source else str(version)) != str(version):
            found = self.text("version")
            if self.number("version") > version:
                cause = f"has format version {found}, and this reporeins reads up to {version}"
                raise self.refuse("version", cause, "Update reporeins and compile again.")

    def text(self, key: str, default: str = "") -> str:
        value = self.fields.get(key) or default
        return value if isinstance(value, str) else "\n".join(value)

    def items(self, key: str, commas: bool = False) -> list[str]:
        """A list. Plain text is one item, or with `commas` several."""
        value = self.fields.get(key) or []
        if not isinstance(value, str):
            return list(value)
        return [part.strip() for part in value.split(",") if part.strip()] if commas else [value]

    def number(self, key: str, default: float = 0) -> float:
        value = self.text(key)
        if value and not value.removeprefix("-").replace(".", "", 1).isdecimal():
            raise self.refuse(key, f"{key} is '{value}'", "Write a number, such as 1 or 0.5.")
        return float(value) if value else default

    def set(self, **values: str | float | Sequence[str] | None) -> None:
        """Change fields. None, empty text and an empty list remove one."""
        for key, value in values.items():
            if isinstance(value, (int, float)):
                self.fields[key] = f"{value:.6f}".rstrip("0").rstrip(".")
            elif value:
                self.fields[key] = value if isinstance(value, str) else list(value)
            else:
                self.fields.pop(key, None)

    def line(self, key: str) -> int:
        """Where a field is, or 1."""
        return self._starts.get(key, -1) + 2

    def refuse(self, key: str, cause: str, remedy: str = "") -> Refusal:
        return Refusal(cause, self.path, self.line(key), remedy)

    def render(self) -> str:
        fields, body = dict(self.fields), self.body
        if "\r" in body or conflict_line(body) or body.encode("utf-8", "replace").decode() != body:
            fields["body"], body = body, ""  # as plain text it would not come back the same
        bounds = [*self._starts.values(), len(self._head)]
        lines = self._head[: bounds[0]]
        for index, key in enumerate(self._starts):
            typed = self._head[bounds[index] : bounds[index + 1]]
            value = fields.pop(key, None)
            if value != _value(typed[0].partition(":")[2].strip(), typed[1:]):
                comments = [line for line in typed if line.startswith("#")]
                typed = ([] if value is None else _field(key, value)) + comments
            lines += typed
        for key, value in fields.items():
            lines += _field(key, value)
        return "\n".join(["---", *lines, "---", body])

    def save(self) -> None:
        """Write in one step, and only over the text that was read. Hold a lock around both."""
        path, text = self.workspace.path(self.path), self.render()
        if self.workspace.relative(os.path.realpath(path)) is None:
            raise Refusal("is behind a link that leaves the repository", self.path)
        if len(text) > MAX_CHARACTERS:
            raise Refusal(f"would have over {MAX_CHARACTERS:,} characters", self.path)
        if read_text(path) != self._source:
            raise Refusal("was changed by something else", self.path, remedy="Try again.")
        write_text(os.path.realpath(path), text)
        self._source = text

    def _parse(self, source: str) -> None:
        if len(source) > MAX_CHARACTERS:
            raise Refusal(f"has over {MAX_CHARACTERS:,} characters", self.path)
        if marker := conflict_line(source):
            raise Refusal("has a merge conflict", self.path, marker, "Resolve it by hand.")
        lines = source.lstrip().split("\n")
        if lines[0].rstrip() != "---":
            raise Refusal("has no frontmatter", self.path, 1, "Put fields between two --- lines.")
        del lines[0]
        starts, end, longer = self._starts, None, set()
        key = ""
        for index, line in enumerate(lines):
            if line[:1] in " \t#-" and (key or ":" not in line or line.lstrip()[0] in "#-"):
                if line.rstrip() == "---":
                    end = index
                    break
                longer.add(key)
                continue
            name, colon, rest = line.partition(":")
            key = name.strip().lower().replace("-", "_").replace(" ", "_")
            if not colon or key in starts:
                cause = f"has '{key}' twice" if colon else "has a line that is not 'key: value'"
                raise Refusal(cause, self.path, index + 2, "Mend that line by hand.")
            starts[key] = index
            self.fields[key] = rest = rest.strip()
            if rest[:1] in "\"'[|>#~" or "#" in rest:
                longer.add(key)
        if end is None:
            raise Refusal("has frontmatter with no end", self.path, 1, "Close it with a --- line.")
        self._head = lines[:end]
        if longer:
            for key, after in zip(starts, [*starts.values(), end][1:]):
                if key in longer:
                    self.fields[key] = _value(self.text(key), lines[starts[key] + 1 : after])
        self.body = "\n".join(lines[end + 1 :])
        if "body" in starts:
            self.body = self.text("body") + self.body
            del self.fields["body"]


def read(workspace: Workspace, path: str, version: int = 1) -> Record | None:
    """The record at a root-relative path, or None. One that is damaged is a `Refusal`."""
    file = workspace.root + "/" + path
    try:
        status = os.stat(file)
        if not stat.S_ISREG(status.st_mode):
            raise Refusal("is not a regular file")
        if status.st_size > MAX_CHARACTERS * 4:  # too long however many bytes a character takes
            raise Refusal(f"has over {MAX_CHARACTERS:,} characters")
        source = read_text(file)
    except FileNotFoundError:
        return None
    except Refusal as error:
        raise Refusal(error.cause, path, error.line, error.remedy) from None
    except OSError as error:
        raise Refusal(f"cannot be read: {error.strerror}", path) from None
    return None if source is None else Record(workspace, path, version, source)


class Folder:
    """Records of one kind, each in `ID.md`. The folder appears with its first record."""

    def __init__(self, workspace: Workspace, path: str, version: int = 1) -> None:
        self.workspace = workspace
        self.path = path
        self.version = version

    def names(self) -> list[str]:
        """The names of its records' files, sorted."""
        folder = self.workspace.path(self.path)
        names = os.listdir(folder) if os.path.isdir(folder) else []
        return sorted(
            name
            for name in names
            if name[-3:].lower() == ".md" and name[0] != "." and name.lower() != "readme.md"
        )

    def get(self, name: str) -> Record | None:
        """The record with this id, in any letter case."""
        found = (file for file in self.names() if file.lower() == f"{name.lower()}.md")
        file = next(found, None)
        return read(self.workspace, f"{self.path}/{file}", self.version) if file else None

    def all(self) -> tuple[list[Record], list[Refusal]]:
        """The sound records, and what is wrong with each of the others."""
        records, problems = [], []
        for name in self.names():
            try:
                if record := read(self.workspace, f"{self.path}/{name}", self.version):
                    records.append(record)
            except Refusal as problem:
                problems.append(problem)
        return records, problems

    def new(self, prefix: str = "", name: str = "") -> Record:
        """An unsaved record, with a random id unless you `name` it."""
        return Record(self.workspace, f"{self.path}/{name or new_id(prefix)}.md", self.version)

    def lock(self) -> Lock:
        return Lock(self.workspace.local("locks", self.path.replace("/", "-").lstrip(".")))


def conflict_line(text: str) -> int:
    """The line of the first conflict marker, or 0."""
    if "<<<<<<< " not in text or "\n>>>>>>> " not in text:
        return 0
    before, marker, _ = ("\n" + text).partition("\n<<<<<<< ")
    return before.count("\n") + 1 if marker else 0


def _value(first: str, more: list[str]) -> Value:
    """What follows a key's colon, with the lines below it."""
    if first in ("|", "|-", "|+", ">", ">-", ">+"):
        import textwrap

        block = textwrap.dedent("\n".join(line for line in more if line[:1] != "#")).strip("\n")
        return block if first[0] == "|" else block.replace("\n", " ")
    parts = [part for line in (first, *more) if (part := line.strip()) and part[0] != "#"]
    if parts and first[:1] in "#" and parts[0][:2].rstrip() == "-":
        entries = ("\n" + "\n".join(parts) + " ").replace("\n-\n", "\n").split("\n- ")[1:]
        return [_scalar(entry.replace("\n", " ").strip()) for entry in entries]
    text = " ".join(parts)
    if text[:1] == "[" and _scalar(text)[-1:] == "]":
        import re

        pattern = r"""\s*("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^,]+)"""
        inner = text[1 : text.rindex("]")]
        if "]" not in inner or '"' in inner:
            return [_scalar(item.strip()) for item in re.findall(pattern, inner) if item.strip()]
    return _scalar(text)


def _scalar(text: str) -> str:
    """Text with its quotes or its comment removed. Whatever fits neither is taken as typed."""
    bare = text.partition(" # ")[0].rstrip()
    for form in (text, bare):
        if len(form) > 1 and form[0] == form[-1] == '"':
            try:
                return str(quickjson.loads(form))
            except ValueError:
                if '"' not in form[1:-1]:
                    return form[1:-1]
        if len(form) > 1 and form[0] == form[-1] == "'":
            return form[1:-1].replace("''", "'")
    return "" if bare == "~" else bare


def _field(key: str, value: Value) -> list[str]:
    if isinstance(value, str):
        return [f"{key}: {_quote(value)}"]
    return [f"{key}:", *(f"  - {_quote(item)}" for item in value)]


def _quote(text: str) -> str:
    """Bare where that is also plain YAML, and otherwise as JSON, which is YAML too."""
    bare = text[:1].isalnum() and text[-1] not in " :" and text.lower() not in KEYWORDS
    if bare and text.isprintable() and ": " not in text and " #" not in text:
        return text
    import json

    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in quoted)
