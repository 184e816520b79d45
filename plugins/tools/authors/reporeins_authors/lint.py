"""Finds what would go wrong in the projects that use a catalog."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from reporeins.api import Finding
from reporeins.api.checks.prose import DOCUMENT, references, unfilled
from reporeins.api.hidden import hidden_characters
from reporeins.api.items import Agent, Document, Item, Rule, Skill, SlashCommand
from reporeins.api.preview import Listed, Preview, catalog_files, preview_catalog
from reporeins.api.tree import Tree
from reporeins_runtime import secrets
from reporeins_runtime.errors import did_you_mean

from . import command_lines

PROSE = (Rule, Agent, Skill, SlashCommand, Document)
LONGEST_DESCRIPTION = 1024
"""The limit of the Agent Skills standard."""
PASSAGE = re.compile(
    r"^[^\S\n]*+(?:[-*] |\d+\. )?(\S.*(?:\n(?! *(?:[-*]|\d+\.) )[^\S\n]*+\S.*)*)", re.M
)
"""A paragraph, or one item of a list."""
SKILL = re.compile(r"`([a-z][a-z0-9-]*)` skill\b")
FRONTMATTER = re.compile(r"\A\s*---.*?^---", re.M | re.S)


class Linted(NamedTuple):
    """A catalog's items, and its faults in order of file and line."""

    listed: Sequence[Listed]
    findings: Sequence[Finding]


def lint(folder: Path) -> Linted:
    """It reads the folder and runs nothing in it."""
    preview, texts = preview_catalog(folder), dict(texts_of(folder))
    pages = [entry for entry in preview.listed if isinstance(entry.item, PROSE)]
    prose = {page.item.file: texts.get(page.item.file, "") for page in pages}
    found = [*preview.findings, *_descriptions(page.item for page in pages), *repeats(prose)]
    for path, text in texts.items():
        found += _unsafe(path, text)
    carried = _carried(preview)
    for page in pages:
        item, text = page.item, prose[page.item.file]
        found += unfilled(item.file, text)
        found += _missing_items(page, text, preview.known)
        found += _dead_links(page, text, carried)
        found += (
            Finding("catalog.command", "warning", cause, item.file, line, remedy)
            for line, cause, remedy in command_lines.faults(text)
        )
    return Linted(preview.listed, sorted(set(found), key=lambda f: (f.file, f.line, f.message)))


def texts_of(folder: Path) -> Iterator[tuple[str, str]]:
    """The path and text of each item and resource. Binary files are left out."""
    tree = Tree(folder)
    for path in catalog_files(tree):
        data = tree.read(path) or b""
        text = data.decode("utf-8-sig", "replace")
        if not ("\0" in text and "\ufffd" in text):
            yield path, re.sub(r"\r\n?", "\n", text)


def _unsafe(path: str, text: str) -> Iterator[Finding]:
    for line, name in hidden_characters(text):
        message = f"has a hidden character, {name}"
        remedy = "Remove it: a model reads what a reviewer cannot see."
        yield Finding("catalog.hidden", "critical", message, path, line, remedy)
    for secret in secrets.find(text):
        remedy = "Revoke it, and write a reference such as ${API_TOKEN}."
        yield Finding("catalog.secret", "critical", f"has {secret.kind}", path, secret.line, remedy)


def _descriptions(items: Iterable[Item]) -> Iterator[Finding]:
    """A model chooses among skills, and among agents, by their descriptions alone."""
    seen: dict[tuple[str, str], Item] = {}
    for item in (item for item in items if isinstance(item, Agent | Skill) and not item.abstract):
        first = seen.setdefault((item.kind, item.description.lower()), item)
        if first.name != item.name:
            message = f"has the same description as {first.file}"
        elif len(item.description) > LONGEST_DESCRIPTION:
            message = f"has a description of more than {LONGEST_DESCRIPTION} characters"
        elif item.description == item.body.partition("\n")[0].lstrip("# "):
            message = "has no description but its first line"
        else:
            continue
        remedy = "Say in a sentence when to use it, and not another."
        yield Finding("catalog.description", "warning", message, item.file, 1, remedy)


def repeats(texts: Mapping[str, str], fewest_words: int = 15) -> Iterator[Finding]:
    """Paragraphs and steps that stand in more than one of these files: once for each two files."""
    seen: dict[str, str] = {}
    for path, text in texts.items():
        head = FRONTMATTER.match(text)
        starts: dict[str, list[int]] = {}
        for passage in PASSAGE.finditer(text, head.end() if head else 0):
            words = re.findall(r"\w+", passage[1].lower())
            if len(words) >= fewest_words and seen.setdefault(key := " ".join(words), path) != path:
                starts.setdefault(seen[key], []).append(passage.start())
        for other, (start, *more) in starts.items():
            message = f"repeats a paragraph of {other}" + f", and {len(more)} more" * bool(more)
            line = text.count("\n", 0, start) + 1
            remedy = "Keep it in one item, and extend that or refer to it."
            yield Finding("catalog.repeat", "warning", message, path, line, remedy)


def named(text: str) -> Iterator[str]:
    """The ids of the skills and documents that a text sends an agent to."""
    yield from (f"skills/{name}" for name in SKILL.findall(text))
    yield from (f"docs/{Path(path).stem}" for path in DOCUMENT.findall(text))


def _missing_items(page: Listed, text: str, known: set[str]) -> Iterator[Finding]:
    """Names that no catalog here has. A compile drops such a skill or delegate in silence."""
    wanted = {*named(text), *(f"skills/{name}" for name in page.fields.get("skills", ()))}
    wanted.update(f"agents/{name}" for name in page.fields.get("delegates") or ())
    for missing in wanted - known:
        kind, _, name = missing.partition("/")
        remedy = did_you_mean(name, [i.partition("/")[2] for i in known if i.startswith(kind)])
        line = text.count("\n", 0, max(0, text.find(name))) + 1
        message = f"names {missing}, which neither this nor an installed catalog has"
        yield Finding("catalog.reference", "warning", message, page.item.file, line, remedy)


def _dead_links(page: Listed, text: str, carried: set[str]) -> Iterator[Finding]:
    """A skill's links into its own folder or another skill's. Any other is into a project."""
    for line, target, is_link in references(text) if isinstance(page.item, Skill) else ():
        path = posixpath.normpath(posixpath.join(page.item.id, target))
        inside = path.startswith("skills/") and not target.startswith(".reporeins/")
        if is_link and inside and path not in carried:
            message = f"links to {target}, which no skill here has"
            remedy = "Add the file to the skill's folder, or correct the link."
            yield Finding("catalog.link", "warning", message, page.item.file, line, remedy)


def _carried(preview: Preview) -> set[str]:
    """The skills' files and folders, as a project gets them."""
    skills = (entry.item for entry in preview.listed if isinstance(entry.item, Skill))
    files = {f"{skill.id}/{part.path}" for skill in skills for part in skill.resources}
    files.update(f"{name}/SKILL.md" for name in preview.known)
    return files | {folder.as_posix() for file in files for folder in Path(file).parents}
