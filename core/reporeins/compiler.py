"""From a project to the changes that it calls for."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from reporeins import vendor
from reporeins.api import Block, Change, Delivery, File, Output
from reporeins.api.instructions import ROOT_FILE, holds, is_copy
from reporeins.api.items import Document, Item, ProjectHook, Rule, Seed, Source
from reporeins.api.project import Build, Project
from reporeins.installed import CORE
from reporeins.plugins import Plugins
from reporeins.runtime_commands import COMMANDS
from reporeins.schemas import schema

SCHEMA_PATH = ".reporeins/config.schema.json"
RULE_INDEX_PATH = ".reporeins/compiled/rules.md"
INDEX_LEAD = "Before you edit a file, read the rules for its path unless they are given to you:"
MAX_INLINE_INDEX = 5
HOUSEKEEPING = (
    File(".reporeins/.gitignore", "/local/\n__pycache__/\n.*.draft\n"),
    File(
        ".reporeins/.gitattributes",
        "/lock.json merge=union linguist-generated\n"
        "/bases/** linguist-generated\n"
        "/compiled/** linguist-generated\n"
        "/runtime/** linguist-generated\n",
    ),
)


class Compiled(NamedTuple):
    """Everything that plugins and core want written."""

    build: Build
    outputs: Mapping[str, Output]
    instructions: str
    changes: Mapping[str, Iterable[Change]]
    """By the plugin that wants them."""


def compile_project(project: Project, plugins: Plugins) -> Compiled:
    runtimes, setup = plugins.runtimes(project), plugins.setup(project)
    build = Build(project.tree, project.config, project.source, project.harnesses, runtimes, setup)
    outputs = plugins.compile(build)
    index = (
        _rule_index(build.source) if "index" in (o.scoped_rules for o in outputs.values()) else []
    )
    text = _instructions(build, index)
    commands = [command for command in (*COMMANDS, *plugins.commands) if command.vendored]
    own: list[Change] = [
        *HOUSEKEEPING,
        File(SCHEMA_PATH, json.dumps(schema("config", plugins.sections)) + "\n"),
        *(File(doc.path, doc.body, doc.id) for doc in build.source.of(Document)),
        *(File(seed.name, seed.body, seed.id, seed=True) for seed in build.source.of(Seed)),
        *(Block(path, text) for path in _instruction_files(build) if text),
        *vendor.runtime_changes(build, outputs, commands),
    ]
    if len(index) > MAX_INLINE_INDEX:
        own.append(File(RULE_INDEX_PATH, "\n".join(index) + "\n"))
    changes = {CORE: own} | {name: list(output.changes) for name, output in outputs.items()}
    for name, wiring in plugins.install(build).items():
        changes[name] = [*changes.get(name, ()), *wiring]
    return Compiled(build, outputs, text, changes)


def _instruction_files(build: Build) -> list[str]:
    others = {path for harness in build.harnesses for path in harness.instruction_files}
    return [ROOT_FILE, *(p for p in sorted(others - {ROOT_FILE}) if is_copy(build.tree, p))]


def _rule_index(source: Source) -> list[str]:
    return [
        f"- `{'`, `'.join(rule.globs)}`: .reporeins/compiled/rules/{rule.name}.md"
        for rule in source.scoped_rules
    ]


def _instructions(build: Build, index: list[str]) -> str:
    """Our block: always-on rules, the catalogs' before the project's, then what to read on need."""
    source = build.source
    rules = [rule for rule in source.of(Rule) if not rule.globs]
    # An earlier `uninstall` has left an imported rule in the user's text.
    rules = [rule for rule in rules if not (rule.imported and holds(build.tree, rule.body))]
    parts = [rule.body.rstrip() for rule in sorted(rules, key=lambda r: r.layer == "project")]
    if documents := [doc for doc in source.of(Document) if doc.listed]:
        lines = (f"- {doc.path}: {doc.description or doc.name}" for doc in documents)
        parts.append("\n".join(["Read when needed:", *lines]))
    if len(index) > MAX_INLINE_INDEX:
        parts.append(f"{INDEX_LEAD} {RULE_INDEX_PATH} lists them.")
    elif index:
        parts.append("\n".join([INDEX_LEAD, *index]))
    return "\n\n".join(parts)


def deliveries(source: Source, output: Output) -> list[Delivery]:
    """What the harness says of each item, and core's own word on those that it is silent on."""
    said = {delivery.item: delivery for delivery in output.deliveries}
    hooks = said.get("hooks")
    found = [said.pop(item.id) if item.id in said else _unsaid(item, hooks) for item in source]
    return [*found, *said.values()]


def _unsaid(item: Item, hooks: Delivery | None) -> Delivery:
    if isinstance(item, Document | Seed) or (isinstance(item, Rule) and not item.globs):
        return Delivery(item.id, "native")
    if isinstance(item, ProjectHook) and hooks:
        return hooks._replace(item=item.id)
    return Delivery(item.id, "lost", "the client has nothing for it")
