"""Reads `.reporeins/config.yaml`, together with the plugins that it leaves on."""

from typing import Any

from attrs import evolve

from reporeins.api.config import CONFIG_PATH, CONFIG_VERSION, Config
from reporeins.api.tree import Tree
from reporeins.installed import entry_points, import_target
from reporeins.memo import Memo
from reporeins.plugins import EVERY_PROFILE, Plugins
from reporeins.reading import models, yaml
from reporeins_runtime.errors import Refusal, did_you_mean


class ConfigFile:
    """The file, read in two steps so that an absent plugin is named before its keys are refused."""

    def __init__(self, tree: Tree, memo: Memo | None = None) -> None:
        text = tree.text(CONFIG_PATH)
        if text is None:
            raise Refusal(f"{tree.root} has no {CONFIG_PATH}", remedy="Run `reporeins init`.")
        memo = memo or Memo()
        data = memo.recall(("config", text), lambda: yaml.packed(yaml.parse(text, CONFIG_PATH)))
        self._raw = yaml.unpacked(data) or {}
        self._extra: list[yaml.Text] = []
        try:
            self._check_version()
            fields = models.read_fields(Config, self._raw, lambda key, _: self._extra.append(key))
        except Refusal as error:
            raise error.inside(CONFIG_PATH) from None
        for key in ("harnesses", "stacks", "profiles"):
            if key in fields:
                fields[key] = tuple(dict.fromkeys(name.lower() for name in fields[key]))
        self.choices = Config(**fields)
        """Without the plugins' sections."""
        self.plugins = Plugins.load(self.choices.plugins.disable)

    def complete(self) -> Config:
        try:
            for key, known in choices(self.plugins).items():
                for name in getattr(self.choices, key):
                    if name not in known and not self._switched_off(name):
                        raise unknown_choice(key, name, known, self.line(key))
            return evolve(self.choices, sections=self._sections())
        except Refusal as error:
            raise error.inside(CONFIG_PATH) from None

    def line(self, key: str) -> int:
        return next((found.line for found in self._raw if models.fold(found) == key), 0)

    def _check_version(self) -> None:
        version = yaml.natural(self._raw.get("version")) if isinstance(self._raw, dict) else None
        if isinstance(version, int) and version > CONFIG_VERSION:
            remedy = "Upgrade reporeins."
            raise Refusal(f"is in format {version}", line=self.line("version"), remedy=remedy)

    def _switched_off(self, name: str) -> bool:
        return any(name in (off, off.partition("-")[2]) for off in self.choices.plugins.disable)

    def _sections(self) -> dict[str, Any]:
        declared = {models.fold(section.key): section for section in self.plugins.sections}
        found = {}
        for key in self._extra:
            if section := declared.get(models.fold(key)):
                model = import_target(section.model)
                found[section.key] = models.read_value(key, self._raw[key], model)
            elif not self._switched_off(key):
                known = [field.name for field in models.written_fields(Config)]
                models.refuse_key(key, known + [section.key for section in declared.values()])
        return found


def choices(plugins: Plugins) -> dict[str, list[str]]:
    """What each selecting key of config may list."""
    layers = [(catalog.layer, catalog.name) for catalog in plugins.catalogs]
    return {
        "harnesses": list(plugins.harnesses),
        "stacks": [name for layer, name in layers if layer == "stack"],
        "profiles": ["core", *(name for layer, name in layers if layer == "area"), EVERY_PROFILE],
    }


def unknown_choice(key: str, name: str, known: list[str], line: int = 0) -> Refusal:
    kind = {"harnesses": "harness", "stacks": "stack", "profiles": "area"}[key]
    if name in entry_points() or f"{kind}-{name}" in entry_points():
        remedy = "Its plugin failed to load: `reporeins plugins` says why."
    else:
        remedy = f"{did_you_mean(name, known)} Or install its plugin, reporeins-{kind}-{name}."
    return Refusal(f"{key}: no plugin here provides '{name}'", line=line, remedy=remedy)
