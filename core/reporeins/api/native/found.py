"""One item as a native file has it."""

from collections.abc import Iterator
from typing import Any, Self

from attrs import Factory, evolve, frozen

from reporeins.api import Finding
from reporeins.api.items import Resource
from reporeins.reading.models import fold, split_list


@frozen(kw_only=True)
class Found:
    """A file, a skill or an entry. A reader moves what it knows from `native` to `fields`."""

    path: str
    """The file; for a skill, its SKILL.md."""
    key: tuple[str, ...] = ()
    """For an entry in a JSON or TOML file, its key."""
    kind: str = ""
    """A kind of item, such as `rules`, or `instructions` for a root file like AGENTS.md."""
    name: str = ""
    body: str = ""
    fields: dict[str, Any] = Factory(dict)
    """As the source's frontmatter would have them."""
    native: dict[str, Any] = Factory(dict)
    """What only this harness knows, which becomes its overrides. None keeps a field out."""
    resources: tuple[Resource, ...] = ()
    comments: tuple[str, ...] = ()
    """The comment lines of its frontmatter."""
    guidance: str = ""
    """For an agent: the line that stood in for limits, and is now in `fields` instead of `body`."""
    folder: str = ""
    """The folder that is the item's alone, and goes with it."""
    stays: str = ""
    """Why the original must stay, although the item is imported."""
    pasted: str = ""
    """For another tool's rule: a regex for the lines that introduce its copy in a root file."""
    reference: str = "${%s}"
    """How a field in `native` refers to an environment variable."""

    def get(self, key: str) -> Any:
        """A native field, in any spelling."""
        return next((value for name, value in self.native.items() if fold(name) == fold(key)), None)

    def is_on(self, key: str) -> bool:
        return str(self.get(key)).lower() in ("true", "yes", "on")

    def without(self, *keys: str) -> Self:
        gone = set(map(fold, keys))
        return evolve(self, native={k: v for k, v in self.native.items() if fold(k) not in gone})

    def implied(self, **values: Any) -> Self:
        """Without the native fields that have these values, which compiling gives them anyway."""
        return self.without(*(key for key, value in values.items() if self.get(key) == value))

    def keeping(self, **values: Any) -> Self:
        return evolve(self, native=self.native | values)

    def having(self, **fields: Any) -> Self:
        given = {key.replace("_", "-"): v for key, v in fields.items() if v not in (None, "", {})}
        return evolve(self, fields=self.fields | given)

    def taking(self, *same: str, **renamed: str) -> Self:
        """With native fields as the source's, under the same names or as `field="nativeName"`."""
        pairs = {name: name for name in same} | renamed
        taken = self.having(**{field: self.get(key) for field, key in pairs.items()})
        return taken.without(*pairs.values())


Reading = Iterator[Found | Finding]


def left(path: str, why: str, line: int = 0, remedy: str = "") -> Finding:
    """Says that a file is not imported."""
    return Finding("import.left", "warning", why, path, line, remedy)


def names(value: Any) -> list[str]:
    """A list, or a comma string, as texts."""
    if isinstance(value, list):
        return [str(part) for part in value if part is not None]
    return [] if value is None else split_list(str(value))
