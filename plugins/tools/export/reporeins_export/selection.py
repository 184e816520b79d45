"""Which items can leave their project."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reporeins.api import Refusal
from reporeins.api.checks.prose import DOCUMENT
from reporeins.api.items import Agent, Document, Item, ProjectHook, Seed, Source

NEEDS_PROJECT = re.compile(r"\.reporeins/|`reporeins ")


class Selection(NamedTuple):
    """What to pack, and why each other item that was asked for is left out."""

    items: list[Item]
    lost: dict[str, str]


def choose(source: Source, catalogs: bool) -> Selection:
    """The project's items, or all, with the skills and documents that they name."""
    items, obstacles = {item.id: item for item in source}, _obstacles(source)
    wanted = [
        item.id
        for item in source
        if item.layer == "project"
        or (catalogs and not (isinstance(item, Document) and not item.listed))
    ]
    if not wanted:
        remedy = "Add one with `reporeins new`, or pass --catalogs to pack the catalogs' items."
        raise Refusal("the project has no items of its own", remedy=remedy)
    seen = set(wanted)
    for name in (name for name in wanted if name not in obstacles):
        item = items[name]
        skills = (f"skills/{skill}" for skill in item.skills) if isinstance(item, Agent) else ()
        more = {*_documents(item), *skills}.intersection(items) - seen
        seen |= more
        wanted.extend(more)
    packed = [item for item in source if item.id in seen and item.id not in obstacles]
    return Selection(packed, {name: obstacles[name] for name in sorted(seen & obstacles.keys())})


def _obstacles(source: Source) -> dict[str, str]:
    """The project's own text is packed whatever it names: its author can judge that."""
    found = {seed.id: "a plugin writes no files in a project" for seed in source.of(Seed)}
    found |= {hook.id: "hooks run in a project's runtime" for hook in source.of(ProjectHook)}
    others = [item for item in source if item.layer != "project"]
    bound = [item for item in others if NEEDS_PROJECT.search(DOCUMENT.sub("", item.body))]
    while bound:
        found = {item.id: "it works only where reporeins is set up" for item in bound} | found
        bound = [i for i in others if i.id not in found and found.keys() & set(_documents(i))]
    return found


def _documents(item: Item) -> Iterator[str]:
    for path in DOCUMENT.findall(item.body):
        yield f"docs/{path.rpartition('/')[2].removesuffix('.md')}"
