"""Write the tables of docs/harnesses.md from what the harness plugins declare.

Each harness compiles one sample project in memory, alone, and says how each item fares.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from reporeins.api import Edit, Harness, cli
from reporeins.api.compilation import Compilation
from reporeins.plugins import Plugins

PAGE = Path(__file__).resolve().parent.parent / "docs" / "harnesses.md"
MARK = "<!-- Below this line, scripts/harness_table.py writes everything. -->\n"
SAMPLE = {
    "rules/always.md": "Text.\n",
    "rules/scoped.md": "---\nglobs: src/**\n---\nText.\n",
    "agents/free.md": "---\ndescription: Text\n---\nText.\n",
    "agents/limited.md": "---\ndescription: Text\ntools: [read, search, shell]\n---\nText.\n",
    "skills/skill/SKILL.md": "---\ndescription: Text\n---\nText.\n",
    "commands/command.md": "---\ndescription: Text\n---\nText for $ARGUMENTS.\n",
    "mcp/server.yaml": "command: server\nenv:\n  TOKEN: ${TOKEN}\n",
}
ROWS = {
    "rules/always": ("Always-on rule", "instructions"),
    "rules/scoped": ("Scoped rule", "rules"),
    "agents/free": ("Agent", "agents"),
    "agents/limited": ("Read-only agent with a shell", "agents"),
    "skills/skill": ("Skill", "skills"),
    "commands/command": ("Command", "commands"),
    "mcp/server": ("MCP server with a secret", "mcp"),
    "hooks": ("Hooks and guards", "hooks"),
}
"""By item: the row's title, and its key in `Harness.terms`."""


def compiled(harness: Harness) -> Compilation:
    sources = {"config.yaml": f"harnesses: [{harness.id}]\n", **SAMPLE}
    with TemporaryDirectory() as folder:
        edits = [Edit(f".reporeins/{path}", text) for path, text in sources.items()]
        return cli.load(Path(folder).resolve(), edits)


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in (head, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(head), *lines[1:]])


def parts() -> Iterator[str]:
    harnesses = list(Plugins.load().harnesses.values())
    results = {harness.id: compiled(harness) for harness in harnesses}
    fates = {(name, d.item): d for name, c in results.items() for d in c.deliveries[name]}
    rows = [
        [title, *(fates[h.id, item].fidelity for h in harnesses)]
        for item, (title, _) in ROWS.items()
    ]
    rows.append(["A guard can ask you", *("yes" if h.can_ask else "no" for h in harnesses)])
    rows.append(["Verified live on", *(", ".join(h.verified) or "**not run**" for h in harnesses)])
    yield table(["", *(f"[{h.title}](harnesses/{h.id}.md)" for h in harnesses)], rows)
    for harness in harnesses:
        yield f"## {harness.title}"
        details = []
        for item, (title, term) in ROWS.items():
            fate = fates[harness.id, item]
            details.append([title, harness.terms[term], fate.fidelity, fate.note])
        yield table(["Item", "Its form there", "Fidelity", "Note"], details)
        if steps := results[harness.id].outputs[harness.id].steps:
            yield "\n".join(f"- {step}" for step in steps)


def wanted() -> str:
    introduction = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    return f"{introduction}{MARK}\n" + "\n\n".join(parts()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(wanted(), encoding="utf-8", newline="\n")
