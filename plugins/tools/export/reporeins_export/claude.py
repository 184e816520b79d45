"""A Claude Code plugin, made of what the Claude harness compiles.

A plugin has no rules or documents, so those become skills, or the reply of a hook.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from reporeins.api import Delivery, Entry, File, Refusal, render
from reporeins.api.checks.prose import DOCUMENT
from reporeins.api.compilation import Compilation
from reporeins.api.items import Agent, Document, Item, Rule, SlashCommand

from .selection import NEEDS_PROJECT, Selection

HARNESS = "claude"
FOLDERS = (".claude/agents/", ".claude/commands/", ".claude/skills/")
BANNER = "Exported by reporeins. Edit the source, then export again."
CONTEXT_EVENTS = ("SessionStart", "SubagentStart")
LONGEST_CONTEXT = 9_500
"""The client cuts each hook's reply at 10,000 characters."""


class Packed(NamedTuple):
    """The plugin's files, less its manifests, and how each item fares."""

    files: Sequence[File]
    deliveries: Sequence[Delivery]


def pack(compilation: Compilation, chosen: Selection, plugin: str) -> Packed:
    output = compilation.outputs[HARNESS]
    items = {item.id: item for item in chosen.items}
    lost = {d.item: d.note for d in output.deliveries if d.fidelity == "lost" and d.item in items}
    items = {name: item for name, item in items.items() if name not in lost}

    def reword(text: str) -> str:
        text = text.replace(render.BANNER, BANNER, 1)
        return DOCUMENT.sub(lambda found: documents.get(found[0], found[0]), text)

    documents = {
        item.path: f"skill {plugin}:{_skill_name(item)}"
        for item in items.values()
        if isinstance(item, Document)
    }
    files, servers = [], {}
    for change in output.changes:
        if isinstance(change, File) and change.item in items and change.path.startswith(FOLDERS):
            path = change.path.removeprefix(".claude/")
            files.append(File(path, change.content, change.item, change.executable))
        elif isinstance(change, Entry) and change.item in items:
            servers[change.key[-1]] = change.value
    files += _as_skills(items)
    files = [f._replace(content=reword(f.content)) if type(f.content) is str else f for f in files]
    files += [json_file(".mcp.json", {"mcpServers": servers})] if servers else []
    rules = sorted(filter(_always_on, items.values()), key=lambda rule: rule.layer == "project")
    files += _context_hooks(_chunks(reword(rule.body) for rule in rules))
    fates = [_fate(item, reword(item.body)) for item in items.values()]
    fates += (Delivery(name, "lost", why) for name, why in (chosen.lost | lost).items())
    return Packed(files, fates)


def _always_on(item: Item) -> bool:
    return isinstance(item, Rule) and not item.globs


def json_file(path: str, value: object) -> File:
    return File(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")


def _skill_name(item: Item) -> str:
    return f"{item.kind.removesuffix('s')}-{item.name}"


def _as_skills(items: dict[str, Item]) -> Iterator[File]:
    """The client ignores `paths` in a plugin's skill, so the description has the globs."""
    for item in items.values():
        if isinstance(item, Document | Rule) and not _always_on(item):
            name, globs = _skill_name(item), item.globs if isinstance(item, Rule) else ()
            if rival := items.get(f"skills/{name}") or items.get(f"{SlashCommand.kind}/{name}"):
                cause = f"would have the same name in the plugin as {item.id}"
                raise Refusal(cause, rival.file, remedy="Rename one of them.")
            lead = f"Load this before you edit {', '.join(globs)}: " if globs else ""
            fields = {
                "name": name,
                "description": lead + render.summary(item),
                "user-invocable": False,
            }
            yield File(f"skills/{name}/SKILL.md", render.markdown(fields, item.body), item.id)


def _chunks(texts: Iterable[str]) -> list[str]:
    """As few as will do. Hooks answer in any order, so a rule is split only if it must be."""
    chunks = [""]
    for text in texts:
        parts = [text] if _length(text) < LONGEST_CONTEXT else text.splitlines(keepends=True)
        step = LONGEST_CONTEXT // 2
        for part in (*parts, "\n"):
            whole = _length(part) < LONGEST_CONTEXT
            for piece in (
                [part] if whole else (part[n : n + step] for n in range(0, len(part), step))
            ):
                if _length(chunks[-1] + piece) > LONGEST_CONTEXT:
                    chunks.append("")
                chunks[-1] += piece
    return [chunk.strip("\n") for chunk in chunks if chunk.strip()]


def _length(text: str) -> int:
    """As JavaScript counts."""
    return len(text.encode("utf-16-le")) // 2


def _context_hooks(chunks: Sequence[str]) -> Iterator[File]:
    """Each hook only prints a file. A resumed session has the text already."""
    hooks = {}
    for event in CONTEXT_EVENTS if chunks else ():
        handlers = []
        for number, chunk in enumerate(chunks, 1):
            path = f"hooks/{event}-{number}.json"
            reply = {"hookEventName": event, "additionalContext": chunk}
            yield json_file(path, {"hookSpecificOutput": reply})
            handlers.append({"type": "command", "command": f'cat "${{CLAUDE_PLUGIN_ROOT}}/{path}"'})
        matcher = {"matcher": "startup|clear|compact"} if event == "SessionStart" else {}
        hooks[event] = [{**matcher, "hooks": handlers}]
    if hooks:
        yield json_file("hooks/hooks.json", {"hooks": hooks})


def _fate(item: Item, text: str) -> Delivery:
    if NEEDS_PROJECT.search(text):
        return Delivery(item.id, "advisory", "it names reporeins' files, which a user may not have")
    if _always_on(item):
        return Delivery(item.id, "emulated", "a hook adds it to each session and subagent")
    if isinstance(item, Rule):
        return Delivery(item.id, "advisory", "a skill whose description names its files")
    if isinstance(item, Document):
        return Delivery(item.id, "emulated", "a skill")
    if isinstance(item, Agent) and ((item.read_only and item.can("shell")) or item.delegates):
        return Delivery(item.id, "advisory", "no guard limits its shell writes or its delegates")
    return Delivery(item.id, "native")
