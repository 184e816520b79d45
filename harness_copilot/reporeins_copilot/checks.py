"""What `doctor` checks for Copilot."""

import json
import re
from collections.abc import Iterator

from reporeins.api import Edit, Finding
from reporeins.api.checks import Check, canary, content, files, hooks, step
from reporeins.api.compilation import Compilation
from reporeins_runtime.markdown import prose

from . import cloud_check
from .content import COMMON_MCP, ID, OWN_MCP, TRUST
from .wiring import wire

INSTRUCTIONS = ("CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md")
SETTINGS = ".github/copilot/settings.json"
LAYERS = (
    ".github/copilot/settings.local.json",
    SETTINGS,
    ".claude/settings.local.json",
    ".claude/settings.json",
)
MODELS = (
    *("auto", "inherit", "claude-sonnet-5.5", "claude-sonnet-5", "claude-sonnet-4.6"),
    *("claude-opus-5.5", "claude-opus-5", "claude-opus-4.8", "claude-opus-4.8-fast"),
    *("claude-fable-5.1", "claude-fable-5", "claude-haiku-5.5", "claude-haiku-4.5"),
    *("gpt-6.1-sol", "gpt-6-sol", "gpt-6-luna", "gpt-6-astra", "gpt-5.6-sol", "gpt-5.6-terra"),
    *("gpt-5.6-luna", "gpt-5.5", "gpt-5.4", "gpt-5.4-mini", "gpt-5.3-codex", "gpt-5-mini"),
    *("gemini-4-argon", "gemini-3.8-flash", "gemini-3.7-flash", "grok-4.7", "grok-4.6", "grok-4.5"),
    *("mai-code-1.1-flash", "kimi-k3"),
)


def _lines(text: str) -> tuple[str, str]:
    handler = json.loads(text)["hooks"]["PreToolUse"][0]
    return handler["bash"], handler["powershell"]


def wired(compilation: Compilation) -> Iterator[Finding]:
    return canary.fire(compilation, canary.Probe(ID, wire, _lines))


def trust(compilation: Compilation) -> Iterator[Finding]:
    home = files.client_home("COPILOT_HOME", ".copilot")
    trusted = files.members(
        files.value(files.home_document(home / "config.json"), "trustedFolders")
    )
    root = compilation.build.root.resolve()
    if not any(root.is_relative_to(str(folder)) for _, folder in trusted):
        yield step(ID, TRUST)


def switches(compilation: Compilation) -> Iterator[Finding]:
    layers = (files.document(compilation.build.tree, path) for path in LAYERS)
    yield from hooks.switched_off(ID, ("disableAllHooks",), True, *layers)


def settings(compilation: Compilation) -> Iterator[Finding]:
    tree = compilation.build.tree
    if tree.load(COMMON_MCP) and tree.load(OWN_MCP):
        message = f"Copilot CLI ignores this file, because {COMMON_MCP} exists"
        remedy = f"Move its servers to {COMMON_MCP}."
        yield Finding("copilot.mcp", "warning", message, OWN_MCP, 0, remedy)
    theirs = [SETTINGS, *files.users(compilation, ".github/hooks", ".json")]
    yield from files.unparsable(compilation, COMMON_MCP, OWN_MCP, ".vscode/mcp.json", *theirs)
    for path in theirs:
        yield from hooks.scripts(tree, files.document(tree, path))


def matchers(compilation: Compilation) -> Iterator[Finding]:
    """Copilot runs Claude Code's hooks too. To both, `*` means what an empty matcher does."""
    found = files.document(compilation.build.tree, ".claude/settings.json")
    keys = [(*key, "matcher") for key, _ in hooks.entries(found)]
    if empty := [key for key in keys if files.value(found, *key) == ""]:
        line = found.line(empty[0])
        for key in empty:
            found.put(key, "*")
        message = "an empty matcher makes Copilot drop every hook of yours in this file"
        fix = [Edit(found.path, found.content)]
        yield Finding("copilot.matcher", "warning", message, found.path, line, 'Write "*".', fix)


def duplicates(compilation: Compilation) -> Iterator[Finding]:
    tree = compilation.build.tree
    yield from content.repeated_text(compilation, ID, *INSTRUCTIONS)
    yield from content.skill_copies(compilation, ID, lists_all=False)
    for number, line in prose(files.text(tree, "CLAUDE.md")):
        if re.search(r"(?<!\S)@(\./)?AGENTS\.md\b", line):
            message = "imports AGENTS.md, which copilot reads anyway, so it gets all of it twice"
            remedy = "Delete the line and compile: .claude/CLAUDE.md then imports it for Claude."
            yield Finding("duplicate.import", "warning", message, "CLAUDE.md", number, remedy)
    own = files.pages(compilation, ".github/instructions", ".instructions.md")
    bodies = {page.body.strip(): page.path for page in own}
    for page in files.pages(compilation, ".claude/rules", ".md"):
        if twin := page.body.strip() and bodies.get(page.body.strip()):
            message = f"copilot gets this rule twice, because {twin} has the same text"
            remedy = "Keep one, in .reporeins/rules/, and delete both copies."
            yield Finding("duplicate.rule", "warning", message, page.path, 0, remedy)


def loaded(compilation: Compilation) -> Iterator[Finding]:
    yield from cloud_check.findings(compilation.build.tree)
    yield from content.undescribed(compilation, ID, ".github/agents", "description")
    yield from content.unknown_models(ID, content.routed_models(compilation, ID), MODELS)


CHECKS: tuple[Check, ...] = (wired, trust, switches, settings, matchers, duplicates, loaded)
