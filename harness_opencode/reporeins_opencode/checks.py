"""What `doctor` checks for OpenCode."""

import re
from collections.abc import Iterator

from reporeins.api import Finding, wiring
from reporeins.api.checks import Check, canary, content, files
from reporeins.api.compilation import Compilation

from .content import ID
from .wiring import wire

ARGUMENTS = f"-I -S {wiring.marker(ID, wiring.GUARDED)}"
PROBE = canary.Probe(
    ID,
    wire,
    # The plugin file is no command: this is the process that it starts.
    lambda _: (f"python3 {ARGUMENTS}", f"py {ARGUMENTS}"),
    {"tool": "shell", "input": {"command": canary.COMMAND}},
)
COLOUR = re.compile(r"#[0-9A-Fa-f]{6}|primary|secondary|accent|success|warning|error|info")


def wired(compilation: Compilation) -> Iterator[Finding]:
    return canary.fire(compilation, PROBE)


def agents(compilation: Compilation) -> Iterator[Finding]:
    """Fields in Claude Code's form, in the user's own agents."""
    for folder in (".opencode/agents", ".opencode/agent"):
        for page in files.pages(compilation, folder, ".md"):
            tools, colour = page.fields.get("tools"), page.fields.get("color")
            faults = {
                "tools": tools
                and not isinstance(tools, dict)
                and "Write it as `name: true` lines.",
                "color": colour and not COLOUR.fullmatch(str(colour)) and 'Write it as "#RRGGBB".',
            }
            for field, remedy in faults.items():
                if remedy:
                    message = f"`{field}` in this form stops OpenCode 1 from starting"
                    line = page.line(field)
                    yield Finding("opencode.agent", "critical", message, page.path, line, remedy)
            if model := page.fields.get("model"):
                yield from _model(str(model), page.path, page.line("model"))


def models(compilation: Compilation) -> Iterator[Finding]:
    for routed in content.routed_models(compilation, ID):
        yield from _model(*routed)


def _model(model: str, path: str, line: int) -> Iterator[Finding]:
    """Which models exist depends on the user's providers, so only the form is known."""
    if "/" not in model:
        message = f"opencode: '{model}' names no provider, so it cannot be used"
        remedy = f"Did you mean 'PROVIDER/{model}'? `opencode models` lists the ids."
        yield Finding("model.unknown", "warning", message, path, line, remedy)


def loaded(compilation: Compilation) -> Iterator[Finding]:
    yield from files.unparsable(compilation, "opencode.json", "opencode.jsonc")
    yield from content.skill_copies(compilation, ID, lists_all=False)
    yield from content.undescribed(compilation, ID, ".opencode/skills", "description")


CHECKS: tuple[Check, ...] = (wired, agents, models, loaded)
