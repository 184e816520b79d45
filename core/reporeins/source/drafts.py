"""Finds the items in one folder, the project's or a catalog's, and reads each file."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from reporeins.api import Finding
from reporeins.api.items import KINDS, Item, Resource
from reporeins.api.tree import Content, Tree, decode
from reporeins.digests import digest, digest_value
from reporeins.reading import frontmatter, yaml
from reporeins.reading.frontmatter import Part
from reporeins_runtime.errors import Refusal
from reporeins_runtime.records import conflict_line

MAX_ITEM_BYTES = 1_000_000
MARKDOWN = ("md", "markdown", "mdc")
SUFFIXES = {"mcp": ("yaml", "yml", "json"), "hooks": ("py",)}
LITTER = re.compile(
    r"(^|/)(\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini|\.gitkeep)$"
    r"|(~|\.sw[op]|\.orig|:Zone\.Identifier)$"
)
RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class Draft(NamedTuple):
    """One file's say on an item, before templates and `extends`."""

    model: type[Item]
    name: str
    layer: str
    file: str
    head: Part
    """The text of its fields."""
    body: str
    body_line: int = 1
    resources: tuple[Resource, ...] = ()
    path: str = ""
    """The file inside its catalog, such as `rules/style.md`."""
    content: bytes = b""

    @property
    def id(self) -> str:
        return f"{self.model.kind}/{self.name}"

    def parse_head(self) -> dict[yaml.Text, Any]:
        """Its fields as typed. Not done up front, since a compile remembers unchanged items."""
        text, line = self.head
        if self.model.kind == "mcp":
            return yaml.parse(text, self.file, line) or {}
        return frontmatter.read(text, self.file, line)

    @property
    def template(self) -> bool:
        return self.file.lower().endswith(".jinja")

    @property
    def digest(self) -> str:
        parts = [(part.path, digest(part.content)) for part in self.resources]
        return digest_value([self.template, digest(self.content), parts])


def slug(text: str) -> str:
    """The name that a file or folder gives its item."""
    return re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", text).lower()).strip("-")


def item_name(text: str, file: str = "") -> str:
    name = slug(text)
    if not name or len(name) > 64 or RESERVED.fullmatch(name):
        remedy = "Use 1 to 64 letters, digits and hyphens, and no name that Windows reserves."
        raise Refusal(f"'{text}' cannot be an item's name", file, remedy=remedy)
    return name


def _uncommented(text: str, file: str) -> str:
    """JSON with comments as plain JSON, which is YAML too. Every value stays on its line."""
    from reporeins.editors.json_document import JsonDocument

    characters = list(text)
    for start, end in JsonDocument(file, text.encode(), {}).comments:
        characters[start:end] = re.sub(r".", " ", text[start:end])
    return "".join(characters)


def _parts(kind: str, text: str, file: str) -> tuple[Part, Part]:
    """The text of an item's fields, and its body."""
    if kind in ("seeds", "hooks"):
        return Part(), Part(text)
    line = conflict_line(text)
    if line and sum(above.count("```") for above in text.split("\n")[: line - 1]) % 2 == 0:
        raise Refusal("has an unresolved merge conflict", file, line, "Resolve it.")
    if kind != "mcp":
        return frontmatter.cut(text, file)
    is_json = file.lower().removesuffix(".jinja").endswith(".json")
    return Part(_uncommented(text, file) if is_json else text), Part()


class Folder:
    """A folder with the shape of `.reporeins/`."""

    def __init__(self, tree: Tree, start: str, layer: str, notices: list[Finding]) -> None:
        self.tree, self.start, self.layer, self.notices = tree, start, layer, notices

    def drafts(self) -> dict[str, Draft]:
        found: dict[str, Draft] = {}
        for kind, top in ((k, top) for k in KINDS for top in self.tree.spellings(self.start + k)):
            names = [p[len(top) + 1 :] for p in self.tree.walk(top) if not LITTER.search(p)]
            reader = {"skills": self._skills, "seeds": self._seeds}.get(kind, self._files)
            for draft in reader(KINDS[kind], top, names):
                if other := found.get(draft.id):
                    cause = f"has the same name, '{draft.name}', as {other.file}"
                    raise Refusal(cause, draft.file, remedy="Rename one of them.")
                found[draft.id] = draft
        return found

    def _shown(self, path: str) -> str:
        return path if self.start else (self.tree.root / path).as_posix()

    def _skip(self, path: str, why: str) -> None:
        self.notices.append(Finding("source.unread", "warning", why, self._shown(path)))

    def _content(self, path: str) -> Content:
        content = self.tree.load(path)
        if content is None:
            cause = "is a link that leads nowhere, or out of the repository"
            raise Refusal(cause, self._shown(path), remedy="Put a copy of the file there.")
        return content

    def _draft(self, model: type[Item], name: str, path: str) -> Draft:
        file, data = self._shown(path), self._content(path).data
        if len(data) > MAX_ITEM_BYTES:
            raise Refusal("is larger than 1 MB", file, remedy="Split it, or make it a resource.")
        head, body = _parts(model.kind, decode(data, file), file)
        inside = path.removeprefix(self.start)
        return Draft(model, name, self.layer, file, head, *body, path=inside, content=data)

    def _files(self, model: type[Item], top: str, names: list[str]) -> Iterator[Draft]:
        suffixes = SUFFIXES.get(model.kind, MARKDOWN)
        for name in names:
            stem, _, suffix = name.lower().removesuffix(".jinja").rpartition(".")
            path = f"{top}/{name}"
            if stem == "readme" or name.rpartition("/")[2].startswith("."):
                continue
            if suffix in suffixes:
                yield self._draft(model, item_name(stem, self._shown(path)), path)
            else:
                self._skip(path, f"is left out: {model.kind} end in .{suffixes[0]}")

    def _seeds(self, model: type[Item], top: str, names: list[str]) -> Iterator[Draft]:
        return (self._draft(model, n.removesuffix(".jinja"), f"{top}/{n}") for n in names)

    def _skills(self, model: type[Item], top: str, names: list[str]) -> Iterator[Draft]:
        folders = defaultdict(list)
        for name in names:
            folder, _, rest = name.partition("/")
            if name.lower() != "readme.md":
                folders[folder].append(rest)
        for folder, inside in folders.items():
            start = f"{top}/{folder}"
            mains = [name for name in inside if name.lower().removesuffix(".jinja") == "skill.md"]
            if not mains:
                self._skip(start, "is left out: a skill is a folder that holds SKILL.md")
            resources = tuple(self._resource(start, n) for n in inside if mains and n not in mains)
            for main in mains:
                name = item_name(folder, self._shown(start))
                yield self._draft(model, name, f"{start}/{main}")._replace(resources=resources)

    def _resource(self, start: str, name: str) -> Resource:
        content = self._content(f"{start}/{name}")
        return Resource(name, content.data, content.executable)
