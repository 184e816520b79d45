"""The source that the conformance suite compiles. Each item's text has a mark of its own."""

import json

VARIABLE, SECRET = "CONFORMANCE_TOKEN", "the-value-of-a-secret"
AWKWARD = json.dumps("Use: \"this\" --- # it's [not] {yaml} \\ ''' é")
ITEMS = (
    "rules/always",
    "rules/scoped",
    "agents/reader",
    "skills/procedure",
    "commands/prompt",
    "mcp/local",
    "mcp/remote",
)


def mark(item: str) -> str:
    return f"mark-{item.replace('/', '-')}-end"


def sample(harness: str) -> dict[str, str]:
    """Paths and contents, with overrides for this harness and for one that does not exist."""

    def page(item: str, *fields: str) -> str:
        overrides = {harness: {"description": mark("own")}} if item == "agents/reader" else {}
        overrides["another"] = {"description": mark("other")}
        head = [f"description: {AWKWARD}", f"overrides: {json.dumps(overrides)}", *fields]
        return "\n".join(["---", *head, "---", f'{mark(item)} {{{{ x }}}} """ \\n $ARGUMENTS\n'])

    reference = f"${{{VARIABLE}}}"
    local = {"command": "server", "args": [mark("mcp/local")], "env": {"TOKEN": reference}}
    remote = {
        "url": f"https://mcp.invalid/{mark('mcp/remote')}",
        "headers": {"Authorization": f"Bearer {reference}"},
    }
    files = {
        "rules/always.md": page("rules/always"),
        "rules/scoped.md": page("rules/scoped", 'globs: ["src/**/*.py"]'),
        "agents/reader.md": page("agents/reader", "tools: [read, search]"),
        "skills/procedure/SKILL.md": page("skills/procedure"),
        "skills/procedure/notes/more.txt": "A resource.\n",
        "commands/prompt.md": page("commands/prompt"),
        "mcp/local.yaml": json.dumps(local),
        "mcp/remote.yaml": json.dumps(remote),
    }
    return {"src/app.py": "", **{f".reporeins/{path}": text for path, text in files.items()}}
