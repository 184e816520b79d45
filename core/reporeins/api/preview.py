"""Resolves a catalog without a project."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from reporeins.api import Catalog, Finding, Refusal
from reporeins.api.config import Config
from reporeins.api.items import KINDS, Item, ProjectHook
from reporeins.api.tree import Tree
from reporeins.plugins import EVERY_PROFILE, Plugins
from reporeins.reading.config import choices
from reporeins.source.catalogs import LAYERS, SELECTED_BY, STARTER, sections
from reporeins.source.drafts import Draft, Folder
from reporeins.source.layers import Composed, Layers
from reporeins.source.resolve import finish, no_layers
from reporeins.vendor import parse_hook

OWN = "(previewed)"
MOST_FAULTS = 20


class Listed(NamedTuple):
    """One item of a catalog."""

    key: str
    """Its id, after the part that it is in, such as `stacks/go/`. The lock lists it so."""
    digest: str
    """As the lock pins it."""
    item: Item
    fields: Mapping[str, Any]
    """Its own frontmatter. `item` has lost the skills and delegates that do not exist."""


class Preview(NamedTuple):
    """A catalog on top of the installed ones. Paths are relative to its folder."""

    listed: list[Listed]
    """Whatever their `when`, with the optional and the abstract ones."""
    known: set[str]
    """The ids of every catalog's items."""
    findings: list[Finding]
    """Why a file does not compile, or is left out."""


class _Commands(dict[str, str]):
    """A line for any role."""

    def __missing__(self, role: str) -> str:
        return f"make {role}"


class _Whole(Layers):
    """Chooses every item, whether config would or not."""

    def _holds(self, path: str, wanted: Any, draft: Draft) -> bool:
        super()._holds(path, wanted, draft)
        return True

    def chosen(self) -> list[Composed]:
        return [self._compose(i, len(found) - 1, ()) for i, found in sorted(self.versions.items())]


def catalog_files(tree: Tree) -> list[str]:
    """The files of the catalog at a tree's root, with those of its `stacks/` and `areas/`."""
    parts = sections(path for group in SELECTED_BY for path in tree.walk(group))
    return [path for part in parts for kind in KINDS for path in tree.walk(part + kind)]


def preview_catalog(folder: Path) -> Preview:
    """Resolve it for a project that sets everything, and for one that sets nothing.

    A file that is refused is set aside, so that the faults of the others show too.
    """
    tree, plugins, faults = Tree(folder.resolve()), Plugins.load(), []
    found = Preview([], set(), [])
    for _ in range(MOST_FAULTS):
        try:
            found = _preview(tree, plugins)
            break
        except Refusal as refusal:
            file = _relative(tree, refusal.file)
            place = file, refusal.line, refusal.remedy
            faults.append(Finding("source.refused", "critical", refusal.cause, *place))
            if (real := tree.locate(file)) is None or not (tree.root / real).is_file():
                break
            tree = tree.edited({real: None})
    return found._replace(findings=[*faults, *found.findings])


def _relative(tree: Tree, file: str) -> str:
    return file.removeprefix(f"{tree.root.as_posix()}/")


def _preview(tree: Tree, plugins: Plugins) -> Preview:
    found, notices = Preview([], set(), []), list[Finding]()
    everything = no_layers(_everything(plugins), plugins, notices)
    for section in sections(catalog_files(tree)):
        whole = _Whole(everything.config, everything.keys, everything.names, notices)
        bare = no_layers(Config(), plugins, notices)
        for drafts in _stacked(tree, plugins, section, notices):
            whole.add(drafts)
            bare.add(drafts)
        finish(bare, OWN)
        found.known.update(whole.versions)
        for item in finish(whole, OWN):
            fields, (draft,) = whole.versions[item.id][-1]
            if isinstance(item, ProjectHook):
                parse_hook(item)
            own = evolve(item, file=_relative(tree, item.file))
            found.listed.append(Listed(section + item.id, draft.digest, own, fields))
    near = (notice._replace(file=_relative(tree, notice.file)) for notice in notices)
    found.findings.extend(dict.fromkeys(n for n in near if not Path(n.file).is_absolute()))
    return found


def _stacked(
    tree: Tree, plugins: Plugins, section: str, notices: list[Finding]
) -> list[Mapping[str, Draft]]:
    """Every layer, earliest first. An installed catalog keeps its place; any other comes last."""
    own: list[Mapping[str, Draft]] = [Folder(tree, "", "root", []).drafts()] if section else []
    own.append(Folder(tree, section, OWN, notices).drafts())
    layers: list[Mapping[str, Draft]] = []
    for catalog in [STARTER, *sorted(plugins.catalogs, key=lambda c: LAYERS.index(c.layer))]:
        if catalog.path.resolve() == tree.root:
            layers, own = layers + own, []
        else:
            layers.append(_drafts(catalog))
    return layers + own


def _everything(plugins: Plugins) -> Config:
    known = choices(plugins)
    return Config(
        name="project",
        domain="domain",
        harnesses=tuple(known["harnesses"]),
        stacks=tuple(known["stacks"]),
        profiles=(EVERY_PROFILE,),
        commands=_Commands(build="make", test="make test"),
    )


@cache
def _drafts(catalog: Catalog) -> Mapping[str, Draft]:
    return Folder(Tree(catalog.path), "", catalog.name, []).drafts()
