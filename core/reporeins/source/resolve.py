"""Makes the finished items of a project."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from reporeins.api import Finding
from reporeins.api.config import Config
from reporeins.api.items import TOOLS, Agent, Item, McpServer, Rule, Skill, SlashCommand, Source
from reporeins.api.tree import Tree
from reporeins.plugins import Plugins
from reporeins.reading.models import written_fields
from reporeins.source.catalogs import Library
from reporeins.source.drafts import Draft
from reporeins.source.layers import Composed, Layers
from reporeins_runtime.errors import Refusal


def resolve(
    tree: Tree, config: Config, plugins: Plugins, library: Library | None = None
) -> tuple[Source, list[Finding]]:
    """The source, and notices of what in it is left out."""
    library = library or Library(tree, config, plugins)
    layers = no_layers(config, plugins, library.notices)
    library.fill(layers)
    return finish(layers), library.notices


def no_layers(config: Config, plugins: Plugins, notices: list[Finding]) -> Layers:
    keys = [field.name for field in written_fields(Config)] + [s.key for s in plugins.sections]
    names = {
        "project": {"name": config.name, "domain": config.domain},
        "config": config,
        "commands": config.commands,
    }
    return Layers(config, keys, names, notices)


def finish(layers: Layers, only: str = "") -> Source:
    """The chosen items, or those of the layer `only`, with their bodies rendered."""
    chosen = layers.chosen()
    outline = Source(tuple(map(_item, chosen)))
    names = {
        **layers.names,
        "agents": outline.of(Agent),
        "skills": outline.of(Skill),
        "items": [item.id for item in outline],
    }
    items = [
        _finished(item, _body(composed.drafts, names), outline)
        for item, composed in zip(outline, chosen, strict=True)
        if only in ("", item.layer)
    ]
    return Source(tuple(i for i in items if i.body or not isinstance(i, Rule)))


def _item(composed: Composed) -> Item:
    last = composed.drafts[-1]
    fields = {**composed.fields, "name": last.name, "layer": last.layer, "file": last.file}
    if last.model is Skill:
        files = {r.path: r for draft in composed.drafts for r in draft.resources}
        fields["resources"] = tuple(files[path] for path in sorted(files))
    return last.model(**fields)


def _body(drafts: Sequence[Draft], names: Mapping[str, Any]) -> str:
    texts = []
    for draft in drafts:
        text = draft.body
        if draft.template:
            from reporeins.source.templates import render

            text = render(text, names, draft.file, draft.body_line)
        if draft.model.kind in ("seeds", "hooks"):
            return text
        texts.append(text.lstrip("\n").rstrip())
    joined = "\n\n".join(filter(None, texts))
    return joined and joined + "\n"


def _finished(item: Item, body: str, source: Source) -> Item:
    if isinstance(item, McpServer) and bool(item.command) == bool(item.url):
        remedy = "Give `command` for a local server, or `url` for a remote one."
        raise Refusal("needs exactly one of command and url", item.file, 1, remedy)
    if isinstance(item, Agent | Skill | SlashCommand):
        if not body:
            raise Refusal("has no text", item.file, 1, "Write it below the frontmatter.")
        if not item.description:
            item = evolve(item, description=body.partition("\n")[0].lstrip("# ")[:200])
    if isinstance(item, Agent):
        never = "".join(f"- {line}\n" for line in item.never)
        return evolve(_limited(item, source), body=body + (never and f"\nNever:\n{never}"))
    return evolve(item, body=body)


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
