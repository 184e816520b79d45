"""What `doctor` checks for Cursor, by the rules of its parsers. Cursor itself is not run."""

import re
from collections.abc import Iterator

from reporeins.api import Finding
from reporeins.api.checks import Check, canary, content, files, hooks, step
from reporeins.api.compilation import Compilation
from reporeins_runtime.errors import did_you_mean

from . import wiring
from .content import ID

HOOKS, SERVERS, IGNORE = ".cursor/hooks.json", ".cursor/mcp.json", ".cursorignore"
PROBE = canary.Probe(
    ID,
    wiring.wire,
    lambda entry: (entry["command"], None),
    {"hook_event_name": "beforeShellExecution", "command": canary.COMMAND},
)
EVENTS = [
    *wiring.EVENTS,
    *("postToolUseFailure", "beforeMCPExecution", "afterShellExecution", "afterMCPExecution"),
    *("beforeReadFile", "afterFileEdit", "subagentStart", "subagentStop", "sessionEnd"),
    *("afterAgentResponse", "afterAgentThought", "beforeTabFileRead", "afterTabFileEdit"),
    "workspaceOpen",
]
MAX_BYTES = 100 * 1024


def wired(compilation: Compilation) -> Iterator[Finding]:
    """Cursor keeps trust where it cannot be read, so the steps are always shown."""
    yield from canary.fire(compilation, PROBE)
    yield from (step(ID, text) for text in compilation.outputs[ID].steps)


def hook_file(compilation: Compilation) -> Iterator[Finding]:
    tree = compilation.build.tree
    found = files.document(tree, HOOKS)
    for cause, line, remedy in _rejections(found, linked=tree.locate(HOOKS) != HOOKS):
        message = f"{cause}, so Cursor rejects the whole file, our hooks included"
        yield Finding("cursor.hooks", "critical", message, HOOKS, line, remedy)
    yield from hooks.scripts(tree, found)


def _rejections(found: files.Document, linked: bool) -> Iterator[tuple[str, int, str]]:
    if linked:
        yield "its path has a link in it", 0, "Replace the link with the file or folder itself."
    if found.content and type(files.value(found, "version")) is not int:
        yield "it has no version number", 1, 'Set "version": 1.'
    for event, _ in files.members(files.value(found, "hooks")):
        if event not in EVENTS:
            line = found.line(("hooks", event))
            yield f"'{event}' is not an event", line, did_you_mean(str(event), EVENTS)
    for key, entry in hooks.entries(found):
        if hooks.is_bad_matcher(files.value(found, *key, "matcher")):
            yield "a matcher is not a regular expression", found.line(key), "Correct it."
        if any("//" in text for _, text in files.members(entry) if isinstance(text, str)):
            yield "a string has // in it", found.line(key), "Move the command into a script."


def servers(compilation: Compilation) -> Iterator[Finding]:
    found = files.document(compilation.build.tree, SERVERS)
    for name, _ in files.members(files.value(found, "mcpServers")):
        key = ("mcpServers", name, "type")
        if (kind := files.value(found, *key)) not in (None, "stdio", "http", "sse"):
            message = f"the type '{kind}' can make Cursor load no server from this file"
            remedy = "Use stdio, http or sse."
            yield Finding("cursor.mcp", "warning", message, SERVERS, found.line(key), remedy)


def rules(compilation: Compilation) -> Iterator[Finding]:
    for page in files.pages(compilation, ".cursor/rules", ".mdc", ".md"):
        if not page.path.lower().endswith("/readme.md") and (fault := _rule_fault(page)):
            yield Finding("cursor.rule", "warning", fault[0], page.path, 1, fault[1])


def _rule_fault(page: files.Page) -> tuple[str, str] | None:
    """Cursor reads this frontmatter line by line, not as YAML."""
    head = page.text.partition("\n---")[0]
    if page.path.endswith(".md"):
        return "Cursor reads only .mdc rules", "Rename it, and give it frontmatter."
    if not page.text.lstrip().startswith("---"):
        return "Cursor drops a rule that does not start with frontmatter", "Put it first."
    if re.search(r"""(?m)^alwaysApply: *(True|TRUE|["']true)""", head):
        return "Cursor takes this `alwaysApply` for false", "Write `true`, without quotes."
    if re.search(r"(?m)^alwaysApply: *true", head):
        return None
    if re.search(r"""(?m)^globs: *(\[ *["'*]|\n- |"[^"\n]*", *")""", head):
        return "Cursor misreads `globs` in this form", "Write `globs: a/**,b/**`."
    return None


def instructions(compilation: Compilation) -> Iterator[Finding]:
    tree = compilation.build.tree
    hidden = ("ls-files", "--cached", "--others", "--ignored", f"--exclude-from={IGNORE}")
    if tree.load(IGNORE) and tree.git(*hidden, "--", "AGENTS.md"):
        message = "has a pattern that matches AGENTS.md, so cursor misses the rules"
        yield Finding("cursor.hidden", "critical", message, IGNORE, 0, "Add `!/AGENTS.md` last.")
    for path in (*files.named(tree, "AGENTS.md"), *files.named(tree, "CLAUDE.md")):
        if len(data := tree.read(path) or b"") > MAX_BYTES:
            line = data.count(b"\n", 0, MAX_BYTES) + 1
            message = f"cursor cuts this file here, at {MAX_BYTES:,} of {len(data):,} bytes"
            remedy = "Move parts of it into scoped rules or skills."
            yield Finding(
                "cursor.size", "warning" if "/" in path else "critical", message, path, line, remedy
            )
    yield from content.repeated_text(
        compilation, ID, "CLAUDE.md", "CLAUDE.local.md", ".cursorrules"
    )
    yield from content.skill_copies(compilation, ID, lists_all=False)


CHECKS: tuple[Check, ...] = (wired, hook_file, servers, rules, instructions)
