"""Reads every catalog that applies to a project: the plugins', and its copies of outside ones."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from reporeins.api import Catalog, Finding
from reporeins.api.config import CONFIG_PATH, Config, OutsideCatalog
from reporeins.api.items import KINDS
from reporeins.api.tree import Content, Tree
from reporeins.installed import CORE, distribution
from reporeins.plugins import Plugins, is_selected, selector
from reporeins.seal import read_lock
from reporeins.source.drafts import Draft, Folder, slug
from reporeins.source.layers import Layers
from reporeins.writer.ledger import LOCK_PATH, Pin
from reporeins_runtime.errors import Refusal

STARTER = Catalog("core", Path(__file__).parent.parent / "catalog")
LAYERS = ("common", "area", "stack")
COPIES = ".reporeins/catalogs"
SELECTED_BY = {"areas": "profiles", "stacks": "stacks"}
"""An outside catalog's folders of further catalogs, and the key of config that selects in each."""


class Copy(NamedTuple):
    """An outside catalog's files, by their paths in it, and where they are from."""

    pin: Pin
    files: Mapping[str, Content]


class Reading(NamedTuple):
    """One catalog as it is now."""

    pin: Pin
    drafts: Mapping[str, Draft]
    """By the keys of `pin.items`."""
    applied: tuple[str, ...]
    """The keys of those that config selects."""
    copy: Copy | None = None
    """Only an outside catalog has one."""


class Own(NamedTuple):
    """An item of the project's, and the catalog's item of the same id, if there is one."""

    draft: Draft
    under: Draft | None
    extends: bool
    """It adds to `under`, and does not replace it."""


def sections(paths: Iterable[str]) -> list[str]:
    """The parts of an outside catalog with these files, in order: its root, `stacks/go/`..."""
    starts = (path.split("/") for path in paths)
    deep = {f"{p[0]}/{p[1]}/" for p in starts if p[3:] and p[0] in SELECTED_BY and p[2] in KINDS}
    return ["", *sorted(deep)]


class Library:
    """The catalogs by their names in the lock, earliest layer first, and the project's items."""

    def __init__(
        self,
        tree: Tree,
        config: Config,
        plugins: Plugins,
        fetched: Mapping[str, Copy] | None = None,
    ) -> None:
        self.tree, self.config = tree, config
        self.notices: list[Finding] = []
        self.catalogs: dict[str, Reading] = {}
        self.own: list[Own] = []
        self._layers: list[Mapping[str, Draft]] = []
        chosen = [
            (plugin.name + f"/{catalog.name}" * (len(plugin.catalogs) > 1), plugin.name, catalog)
            for plugin in plugins.loaded
            for catalog in plugin.catalogs
            if is_selected([selector(catalog)], config)
        ]
        chosen.sort(key=lambda entry: (LAYERS.index(entry[2].layer), entry[2].name))
        for name, plugin, catalog in [(CORE, CORE, STARTER), *chosen]:
            drafts = Folder(Tree(catalog.path), "", catalog.name, self.notices).drafts()
            pin = Pin(*distribution(plugin), items=_digests(drafts))
            self.catalogs[name] = Reading(pin, drafts, tuple(drafts))
            self._layers.append(drafts)
        taken = {"project", "core", CORE, *(plugin.name for plugin in plugins.loaded)}
        taken.update(catalog.name for catalog in plugins.catalogs)
        for name, wanted in config.catalogs.items():
            if name in taken or name != slug(name) or not wanted.source:
                remedy = "Give it a `source`, and a name of its own in lower case with hyphens."
                raise Refusal(f"catalogs: '{name}' cannot be used", CONFIG_PATH, remedy=remedy)
            copy = (fetched or {}).get(name)
            self.catalogs[name] = self._read(name, copy) if copy else self._pinned(name, wanted)
            for draft in self.catalogs[name].drafts.values() if copy else ():
                draft.parse_head()  # a part that config selects only later must be readable too

    def fill(self, layers: Layers) -> None:
        for drafts in self._layers:
            layers.add(drafts)
        layers.add(Folder(self.tree, ".reporeins/", "project", self.notices).drafts())
        for item, versions in sorted(layers.versions.items()):
            if versions and (draft := versions[-1].drafts[0]).layer == "project":
                # An imported item shares only its name with the catalog's.
                akin = versions[1:] and not versions[-1].fields.get("imported")
                under = versions[-2].drafts[0] if akin else None
                base = versions[-1].fields.get("extends", "").rpartition("/")[2]
                self.own.append(Own(draft, under, item.endswith(f"/{slug(base)}")))

    def _pinned(self, name: str, wanted: OutsideCatalog) -> Reading:
        """From the committed copy: the files that the lock lists, as the lock pins them."""
        lock, start = read_lock(self.tree, LOCK_PATH)[0], f"{COPIES}/{name}/"
        pin = lock.catalogs.get(name)
        if not pin or (pin.source, pin.ref, pin.path) != (wanted.source, wanted.ref, wanted.path):
            cause = f"catalogs: '{name}' has not been fetched as it is set here"
            raise Refusal(cause, CONFIG_PATH, remedy="Run `reporeins update`.")
        listed = (record.path for record in lock.outputs if record.path.startswith(start))
        files = {path[len(start) :]: found for path in listed if (found := self.tree.load(path))}
        reading = self._read(name, Copy(pin, files))
        if changed := sorted(reading.pin.items.items() ^ pin.items.items()):
            remedy = "Restore it from git or run `reporeins update`. Edits belong in .reporeins/."
            raise Refusal(f"{changed[0][0]} is not what the lock pins", start, remedy=remedy)
        return reading

    def _read(self, name: str, copy: Copy) -> Reading:
        start = f"{COPIES}/{name}/"
        gone: dict[str, Content | None] = dict.fromkeys(self.tree.walk(start))
        files = gone | {start + path: content for path, content in copy.files.items()}
        tree = self.tree.edited({self.tree.locate(p) or p: content for p, content in files.items()})
        found: dict[str, Draft] = {}
        applied: list[str] = []
        for section in sections(copy.files):
            drafts = Folder(tree, start + section, name, self.notices).drafts()
            keyed = {section + item: draft for item, draft in drafts.items()}
            found |= keyed
            group, _, choice = section.rstrip("/").lower().partition("/")
            if not section or is_selected([f"{SELECTED_BY[group]}:{choice}"], self.config):
                self._layers.append(drafts)
                applied += keyed
        return Reading(copy.pin._replace(items=_digests(found)), found, tuple(applied), copy)


def _digests(drafts: Mapping[str, Draft]) -> dict[str, str]:
    return {key: draft.digest for key, draft in sorted(drafts.items())}
