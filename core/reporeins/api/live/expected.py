"""What a client should send to its model, and how to find it there."""

import html
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from reporeins.api.compilation import Compilation
from reporeins.api.instructions import ROOT_FILE, users_text
from reporeins.api.items import Agent, Rule, Skill, SlashCommand
from reporeins_runtime.globs import clue, matches
from reporeins_runtime.scoped import rule_path

MOST_READS = 12
LARGEST_READ = 20_000
MOST_LINES = 16
"""Of one text, spread from its first to its last: enough to see that a part was cut."""
TELLING_WORDS = 4
LISTED_CHARACTERS = 50
"""Clients shorten descriptions, some to 60 characters."""
UNSENT = re.compile(r"<!--.*?(?:-->|\Z)|\A---\n.*?\n---\n|(?<!\S)@\S+", re.DOTALL)
"""Comments, frontmatter and imports, which some clients drop or replace."""
SHOUTED = re.compile(r"\b[A-Z]+\.md$")
"""Names such as AGENTS.md, which a client may take for instructions when it reads them."""


class Expected(NamedTuple):
    """One text that should arrive once."""

    item: str
    text: str
    globs: Sequence[str] = ()
    """With these, only after a matching file is read."""
    file: str = ""
    """Where a hook sends the model for a text that it cannot carry."""


def expectations(compilation: Compilation, harness: str) -> Iterator[Expected]:
    """The user's AGENTS.md files, the rules, and whatever the client should list."""
    tree = compilation.build.tree
    yield Expected(ROOT_FILE, users_text(tree, ROOT_FILE).decode(errors="replace"))
    deliveries = {delivery.item: delivery for delivery in compilation.deliveries[harness]}
    for item in compilation.build.source:
        delivery = deliveries[item.id]
        if isinstance(item, Rule) and delivery.fidelity in ("native", "emulated"):
            yield Expected(item.id, item.body, item.globs, rule_path(item.name))
        elif isinstance(item, Agent | Skill | SlashCommand) and delivery.loaded:
            yield Expected(item.id, _listed(item.description, delivery.loaded) or item.name)
    for path in tree.files:
        if path.endswith(f"/{ROOT_FILE}") and not _hidden(path):
            text = (tree.read(path) or b"").decode(errors="replace")
            yield Expected(path, text, [f"{posixpath.dirname(path)}/*"], path)


def _listed(description: str, loaded: str) -> str:
    """The description's first words, as far as the client's list has them."""
    words, listed = _plain(description).split(), _plain(loaded)
    start = ""
    for word in words:
        if len(start + word) > LISTED_CHARACTERS or f"{start} {word} " not in listed:
            break
        start += f" {word}"
    return start


def triggers(expected: Iterable[Expected], files: Sequence[str], root: Path) -> dict[str, str]:
    """For each scoped text that a few reads can bring, the file to read."""
    plain = [path for path in files if not _hidden(path) and not SHOUTED.search(path)]
    chosen: dict[str, str] = {}
    for item, _, globs, _ in expected:
        reads = dict.fromkeys(chosen.values())
        candidates = [*reads, *plain] if len(reads) < MOST_READS else reads
        for glob in globs:
            hint = clue(glob)
            fitting = (path for path in candidates if hint in path and matches(glob, path))
            if path := next((path for path in fitting if _is_short_text(root / path)), ""):
                chosen[item] = path
                break
    return chosen


def _is_short_text(file: Path) -> bool:
    """Clients refuse or cut other files."""
    return 0 < file.stat().st_size <= LARGEST_READ and b"\0" not in file.read_bytes()


def counts(expected: Sequence[Expected], sent: str, baseline: str) -> dict[str, int]:
    """How often each text is in `sent`, beyond what the client says in any repository.

    A text counts as often as its rarest line, and a line that texts share is split among them.
    """
    lines = {one.item: _lines(one.text) for one in expected}
    due = " ".join(_plain(one.text) for one in expected)
    sent, baseline = _plain(sent), _plain(baseline)

    def times(line: str) -> int:
        found = max(sent.count(line) - baseline.count(line), 0)
        return found and max(found // max(due.count(line), 1), 1)

    return {item: min(map(times, found)) for item, found in lines.items() if found}


def _lines(text: str) -> list[str]:
    lines = [line for line in map(_plain, UNSENT.sub("\n", text).splitlines()) if line.strip()]
    telling = [line for line in lines if len(line.split()) >= TELLING_WORDS]
    lines = telling or sorted(lines, key=len)[-1:]
    return [line.strip() for line in (*lines[:: len(lines) // MOST_LINES + 1], *lines[-1:])]


def _plain(text: str) -> str:
    """The words alone: clients quote, escape and wrap text in ways of their own."""
    unescaped = re.sub(r"\\+[nrt]|\\+u[0-9a-f]{4}", " ", html.unescape(text))
    return " ".join(["", *re.findall(r"\w+", unescaped), ""])


def _hidden(path: str) -> bool:
    return path.startswith(".") or "/." in path
