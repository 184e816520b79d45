"""Faults in what a client loads: text that is hidden, cut or repeated, and mistyped models."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from reporeins.api import Finding
from reporeins.api.checks import files, some
from reporeins.api.compilation import Compilation
from reporeins.api.config import CONFIG_PATH
from reporeins.api.instructions import ROOT_FILE
from reporeins.api.items import Agent
from reporeins_runtime.errors import did_you_mean
from reporeins_runtime.tokens import count_tokens

SHORTEST_PASSAGE = 60
"""In characters. Shorter lines, such as headings and commands, repeat for good reasons."""
MARKUP = re.compile(r"<!--.*-->|\W*")


def hiding(compilation: Compilation, harness: str, *paths: str) -> Iterator[Finding]:
    """Files that a client reads in place of AGENTS.md."""
    tree = compilation.build.tree
    for path in paths:
        if (
            tree.load(path)
            and files.text(tree, path).split() != files.text(tree, ROOT_FILE).split()
        ):
            message = f"{harness} reads this in place of {ROOT_FILE}, and so misses the rules"
            remedy = f"Move its text into {ROOT_FILE} and delete it."
            yield Finding(f"{harness}.hidden", "critical", message, path, remedy=remedy)


def repeated_text(compilation: Compilation, harness: str, *paths: str) -> Iterator[Finding]:
    """Lines that a client gets twice: from AGENTS.md and one of `paths`, or from our block too.

    Clients skip a file that is a whole copy of another.
    """
    tree = compilation.build.tree
    seen: dict[str, str] = {}
    wholes = set()
    for path in (ROOT_FILE, *paths):
        content = files.text(tree, path).strip()
        if content in wholes:
            continue
        wholes.add(content)
        passages = _passages(files.text(tree, path))
        again = [passage for passage in passages if passage in seen]
        if again:
            message = (
                f"{harness} gets about {count_tokens(''.join(again))} tokens of this twice, "
                f"because {seen[again[0]]} has the same lines"
            )
            remedy = f"Keep them in {seen[again[0]]} alone."
            yield Finding("duplicate.text", "warning", message, path, passages[again[0]], remedy)
        seen = dict.fromkeys(passages, path) | seen


def _passages(content: str) -> dict[str, int]:
    """The first line number of each long line, by its words."""
    lines = ((" ".join(line.split()), n) for n, line in enumerate(content.split("\n"), 1))
    found: dict[str, int] = {}
    for words, number in lines:
        if len(words) >= SHORTEST_PASSAGE and not MARKUP.fullmatch(words):
            found.setdefault(words, number)
    return found


def skill_copies(compilation: Compilation, harness: str, lists_all: bool) -> Iterator[Finding]:
    """Skills of one name in several of a client's folders: listed twice, or one hiding another."""
    tree = compilation.build.tree
    reads = next(h.reads for h in compilation.build.harnesses if h.id == harness)
    folders = [folder for folder in reads if folder.endswith("/skills")]
    theirs = {path for folder in folders for path in files.users(compilation, folder, "/SKILL.md")}
    copies: dict[str, dict[str | None, str]] = defaultdict(dict)
    for path in (path for folder in folders for path in tree.walk(folder)):
        if path.endswith("/SKILL.md") and tree.load(path):
            copies[path.split("/")[-2]].setdefault(tree.locate(path), path)
    for name, found in copies.items():
        paths = list(found.values())
        differ = len({files.text(tree, path).strip() for path in paths}) > 1
        if paths[1:] and (lists_all or differ) and theirs.intersection(paths):
            fate = "lists each copy" if lists_all else "takes only one of the differing copies"
            message = f"{harness} {fate} of the skill '{name}': {some(paths)}"
            remedy = f"Keep one, in .reporeins/skills/{name}/, and delete the others."
            yield Finding("duplicate.skill", "warning", message, paths[0], remedy=remedy)


def undescribed(
    compilation: Compilation, harness: str, folder: str, *keys: str
) -> Iterator[Finding]:
    """The user's agents or skills that lack a field without which the client skips them."""
    ending = "/SKILL.md" if folder.endswith("/skills") else ".md"
    for page in files.pages(compilation, folder, ending):
        absent = [key for key in keys if not page.fields.get(key)]
        if absent and not page.path.lower().endswith(("/readme.md", "/agents.md", "/claude.md")):
            message = f"has no `{absent[0]}`, so {harness} skips it"
            remedy = "Add it to the frontmatter."
            yield Finding(f"{harness}.skipped", "warning", message, page.path, 1, remedy)


def routed_models(compilation: Compilation, harness: str) -> Iterator[tuple[str, str, int]]:
    """Each model id that config or an agent gives to a harness, with its file and line."""
    build = compilation.build
    routes = (*build.config.models.tiers.values(), *build.config.models.agents.values())
    chosen = [(route.get(harness), CONFIG_PATH) for route in routes]
    chosen += ((a.overrides.get(harness, {}).get("model"), a.file) for a in build.source.of(Agent))
    for model, path in dict.fromkeys((str(model), path) for model, path in chosen if model):
        lines = enumerate(files.text(build.tree, path).split("\n"), 1)
        word = re.compile(rf"(?<![\w.-]){re.escape(model)}(?![\w.-])")
        yield model, path, next((number for number, line in lines if word.search(line)), 0)


def unknown_models(
    harness: str, models: Iterable[tuple[str, str, int]], known: Sequence[str]
) -> Iterator[Finding]:
    """Ids outside `known`. One that differs only in its version may be newer than that list."""
    shapes = set(map(_shape, known))
    for model, path, line in models:
        if model not in known:
            newer = _shape(model) in shapes
            message = f"{harness}: '{model}' is not a model that reporeins knows"
            remedy = did_you_mean(model, list(known))
            remedy += " A model newer than reporeins needs no change." if newer else ""
            yield Finding(
                "model.unknown", "info" if newer else "warning", message, path, line, remedy
            )


def _shape(model: str) -> str:
    """The id without its numbers. Their separator stays: clients differ in it."""
    return re.sub(r"\d+", "0", re.sub(r"-\d{8}$", "", model))
