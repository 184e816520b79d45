"""Stacks the layers: `when`, replacement, `extends`, and what config drops or includes."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import attrs

from reporeins.api import Finding
from reporeins.api.config import CONFIG_PATH, Config
from reporeins.memo import Memo
from reporeins.plugins import EVERY_PROFILE
from reporeins.source import fields as draft_fields
from reporeins.source.drafts import Draft, slug
from reporeins_runtime.errors import Refusal, did_you_mean

MAX_EXTENDS = 16
NOT_INHERITED = ("abstract", "extends", "imported", "when")


class Composed(NamedTuple):
    """An item's fields, and the drafts whose bodies make it up, base first."""

    fields: dict[str, Any]
    drafts: tuple[Draft, ...]


class Layers:
    """Every applicable definition of every item, earliest layer first."""

    def __init__(
        self,
        config: Config,
        keys: list[str],
        names: Mapping[str, Any],
        notices: list[Finding],
        memo: Memo | None = None,
    ) -> None:
        self.config, self.keys, self.names, self.notices = config, keys, names, notices
        self.memo = memo or Memo()
        self.versions: dict[str, list[Composed]] = {}

    def add(self, drafts: Mapping[str, Draft]) -> None:
        for item, draft in drafts.items():
            key = "fields", draft.file, *draft.head
            fields, notices = self.memo.recall(key, partial(self._read, draft))
            self.notices.extend(Finding(*notice) for notice in notices)
            versions = self.versions.setdefault(item, [])
            if all(self._holds(key, value, draft) for key, value in fields.get("when", {}).items()):
                versions.append(Composed(fields, (draft,)))

    def _read(self, draft: Draft) -> tuple[dict[str, Any], list[tuple[Any, ...]]]:
        notices: list[Finding] = []
        return draft_fields.read(draft, self.names, notices), list(map(tuple, notices))

    def chosen(self) -> list[Composed]:
        dropped, included = self._ids("drop"), self._ids("include")
        found = []
        for item, versions in sorted(self.versions.items()):
            if versions and item not in dropped:
                composed = self._compose(item, len(versions) - 1, ())
                wanted = item in included or not composed.fields.get("optional")
                if wanted and not composed.fields.get("abstract"):
                    found.append(composed)
        return found

    def _ids(self, key: str) -> set[str]:
        """What config's `drop` or `include` names, with or without the kind."""
        found = set()
        for entry in getattr(self.config, key):
            kind, _, name = entry.partition("/") if "/" in entry else ("", "", entry)
            matches = {
                item
                for item in self.versions
                if item.startswith(kind.lower()) and item.partition("/")[2] in (name, slug(name))
            }
            if not matches:
                message, remedy = (
                    f"{key}: no item is '{entry}'",
                    did_you_mean(entry, [*self.versions]),
                )
                self.notices.append(
                    Finding("config.item", "warning", message, CONFIG_PATH, 0, remedy)
                )
            found |= matches
        return found

    def _holds(self, path: str, wanted: Any, draft: Draft) -> bool:
        """`true` asks that a config value is set, anything else that it is or has that value."""
        first, *rest = path.split(".")
        value: Any = self.config.sections.get(first) or getattr(self.config, first, None)
        if first not in self.keys:
            remedy = did_you_mean(first, self.keys)
            raise _refusal(draft, "when", f"config has no '{first}'", remedy)
        for key in rest:
            inner = attrs.asdict(value) if attrs.has(type(value)) else value or {}
            if not isinstance(inner, Mapping):
                remedy = f"Write {{{first}: {key}}}."
                raise _refusal(draft, "when", f"config has no '{path}'", remedy)
            value = inner.get(key)
        if isinstance(wanted, bool):
            return bool(value) == wanted
        if first == "profiles" and EVERY_PROFILE in self.config.profiles:
            return True
        have = value if isinstance(value, tuple | list) else [value]
        return any(one in have for one in (wanted if isinstance(wanted, list) else [wanted]))

    def _compose(self, item: str, index: int, above: Sequence[str]) -> Composed:
        own = self.versions[item][index]
        draft, name = own.drafts[0], own.fields.get("extends", "")
        if not name:
            return own
        base = f"{draft.model.kind}/{slug(name.removeprefix(f'{draft.model.kind}/'))}"
        position = index - 1 if base == item else len(self.versions.get(base, ())) - 1
        if draft.layer != "project" and position > 0:  # a catalog never meant an imported namesake
            position -= bool(self.versions[base][position].fields.get("imported"))
        if position < 0:
            kin = [i.partition("/")[2] for i in self.versions if i.startswith(draft.model.kind)]
            remedy = did_you_mean(name, [other for other in kin if other != draft.name])
            raise _refusal(draft, "extends", f"there is no {base} to extend", remedy)
        if len(above) >= MAX_EXTENDS:
            cause = f"goes in a circle or past {MAX_EXTENDS} levels"
            raise _refusal(draft, "extends", cause, f"Break {' > '.join(dict.fromkeys(above))}.")
        return _overlay(self._compose(base, position, (*above, item)), own, base == item)


def _overlay(base: Composed, own: Composed, same_item: bool) -> Composed:
    """The later fields win, but `never` adds up and mappings merge."""
    fields = {key: value for key, value in base.fields.items() if key not in NOT_INHERITED}
    if same_item:
        fields["abstract"] = base.fields.get("abstract", False)
    else:
        fields.pop("optional", None)
    for key, value in own.fields.items():
        if key == "never":
            value = tuple(dict.fromkeys((*fields.get(key, ()), *value)))
        fields[key] = _merged(fields.get(key), value)
    return Composed(fields, base.drafts + own.drafts)


def _merged(base: Any, own: Any) -> Any:
    if isinstance(base, dict) and isinstance(own, dict):
        return base | {key: _merged(base.get(key), value) for key, value in own.items()}
    return own


def _refusal(draft: Draft, field: str, cause: str, remedy: str) -> Refusal:
    line = next((key.line for key in draft.parse_head() if key.lower() == field), 0)
    return Refusal(f"{field}: {cause}", draft.file, line, remedy)
