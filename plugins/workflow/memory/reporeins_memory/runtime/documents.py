"""The Markdown documents. Each has a budget, and appears when it is first written to."""

from __future__ import annotations

import os

from reporeins_runtime.errors import Refusal, did_you_mean
from reporeins_runtime.markdown import item, prose, sections
from reporeins_runtime.records import conflict_line
from reporeins_runtime.tokens import count_tokens

from .storage import COMMAND, LOCAL, SHARED, Memory

VERSION = 1
MARK = "<!-- reporeins memory, format "
TABLE = {
    "long": (
        f"{SHARED}/long.md",
        "Constitution",
        "Stack, Constraints, Conventions, Active decisions",
    ),
    "short": (f"{LOCAL}/short.md", "Working memory", "Focus, Open threads, Lessons"),
    "codemap": (f"{SHARED}/codemap.md", "Codemap", ""),
    "design": ("DESIGN.md", "Design", "Intent, Tokens, Components, Motion, Voice, Decisions"),
    "profile": (f"{LOCAL}/profile.md", "Profile", "Areas, Preferences"),
    "principles": (f"{SHARED}/principles.md", "Product principles", "Users, Non-goals, Principles"),
    "domains": (f"{SHARED}/domains.md", "Domain map", ""),
    "flows": (f"{SHARED}/flows.md", "Flow map", ""),
}
"""Path, title and sections. One without sections has one for each domain or flow."""


class Document:
    def __init__(self, memory: Memory, name: str) -> None:
        self.memory = memory
        self.name = name
        self.path, self.title, headings = TABLE[name]
        self.headings = headings.split(", ") if headings else []
        self.budget = memory.budgets[name]
        folder, _, file = self.path.rpartition("/")
        if os.path.isdir(place := memory.workspace.path(folder)):
            names = [found for found in os.listdir(place) if found.lower() == file.lower()]
            if names and file not in names:
                self.path = self.path.removesuffix(file) + names[0]

    def read(self) -> str | None:
        """Its text, or None before it is seeded. One that is damaged is a `Refusal`."""
        text = self.memory.read(self.path)
        if text and (text.startswith(MARK) or self.name != "design" or conflict_line(text)):
            check(text, self.path)
        return text

    def peek(self) -> str:
        """Its text where that is sound. Damage is left in `memory.damaged`."""
        try:
            return self.read() or ""
        except Refusal as problem:
            self.memory.damaged[self.path] = problem
            return ""

    def template(self) -> str:
        parts = [f"{MARK}{VERSION} -->\n# {self.title}", *(f"## {h}" for h in self.headings)]
        return "\n\n".join(parts) + "\n"

    def is_ours(self, text: str) -> bool:
        """A DESIGN.md from before reporeins may be about anything, and has no budget."""
        return self.name != "design" or text.startswith(MARK)

    def excess(self, text: str) -> Refusal | None:
        size = count_tokens(text)
        if size <= self.budget or not self.is_ours(text):
            return None
        verb = "graph build" if self.name == "codemap" else f"memory compress {self.name}"
        remedy = f"Run `{COMMAND.removesuffix('memory')}{verb}`."
        return Refusal(f"has {size:,} tokens of {self.budget:,}", self.path, remedy=remedy)

    def editable(self) -> str:
        """Its text, or what it starts from."""
        if self.name == "codemap":
            remedy = "Run `python3 .reporeins/run.py graph build`."
            raise Refusal("is derived from the code", self.path, remedy=remedy)
        text = self.read()
        return text if text and text.strip() else self.template()

    def section(self, typed: str, text: str) -> str:
        """The section that `typed` means: its whole title, or a word of it. By default the last."""
        if not typed and not self.headings:
            raise Refusal(
                f"{self.name} has a section for each entry", remedy="Give --section NAME."
            )
        if not self.headings:
            return typed
        known = [*self.headings, *(part.title for part in sections(text) if part.level > 1)]
        wanted = (typed or self.headings[-1]).lower().replace("-", " ").rstrip("s")
        titles = [(title, title.lower().replace("-", " ")) for title in known]
        found = [title for title, plain in titles if plain.rstrip("s") == wanted]
        found += [
            title for title, plain in titles if wanted in (w.rstrip("s") for w in plain.split())
        ]
        if not found:
            remedy = f"{did_you_mean(typed, sorted(set(known)))} Or add the heading by hand."
            raise Refusal(f"has no section '{typed}'", self.path, remedy=remedy)
        return found[0]


def check(text: str, path: str) -> None:
    if line := conflict_line(text):
        raise Refusal("has a merge conflict", path, line, "Resolve it by hand.")
    if text.startswith(MARK):
        found = text[len(MARK) :].partition(" ")[0]
        if found != str(VERSION):
            cause = f"has format version {found[:10]}, and this reporeins reads {VERSION}"
            raise Refusal(cause, path, 1, "Update reporeins and compile again.")


def _span(text: str, title: str) -> tuple[int, int] | None:
    """The indexes of the lines between a heading and the next."""
    parts = sections(text)
    ends = [*(part.line - 1 for part in parts[1:]), text.count("\n") + 1]
    for part, end in zip(parts, ends):
        if part.level and part.title.lower().rstrip(":") == title.lower().rstrip(":"):
            underlined = not text.split("\n")[part.line - 1].lstrip().startswith("#")
            return part.line + underlined, end
    return None


def entries(text: str, title: str) -> list[str]:
    """The lines of a section, without their bullets."""
    start, end = _span(text, title) or (0, 0)
    lines = (line for number, line in prose(text) if start < number <= end)
    return [entry for line in lines if (entry := item(line) or line.strip())]


def with_entry(text: str, title: str, entry: str, replacing: str | None = None) -> str:
    """With one more bullet, and without the section's lines that start with `replacing`."""
    span = _span(text, title)
    entry = entry.replace("<!--", "&lt;!--")
    if span is None:
        return f"{text.rstrip()}\n\n## {title}\n\n- {entry}\n"
    lines = text.split("\n")
    start, end = span
    body = lines[start:end]
    if replacing is not None:
        body = [line for line in body if not _plain(line).startswith(replacing)]
    if not entry:
        body = [*body, ""]
    elif entry not in map(item, body):
        kept = "\n".join(body).rstrip()
        last = kept.rpartition("\n")[2]
        listed = item(last) is not None or last.startswith(" ")
        body = [kept + ("" if listed or not kept else "\n"), f"- {entry}", ""]
    return "\n".join([*lines[:start], *body, *lines[end:]])


def _plain(line: str) -> str:
    return (item(line) or line).lower().replace("*", "").strip()


def compacted(text: str) -> str:
    """Without the one-line bullets that are ticked off, or that their section has already."""
    lines, dropped = text.split("\n"), set()
    for part in sections(text):
        seen: set[str] = set()
        for number, line in part.lines:
            entry = item(line)
            if entry is None:
                seen = set() if line.strip() and not line[0].isspace() else seen
            elif not line[0].isspace() and line == lines[number - 1]:
                after = next((lines[n] for n in range(number, len(lines)) if lines[n].strip()), "#")
                close = "".join(lines[number : number + 1])
                whole = not after[0].isspace() and (not close or close[0] == "#" or item(close))
                if whole and (entry in seen or entry[:3].lower() == "[x]"):
                    dropped.add(number)
                seen.add(entry)
    return "\n".join(line for number, line in enumerate(lines, 1) if number not in dropped)
