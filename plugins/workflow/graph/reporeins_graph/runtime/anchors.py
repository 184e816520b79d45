"""Decisions, features and debt, and the places that name them."""

from __future__ import annotations

import re

from reporeins_runtime.errors import Refusal
from reporeins_runtime.programs import git
from reporeins_runtime.records import ALPHABET

from .files import SPECS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .files import Files
    from .model import Graph

ANCHOR = re.compile(
    rf"-(?:(?<=\b[Aa][Dd][Rr]-)(\d{{1,5}})(?!\w|-\d\d\b)"
    rf"|(?<=\bT-)([{ALPHABET}]{{8}})\b"
    r"|(?<=\bFEAT-)(\w+(?:-\w+)*))"
)
"""Starts at the hyphen, which the regex engine can skip ahead to."""
ADR_FILE = re.compile(
    r"(?i)(?:(?:^|/)(?:adrs?|decisions?|[\w-]*decision[-_]records|architecture[-_]decisions)/"
    r"|(?:^|/)(?=adr[-_]?\d))(?:adr[-_]?)?(\d{1,5})(?!-\d\d-\d\d|\d)[^/]*\.(?:md|rst|adoc)$"
)
FEATURE_FILE = re.compile(re.escape(SPECS) + r"features/([^/]+)/")
SUPERSESSION = re.compile(r"(?im)^(.{0,40}?)\bsuper[sc]ede(s|d[ _-]by)\b(.*)")
ADR_LINK = re.compile(r"\]\((?:[^()\s]{0,200}/)?(\d{1,5})-[^()\s/]{0,200}\)")
TITLE = re.compile(r"(?m)^(?:# +|title: *)(.+)")
PROSE = (".md", ".mdx", ".markdown", ".rst", ".adoc", ".txt")
COMMITS = 5000
COMMIT_FILES = 30
"""A commit that changes more is a sweep, and says little about any one file."""


def anchors_in(text: str) -> Iterator[tuple[str, int]]:
    """Each anchor in its usual spelling, with its line."""
    line, position = 1, 0
    for found in ANCHOR.finditer(text):
        line += text.count("\n", position, found.start())
        position = found.start()
        adr, task, feature = found.groups()
        yield _adr(adr) if adr else f"T-{task}" if task else f"FEAT-{feature.lower()}", line


class Anchors:
    """Adds their nodes to a graph that has its files, and then the edges of whatever is read."""

    def __init__(
        self, graph: Graph, files: Files, tasks: list[dict[str, Any]], adrs: set[str]
    ) -> None:
        self.graph = graph
        self.owners: dict[str, str] = {}
        """By path, the decision or feature that a document describes."""
        for path in files.sizes:
            if path.lower().endswith(PROSE):
                self._declare(path, files, path in adrs)
        for task in tasks:
            kind = "feature" if task["kind"] == "feature" else "debt"
            graph.add(task["id"], kind, title=task["title"], file=task["file"], state=task["state"])
        self.families = {n.partition("-")[0] for n in graph.of_type("adr", "feature", "debt")}
        for task in tasks:
            self._read_task(task)

    def _declare(self, path: str, files: Files, is_adr: bool) -> None:
        if found := FEATURE_FILE.match(path):
            name, kind = f"FEAT-{found[1].lower()}", "feature"
        elif found := ADR_FILE.search(f"adr/{path.rpartition('/')[2]}" if is_adr else path):
            name, kind = _adr(found[1]), "adr"
        else:
            return
        self.owners[path] = name
        if name not in self.graph.nodes:
            heading = TITLE.search(files.text(path))
            self.graph.add(name, kind, title=heading[1].strip() if heading else "", file=path)

    def _read_task(self, task: dict[str, Any]) -> None:
        graph, name = self.graph, task["id"]
        for other in task["depends"]:
            if other in graph.nodes:
                graph.link(name, "depends", other, task["file"])
        for path in (path.removeprefix("./") for path in task["paths"]):
            for node in {path, f"{path}/"} & graph.nodes.keys():
                graph.link(node, "implements", name, task["file"])
        text = "\n".join([task["title"], task["evidence"], *task["acceptance"], task["body"]])
        for anchor, _ in anchors_in(text):
            if self._known(anchor, task["file"], 0):
                relation = "depends" if anchor.startswith("T-") else "implements"
                graph.link(name, relation, anchor, task["file"])

    def read(self, path: str, text: str) -> None:
        """Code implements what it names, and a document depends on it."""
        origin = self.owners.get(path, path)
        relation = "depends" if path.lower().endswith(PROSE) else "implements"
        related = set(self._supersessions(origin, path, text)) if origin != path else set()
        for anchor, line in anchors_in(text):
            if self._known(anchor, path, line) and anchor not in related:
                self.graph.link(origin, relation, anchor, f"{path}:{line}")

    def _supersessions(self, origin: str, path: str, text: str) -> Iterator[str]:
        for before, ending, rest in SUPERSESSION.findall(text):
            if any(anchor != origin for anchor, _ in anchors_in(before)):
                continue  # the sentence is about another decision
            rest = ADR_LINK.sub(r" ADR-\1 ", rest)
            rest = re.split(r"(?i)super[sc]ede|\. (?![^[]{0,200} ADR-\d+ )", rest)[0]
            for other in {anchor for anchor, _ in anchors_in(rest)} & self.graph.nodes.keys():
                new, old = (origin, other) if ending.lower() == "s" else (other, origin)
                self.graph.link(new, "supersedes", old, path)
                yield other

    def read_commits(self, root: str) -> None:
        """The code in a commit implements what its message names."""
        older = git(root, "rev-list", "-1", f"--skip={COMMITS}", "HEAD", check=False)
        options = ("-z", "--name-only", "--relative", "--no-renames", "--no-show-signature")
        search = ("-E", "-i", f"--grep=(ADR|FEAT)-|T-[{ALPHABET}]{{8}}")
        span = f"{older}..HEAD" if older else "HEAD"
        log = git(root, "log", *options, *search, "--format=%x00/%h %B", span, "--", check=False)
        for commit in log.split("\0/")[1:]:
            message, *paths = filter(None, (part.strip("\n") for part in commit.split("\0")))
            if len(paths) > COMMIT_FILES or message.partition(" ")[2].startswith("Revert "):
                continue
            for anchor in {anchor for anchor, _ in anchors_in(message)} & self.graph.nodes.keys():
                for path in paths:
                    if path in self.graph.nodes and not path.lower().endswith(PROSE):
                        self.graph.link(path, "implements", anchor, f"commit {message.split()[0]}")

    def _known(self, anchor: str, path: str, line: int) -> bool:
        """An unknown one is a fault, if the project has that kind and it cannot be a mere word."""
        if anchor in self.graph.nodes:
            return True
        family, _, rest = anchor.partition("-")
        if family in self.families and not (family == "T" and (rest.isalpha() or rest.isdigit())):
            remedy = "Correct it, or list the file under `graph: ignore:` in the config."
            self.graph.problems.append(Refusal(f"dangling anchor {anchor}", path, line, remedy))
        return False


def _adr(number: str) -> str:
    return f"ADR-{int(number):03}"
