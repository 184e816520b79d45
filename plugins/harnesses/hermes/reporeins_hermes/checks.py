"""What `doctor` checks for Hermes."""

from collections.abc import Iterator

from reporeins.api import Entry, Finding
from reporeins.api.checks import Check, canary, content, files, step
from reporeins.api.compilation import Compilation

from .scanner import triggers
from .wiring import site, wire

ID, APPROVALS = "hermes", "shell-hooks-allowlist.json"
PROBE = canary.Probe(
    ID,
    wire,
    lambda entry: (entry["command"], None),
    {"tool_name": "terminal", "tool_input": {"command": canary.COMMAND}},
)
ROOT_CHARACTERS, NESTED_CHARACTERS = 20_000, 8_000
"""The first is the least: it grows with the model's window."""


def wired(compilation: Compilation) -> Iterator[Finding]:
    return canary.fire(compilation, PROBE, site(compilation.build.root))


def trust(compilation: Compilation) -> Iterator[Finding]:
    home = site(compilation.build.root)
    if not home.ledger.exists():
        return
    if files.value(files.home_document(home.root / "config.yaml"), "hooks_auto_accept") is True:
        return
    listed = files.members(files.value(files.home_document(home.root / APPROVALS), "approvals"))
    approved = [(e.get("event"), e.get("command")) for _, e in listed if isinstance(e, dict)]
    entries = (e for e in wire(compilation.build) if isinstance(e, Entry) and e.key[0] == "hooks")
    if any((entry.key[1], entry.value["command"]) not in approved for entry in entries):
        yield step(ID, "Start Hermes and accept the hooks: until then it skips them, silently.")


def instructions(compilation: Compilation) -> Iterator[Finding]:
    tree = compilation.build.tree
    yield from content.hiding(compilation, ID, ".hermes.md", "HERMES.md")
    for path in files.named(tree, "AGENTS.md"):
        text, nested = files.text(tree, path), "/" in path
        for line, words in triggers(text):
            message = f"hermes takes {words[:60]!r} for an injection, and drops the whole file"
            remedy = "Reword it; if it is in our block, do so in the rule's source."
            yield Finding(
                "hermes.scanner", "warning" if nested else "critical", message, path, line, remedy
            )
        if (size := len(text.strip())) > (NESTED_CHARACTERS if nested else _root_cap(compilation)):
            fate = (
                f"reads the first {NESTED_CHARACTERS:,}"
                if nested
                else f"may cut out the middle past {_root_cap(compilation):,}"
            )
            remedy = "Move parts of it into scoped rules or skills."
            remedy += "" if nested else " Or set context_file_max_chars in Hermes's config.yaml."
            message = f"has {size:,} characters, and hermes {fate}"
            yield Finding("hermes.size", "warning", message, path, 0, remedy)


def _root_cap(compilation: Compilation) -> int:
    settings = files.home_document(site(compilation.build.root).root / "config.yaml")
    cap = files.value(settings, "context_file_max_chars")
    return cap if type(cap) is int and cap > 0 else ROOT_CHARACTERS


CHECKS: tuple[Check, ...] = (wired, trust, instructions)
