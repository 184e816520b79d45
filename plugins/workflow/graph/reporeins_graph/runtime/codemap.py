"""The codemap: one marked block, sized so that the whole file stays within its budget."""

from __future__ import annotations

import re

from reporeins_runtime.errors import Refusal
from reporeins_runtime.tokens import count_tokens

from .model import COMMAND, ROOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .outline import Outline

PATH = ".reporeins/memory/codemap.md"
START = "<!-- graph v1: `graph build` rewrites this block -->"
END = "<!-- /graph -->"
NAMES = 3


def render(outline: Outline, existing: str | None, budget: int) -> str:
    before, _, after = _split(existing or "# Codemap\n")

    def page(count: int) -> str:
        return f"{before}{START}\n{_block(outline, count)}{END}{after}"

    if count_tokens(page(0)) > budget:
        cause = f"has no room for a map within its budget of {budget:,} tokens"
        raise Refusal(cause, PATH, remedy="Shorten your own text, or raise `budgets.codemap`.")
    fits, fails = 0, min(len(outline.ranked), budget) + 1
    while fails - fits > 1:
        count = (fits + fails) // 2
        fits, fails = (count, fails) if count_tokens(page(count)) <= budget else (fits, count)
    return page(fits)


def named(text: str) -> Iterator[tuple[str, int]]:
    """The modules and files that a codemap's block lists, with their lines."""
    before, block, _ = _split(text)
    for number, line in enumerate(block.split("\n"), before.count("\n") + 1):
        if line.startswith("- `"):
            module, *names = re.findall(r"`([^`]*)`", line.partition("; uses `")[0]) or [ROOT]
            yield module, number
            yield from ((module.removeprefix(ROOT) + name, number) for name in names)


def _split(text: str) -> tuple[str, str, str]:
    """The user's text before our block, the block, and their text after it."""
    if "<!-- graph " not in text and END not in text:
        return text.rstrip("\n") + "\n\n", "", "\n"
    before, _, rest = text.partition(START)
    block, end, after = rest.partition(END)
    if not end or text.count(START) > 1 or text.count(END) > 1:
        cause = "has a graph block whose markers are damaged, or from a newer reporeins"
        raise Refusal(cause, PATH, remedy="Delete the block with its markers, and build again.")
    return before, block, after


def _block(outline: Outline, count: int) -> str:
    modules, edges = outline.folded(count)
    uses: dict[str, list[str]] = {}
    decisions: dict[str, list[str]] = {}
    for origin, relation, target in edges:
        if target[-1] == "/" and relation == "depends" and not target.startswith(origin):
            uses.setdefault(origin, []).append(target)
        elif relation == "implements" and target.startswith(("ADR-", "FEAT-")):
            decisions.setdefault(origin, []).append(target)
    lines = [f"Folders with their most used files. For more: `{COMMAND} show PATH`."]
    for module in filter(_quotable, modules):
        files = [path.rpartition("/")[2] for path in outline.files[module][:NAMES]]
        parts = (
            (": ", _listed(files)),
            ("; uses ", _listed(uses.get(module, []))),
            ("; implements ", ", ".join(filter(_quotable, decisions.get(module, [])[:NAMES]))),
        )
        lines.append(f"- `{module}`" + "".join(lead + text for lead, text in parts if text))
    if count < len(outline.ranked):
        lines.append("Smaller folders are left out.")
    return "\n".join(lines) + "\n"


def _listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in filter(_quotable, names[:NAMES]))


def _quotable(name: str) -> bool:
    return name.isprintable() and "`" not in name and "<!--" not in name
