"""Makes the finished items of a project."""

import json
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from typing import Any

from attrs import astuple, evolve

from reporeins.api import Finding
from reporeins.api.config import Config
from reporeins.api.items import TOOLS, Agent, Item, McpServer, Rule, Skill, SlashCommand, Source
from reporeins.api.tree import Tree
from reporeins.digests import digest
from reporeins.memo import Memo
from reporeins.plugins import Plugins
from reporeins.reading.models import written_fields
from reporeins.source.catalogs import Library
from reporeins.source.drafts import Draft
from reporeins.source.layers import Composed, Layers
from reporeins_runtime.errors import Refusal


def resolve(
    tree: Tree,
    config: Config,
    plugins: Plugins,
    library: Library | None = None,
    memo: Memo | None = None,
) -> tuple[Source, list[Finding]]:
    """The source, and notices of what in it is left out."""
    library = library or Library(tree, config, plugins)
    layers = no_layers(config, plugins, library.notices, memo)
    library.fill(layers)
    return finish(layers), library.notices


def no_layers(
    config: Config, plugins: Plugins, notices: list[Finding], memo: Memo | None = None
) -> Layers:
    """The names must follow from config and installed code alone: a memo is bound to those."""
    keys = [field.name for field in written_fields(Config)] + [s.key for s in plugins.sections]
    names = {
        "project": {"name": config.name, "domain": config.domain},
        "config": config,
        "commands": config.commands,
    }
    return Layers(config, keys, names, notices, memo)


def finish(layers: Layers, only: str = "") -> Source:
    """The chosen items, or those of the layer `only`, with their bodies rendered."""
    chosen = layers.chosen()
    outline = Source(tuple(_item(c, "") for c in chosen if c.drafts[-1].model in (Agent, Skill)))
    bodies = _Bodies(layers, outline, [composed.drafts[-1].id for composed in chosen])
    items = [
        _finished(_item(composed, bodies.joined(composed.drafts)), outline)
        for composed in chosen
        if only in ("", composed.drafts[-1].layer)
    ]
    return Source(tuple(i for i in items if i.body or not isinstance(i, Rule)))


def _item(composed: Composed, body: str) -> Item:
    last = composed.drafts[-1]
    fields = {**composed.fields, "name": last.name, "layer": last.layer, "file": last.file}
    if last.model is Skill:
        files = {r.path: r for draft in composed.drafts for r in draft.resources}
        fields["resources"] = tuple(files[path] for path in sorted(files))
    return last.model(**fields, body=body)


class _Bodies:
    """Items' texts. A template sees the other items, so a change in those renders it again."""

    def __init__(self, layers: Layers, outline: Source, ids: list[str]) -> None:
        others = {"agents": outline.of(Agent), "skills": outline.of(Skill), "items": ids}
        self.names, self.memo = {**layers.names, **others}, layers.memo
        self.others = digest(json.dumps(others, default=_state).encode())

    def joined(self, drafts: Sequence[Draft]) -> str:
        texts = []
        for draft in drafts:
            text = draft.body
            if draft.template:
                text = self.memo.recall(("body", text, self.others), partial(self._render, draft))
            if draft.model.kind in ("seeds", "hooks"):
                return text
            texts.append(text.lstrip("\n").rstrip())
        joined = "\n\n".join(filter(None, texts))
        return joined and joined + "\n"

    def _render(self, draft: Draft) -> str:
        from reporeins.source.templates import render

        return render(draft.body, self.names, draft.file, draft.body_line)


def _state(value: Any) -> object:
    """All that a template can see of an item, with a hash for each resource's content."""
    if isinstance(value, bytes):
        return sha256(value).hexdigest()
    return astuple(value, recurse=False)


def _finished(item: Item, source: Source) -> Item:
    if isinstance(item, McpServer) and bool(item.command) == bool(item.url):
        remedy = "Give `command` for a local server, or `url` for a remote one."
        raise Refusal("needs exactly one of command and url", item.file, 1, remedy)
    if isinstance(item, Agent | Skill | SlashCommand):
        if not item.body:
            raise Refusal("has no text", item.file, 1, "Write it below the frontmatter.")
        if not item.description:
            item = evolve(item, description=item.body.partition("\n")[0].lstrip("# ")[:200])
    if isinstance(item, Agent):
        never = "".join(f"- {line}\n" for line in item.never)
        return evolve(_limited(item, source), body=item.body + (never and f"\nNever:\n{never}"))
    return item


def _limited(agent: Agent, source: Source) -> Agent:
    """With only the skills and delegates that exist, and no way round being read-only."""
    skills = {skill.name for skill in source.of(Skill)}
    agent = evolve(
        agent,
        skills=tuple(name for name in agent.skills if name in skills or agent.layer == "project"),
    )
    confined = agent.read_only and not agent.coordinator
    if not agent.can("delegate"):
        return evolve(agent, delegates=())
    if agent.delegates is None and not confined:
        return agent
    delegates = tuple(
        other.name
        for other in source.of(Agent)
        if other.name != agent.name
        and (agent.delegates is None or other.name in agent.delegates)
        and not (confined and (other.coordinator or not other.read_only))
        and not (confined and other.can("shell") and not agent.can("shell"))
    )
    tools = agent.tools if delegates else tuple(t for t in agent.tools or TOOLS if t != "delegate")
    return evolve(agent, delegates=delegates, tools=tools)
