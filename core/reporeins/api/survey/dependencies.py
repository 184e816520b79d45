"""The direct dependencies that manifests declare, by registry: the prefix of a dependency clue."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from reporeins.api.survey.files import Survey, strings, table


class Dependency(NamedTuple):
    name: str
    """In lower case. For Maven, `group:artifact`."""
    file: str
    key: tuple[str, ...] = ()
    """Where the manifest lists it."""
    dev: bool = False

    @property
    def evidence(self) -> str:
        return f"{self.file}: {self.name}"


Reader = Callable[[Survey, str], Iterable[Dependency]]


def declared(found: Survey, registry: str) -> list[Dependency]:
    """Everything that the project's own manifests take from a registry, shallowest first."""
    return found.once(_declared, registry)


def _declared(found: Survey, registry: str) -> list[Dependency]:
    readers = _READERS.get(registry, {}).items()
    every = [d for name, read in readers for path in found.find(name) for d in read(found, path)]
    return sorted(every, key=lambda dependency: dependency.file.count("/"))


def _keyed(*keys: str) -> Reader:
    """For manifests with tables of names. A dotted key that has `dev` in it is for development."""

    def read(found: Survey, path: str) -> Iterator[Dependency]:
        for dotted in keys:
            key = tuple(dotted.split("."))
            for name in table(found.data(path), *key):
                yield Dependency(name.lower(), path, key, "dev" in dotted)

    return read


def _matched(regex: str) -> Reader:
    """For manifests that are searched, not parsed. The groups of a match make up a name."""

    def read(found: Survey, path: str) -> Iterator[Dependency]:
        text = re.sub(r"<!--(?s:.*?)(?:-->|\Z)|(?m:^[ \t]*//.*)", "", found.text(path))
        for match in re.finditer(regex, text):
            yield Dependency(":".join(match.groups()).lower(), path)

    return read


def _requirements(
    lines: Iterable[str], path: str, key: tuple[str, ...] = (), dev: bool = False
) -> Iterator[Dependency]:
    for line in lines:
        if match := re.match(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@#])", line):
            yield Dependency(re.sub(r"[_.]", "-", match[1].lower()), path, key, dev)


def _pyproject(found: Survey, path: str) -> Iterator[Dependency]:
    data = found.data(path)
    keys: list[tuple[str, ...]] = [("project", "dependencies"), ("tool", "poetry", "dependencies")]
    run_time = len(keys)
    keys += [("tool", tool, "dev-dependencies") for tool in ("uv", "poetry")]
    for parent in (
        "project.optional-dependencies",
        "dependency-groups",
        "tool.pdm.dev-dependencies",
    ):
        keys += [(*parent.split("."), name) for name in table(data, *parent.split("."))]
    groups = ("tool", "poetry", "group")
    keys += [(*groups, name, "dependencies") for name in table(data, *groups)]
    for index, key in enumerate(keys):
        lines = strings(table(data, *key[:-1]).get(key[-1]))
        yield from _requirements(lines, path, key, index >= run_time)


def _requirements_file(found: Survey, path: str) -> Iterator[Dependency]:
    dev = re.search(r"dev|test|lint|doc|ci", path.lower().rpartition("/")[2]) is not None
    # A compiled file also pins what its dependencies need, and says so under each entry.
    entries = re.split(r"\n(?=\S)", found.text(path))
    direct = (e for e in entries if "# via" not in e or re.search(r"-r |\(\S+\.(toml|py)\)", e))
    return _requirements((entry.partition("\n")[0] for entry in direct), path, dev=dev)


def _setup_script(found: Survey, path: str) -> Iterator[Dependency]:
    listed = re.search(
        r"""install_requires\s*=\s*\[((?:"[^"]*"|'[^']*'|[^]"'])*)""", found.text(path)
    )
    return _requirements(re.findall(r"""["']([^"'\n]+)["']""", listed[1]) if listed else (), path)


_PACKAGE_REFERENCE = _matched(r'<Package(?:Reference|Version)\s[^<>]*?Include="([^"<]+)"')
_COORDINATES = _matched(r"""["']([\w.-]+):([\w.-]+)[:"']""")
_READERS: dict[str, dict[str, Reader]] = {
    "npm": {
        "package.json": _keyed("dependencies", "peerDependencies", "devDependencies"),
    },
    "pypi": {
        "pyproject.toml": _pyproject,
        "requirements*.txt": _requirements_file,
        "*-requirements.txt": _requirements_file,
        "requirements/*.txt": _requirements_file,
        "setup.py": _setup_script,
        "Pipfile": _keyed("packages", "dev-packages"),
    },
    "cargo": {
        "Cargo.toml": _keyed("dependencies", "workspace.dependencies", "dev-dependencies"),
    },
    "golang": {
        "go.mod": _matched(r"(?m)^(?:require)?[ \t]*([\w.~/-]+)[ \t]+v\d(?!.*(?:// indirect|=>))"),
    },
    "nuget": dict.fromkeys(("*.csproj", "*.fsproj", "Directory.*.props"), _PACKAGE_REFERENCE),
    "maven": {
        "pom.xml": _matched(r"<dependency>\s*<groupId>([^<]+)</groupId>\s*<artifactId>([^<]+)<"),
        **dict.fromkeys(("build.gradle", "build.gradle.kts", "libs.versions.toml"), _COORDINATES),
    },
}
