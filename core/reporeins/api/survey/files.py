"""The index of files, and manifests read leniently."""

import json
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, Literal

from reporeins.api import Refusal
from reporeins.api.tree import Tree

Place = Literal["source", "tests", "foreign"]

_FOREIGN = frozenset(
    """node_modules bower_components jspm_packages site-packages venv pods vendor vendors vendored
    thirdparty third_party third-party 3rdparty 3rd_party external extern deps
    example examples sample samples demo demos playground playgrounds template templates
    doc docs fixture fixtures testdata test_data test-data mocks snapshots
    generated gen dist build out target obj coverage htmlcov storybook-static tmp""".split()  # noqa: SIM905
)
_FOREIGN_ENDINGS = frozenset({"examples", "samples", "fixtures", "generated"})
_TESTS = frozenset({"test", "tests", "spec", "e2e", "bench", "benches", "benchmarks"})
_JSON_EXTRAS = r'("(?:[^"\\\n]|\\.)*"?)|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)'
_TRAILING_COMMA = r'("(?:[^"\\\n]|\\.)*"?)|,(?=\s*[\]}])'


class Survey:
    """Finds files without regard to letter case. Use `survey(tree)`, which shares one."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.problems: dict[str, str] = {}
        """Why a manifest could not be read, by path."""
        self._places: dict[str, Place] = {"": "source"}
        self._paths: dict[str, dict[str, str]] = {}
        self._names: dict[str, list[str]] = {}
        self._cache: dict[tuple[object, ...], Any] = {}
        for path in tree.files:
            folder, _, name = path.rpartition("/")
            if (self._places.get(folder) or self._classify(folder)) != "foreign":
                self._paths.setdefault(name.lower(), {})[folder] = path
        for name in self._paths:
            self._names.setdefault(name.rpartition(".")[2], []).append(name)

    def _classify(self, folder: str) -> Place:
        parent, _, name = folder.rpartition("/")
        place = self._places.get(parent) or self._classify(parent)
        word = name.lower().strip("_")
        ending = word.replace("_", "-").rpartition("-")[2]
        if name.startswith((".", "{{")) or word in _FOREIGN or ending in _FOREIGN_ENDINGS:
            place = "foreign"
        elif place == "source" and (word in _TESTS or ending == "tests"):
            place = "tests"
        self._places[folder] = place
        return place

    def find(self, *patterns: str, tests: bool = False) -> Iterator[str]:
        """Files by name, shallowest first; with `tests`, those in test folders too.

        A pattern has at most one `*`. With a `/` it is a path from the root, in any folder.
        """
        found: set[str] = set()
        for pattern in patterns:
            if "/" in pattern:
                found.update(self._at(pattern.removeprefix("./")))
                continue
            for name in self._named(pattern.lower()):
                paths = self._paths[name].items()
                found.update(p for at, p in paths if tests or self._places[at] == "source")
        ordered = sorted(found, key=lambda path: (path.count("/"), path))
        return filter(self.tree.exists, ordered)

    def _named(self, pattern: str) -> list[str]:
        if "*" not in pattern:
            return [pattern] if pattern in self._paths else []
        _, dot, extension = pattern.partition("*")[2].rpartition(".")
        names = self._names.get(extension, []) if dot else self._paths
        start = pattern.partition("*")[0]
        return [name for name in names if name.startswith(start) and matches(pattern, name)]

    def _at(self, pattern: str) -> list[str]:
        near = self.tree.files_starting(pattern.partition("*")[0])
        depth = pattern.count("/")
        return [path for path in near if path.count("/") == depth and matches(pattern, path)]

    def folders(self, *patterns: str) -> dict[str, list[str]]:
        """What `find` gives, by folder."""
        found: dict[str, list[str]] = {}
        for path in self.find(*patterns):
            found.setdefault(folder_of(path), []).append(path)
        return found

    def file(self, folder: str, *names: str) -> str:
        """The path of the first of these names in a folder, or an empty string.

        At the root it may be ignored by git, as some projects' lock files are.
        """
        for name in names:
            path = self._paths.get(name.lower(), {}).get(folder, "" if folder else name)
            if path and self.tree.exists(path):
                return path
        return ""

    def once[T](self, reader: Callable[[Survey, str], T], key: str) -> T:
        """`reader(self, key)`, worked out the first time that any stack asks."""
        if (reader, key) not in self._cache:
            self._cache[reader, key] = reader(self, key)
        result: T = self._cache[reader, key]
        return result

    def text(self, path: str) -> str:
        """Empty for a file that is absent or cannot be read."""
        return self.once(_text, path) if path else ""

    def data(self, path: str) -> dict[str, Any]:
        """A JSON, YAML or else TOML file. Empty for one that is absent or does not parse."""
        return self.once(_data, path) if path else {}


@lru_cache(maxsize=1)
def survey(tree: Tree) -> Survey:
    return Survey(tree)


def matches(pattern: str, name: str) -> bool:
    start, star, end = pattern.partition("*")
    return name.startswith(start) and name[len(start) :].endswith(end) if star else name == start


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def ancestors(folder: str) -> Iterator[str]:
    """The folders above, nearest first, down to the root's empty string."""
    while folder:
        folder = folder_of(folder)
        yield folder


def table(data: object, *keys: str) -> dict[str, Any]:
    """The mapping at these keys, or an empty one whatever else a manifest has there."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def strings(value: object) -> list[str]:
    """The strings in a list, a mapping's keys, or a lone string."""
    values = value if isinstance(value, list | dict) else [value]
    return [member for member in values if isinstance(member, str)]


def _text(found: Survey, path: str) -> str:
    try:
        content = found.tree.read(path) or b""
    except (OSError, Refusal) as error:
        found.problems[path] = str(error)
        return ""
    return content.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def _data(found: Survey, path: str) -> dict[str, Any]:
    parsers = {"json": _json, "jsonc": _json, "yaml": _yaml, "yml": _yaml}
    parse = parsers.get(path.lower().rpartition(".")[2], _toml)
    try:
        return table(parse(found.text(path)))
    except (ValueError, RecursionError, Refusal) as error:
        found.problems.setdefault(path, " ".join(str(error).split()))
        return {}


def _json(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError:
        bare = re.sub(_JSON_EXTRAS, lambda found: found[1] or "\n" * found[0].count("\n"), text)
        return json.loads(re.sub(_TRAILING_COMMA, r"\1", bare))


def _toml(text: str) -> object:
    import tomllib

    return tomllib.loads(text)


def _yaml(text: str) -> object:
    from reporeins.reading.yaml import natural, parse

    return natural(parse(text, ""))
