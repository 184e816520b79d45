"""What `doctor` checks for Claude Code."""

import re
from collections.abc import Iterator

from reporeins.api import Finding
from reporeins.api.checks import Check, canary, content, files, hooks
from reporeins.api.compilation import Compilation
from reporeins.api.items import Skill
from reporeins_runtime.errors import did_you_mean

from .content import ID, POINTER
from .wiring import LOCAL_SETTINGS, SETTINGS, wire

PROBE = canary.Probe(ID, wire, lambda e: (e["hooks"][0]["command"], e["hooks"][0]["powershell"]))
DROPPED = "Claude Code drops the whole file, our hooks included, without a word"
TYPES = {
    **dict.fromkeys(("model", "agent", "outputStyle", "apiKeyHelper"), str),
    **dict.fromkeys(("disableAllHooks", "includeCoAuthoredBy", "enableAllProjectMcpServers"), bool),
    **dict.fromkeys(("env", "permissions", "statusLine", "enabledPlugins", "sandbox"), dict),
    **dict.fromkeys(("permissions.allow", "permissions.deny", "permissions.ask"), list),
    "permissions.additionalDirectories": list,
    "cleanupPeriodDays": int,
}
STRICT_EVENTS = ("PreToolUse", "PermissionRequest")
"""At other events, the client skips a malformed hook and no more."""
MODES = ["default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions", "manual"]
MODELS = (
    *("inherit", "default", "best", "opus", "sonnet", "haiku", "fable", "opusplan"),
    *(f"claude-opus-{version}" for version in ("4-5", "4-6", "4-7", "4-8", "5", "5-5", "5-6")),
    *("claude-sonnet-4-5", "claude-sonnet-4-6", "claude-sonnet-5", "claude-haiku-4-5"),
    *("claude-fable-5", "claude-fable-5-1", "claude-fable-5-2"),
)
LISTING_CHARACTERS = 8000
"""What the list of skills may take: 1% of a window of 200,000 tokens."""


def wired(compilation: Compilation) -> Iterator[Finding]:
    return canary.fire(compilation, PROBE)


def settings(compilation: Compilation) -> Iterator[Finding]:
    tree = compilation.build.tree
    shared, local = (files.document(tree, path) for path in (SETTINGS, LOCAL_SETTINGS))
    for found in (shared, local):
        yield from files.loose_json(found, "claude.settings", DROPPED)
        yield from files.mistyped(found, TYPES, "claude.settings", DROPPED)
        yield from hooks.scripts(tree, found)
        yield from _permissions(found)
        yield from hooks.malformed(found, STRICT_EVENTS, "claude.settings", DROPPED)
    own = files.home_document(files.client_home("CLAUDE_CONFIG_DIR", ".claude") / "settings.json")
    yield from hooks.switched_off(ID, ("disableAllHooks",), True, local, shared, own)


def _permissions(found: files.Document) -> Iterator[Finding]:
    key = ("permissions", "defaultMode")
    if (mode := files.value(found, *key)) not in (None, *MODES):
        message, remedy = f"'{mode}' is no mode, so {DROPPED}", did_you_mean(str(mode), MODES)
        yield Finding("claude.settings", "critical", message, found.path, found.line(key), remedy)
    denied = [rule for _, rule in files.members(files.value(found, "permissions", "deny"))]
    for index, rule in enumerate(denied):
        if str(rule).startswith("Write(") and (right := f"Edit{rule[5:]}") not in denied:
            line = found.line(("permissions", "deny", index))
            message, remedy = f"the deny rule {rule} stops nothing", f"Write it as {right}."
            yield Finding("claude.permission", "warning", message, found.path, line, remedy)


def rules(compilation: Compilation) -> Iterator[Finding]:
    """The user's scoped rules that load in every session, or never."""
    for page in files.pages(compilation, ".claude/rules", ".md", ".mdc"):
        if page.path.endswith(".mdc"):
            message, remedy = "Claude Code reads only .md rules", "Rename it."
        elif "paths" in page.fields and page.text.lstrip().startswith("<!--"):
            message = "a comment above the frontmatter makes this rule load in every session"
            remedy = "Move the comment below it."
        elif page.fields.get("globs") and "paths" not in page.fields:
            message = "Claude Code ignores `globs`, so this rule loads in every session"
            remedy = "Call the field `paths`."
        elif "paths" in page.fields and re.search(r"(?m)^\s*- \*", page.text[: -len(page.body)]):
            message = "a pattern without quotes makes this rule load in every session"
            remedy = "Put each pattern in quotes."
        else:
            continue
        yield Finding("claude.rule", "warning", message, page.path, 1, remedy)


def listing(compilation: Compilation) -> Iterator[Finding]:
    """Past its budget the client cuts descriptions, and those skills stop being chosen."""
    skills = {skill.id for skill in compilation.build.source.of(Skill)}
    lines = [d.loaded for d in compilation.deliveries[ID] if d.item in skills and d.loaded]
    ours = len(lines)
    for folder, ending in ((".claude/skills", "/SKILL.md"), (".claude/commands", ".md")):
        for page in files.pages(compilation, folder, ending):
            if str(page.fields.get("disable-model-invocation")).lower() != "true":
                name = page.path.removesuffix(ending).rpartition("/")[2]
                lines.append(f"- {name}: {page.fields.get('description', '')}\n")
    if (size := sum(map(len, lines))) > LISTING_CHARACTERS:
        message = (
            f"claude lists {len(lines)} skills ({len(lines) - ours} from outside .reporeins/) in "
            f"{size:,} characters; past about {LISTING_CHARACTERS:,} it cuts their descriptions"
        )
        remedy = "Shorten descriptions, drop skills, or set `disable-model-invocation: true`."
        yield Finding("claude.listing", "warning", message, remedy=remedy)


def loaded(compilation: Compilation) -> Iterator[Finding]:
    yield from content.repeated_text(compilation, ID, "CLAUDE.md", POINTER, "CLAUDE.local.md")
    yield from content.undescribed(compilation, ID, ".claude/agents", "name", "description")
    yield from files.unparsable(compilation, ".mcp.json")


def models(compilation: Compilation) -> Iterator[Finding]:
    """A cloud provider's ids, which have a dot before the name, a colon or an @, are let pass."""
    routed = content.routed_models(compilation, ID)
    own = [
        (m.removesuffix("[1m]"), file, line)
        for m, file, line in routed
        if not re.search(r"[:@/]|\.cl", m)
    ]
    return content.unknown_models(ID, own, MODELS)


CHECKS: tuple[Check, ...] = (wired, settings, rules, listing, loaded, models)
