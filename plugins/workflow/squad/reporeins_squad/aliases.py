"""One name for a model, and how each client spells it."""

import re

from reporeins.api.families import family

ALIASES = {
    "opus": "claude-opus-5.5",
    "sonnet": "claude-sonnet-5.5",
    "haiku": "claude-haiku-5.5",
    "gpt": "gpt-6.1-sol",
    "gemini": "gemini-3.8-flash",
}
PROVIDERS = {"claude": "anthropic", "gpt": "openai", "gemini": "google"}
SPELLED = ("claude", "codex", "copilot", "opencode")
"""The harnesses whose ids follow from a model's name."""


def spelling(name: str, harness: str) -> str | None:
    """The harness's id for an alias or a maker's id; None where it has none that we know."""
    name = name.lower()
    model = ALIASES.get(name, name)
    line = family(model)
    if line not in PROVIDERS or not re.fullmatch(rf"{line}-[a-z0-9.-]*\d[a-z0-9.-]*", model):
        return None
    makers = model.replace(".", "-") if line == "claude" else model
    if harness == "claude" and line == "claude":
        return name if name in ALIASES else makers  # Claude Code keeps its own aliases current
    if harness == "codex" and line == "gpt":
        return model
    if harness == "copilot":
        dotted = re.sub(r"(?<=\d)-(?=\d\b)", ".", re.sub(r"-\d{8}$", "", model))
        return dotted if line == "claude" else model
    return f"{PROVIDERS[line]}/{makers}" if harness == "opencode" else None
