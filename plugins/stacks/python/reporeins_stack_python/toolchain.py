"""Commands under uv, Poetry, PDM, Pipenv and pip."""

import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from reporeins.api.stacks import Package, Step, Task
from reporeins.api.survey import Survey, ancestors, folder_of, strings, table
from reporeins.api.survey.dependencies import Dependency, declared
from reporeins.api.survey.needs import Needs
from reporeins.api.survey.tasks import choose, structured

_LOCKS = {"uv": "uv.lock", "poetry": "poetry.lock", "pdm": "pdm.lock", "pipenv": "Pipfile"}
_INSTALL = {
    "uv": "uv sync",
    "poetry": "poetry install",
    "pdm": "pdm install",
    "pipenv": "pipenv install --dev",
}


class Tool(NamedTuple):
    """A checker, and the files that configure it besides its table in `pyproject.toml`."""

    role: str
    line: str
    configs: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.line.partition(" ")[0]


_TOOLS = (
    Tool("test", "pytest", ("pytest.ini", "pytest.toml", "conftest.py")),
    Tool("lint", "ruff check", ("ruff.toml", ".ruff.toml")),
    Tool("lint", "flake8", (".flake8",)),
    Tool("typecheck", "basedpyright"),
    Tool("typecheck", "pyright", ("pyrightconfig.json",)),
    Tool("typecheck", "mypy .", ("mypy.ini", ".mypy.ini")),
    Tool("typecheck", "ty check", ("ty.toml",)),
)


def packages(found: Survey) -> Iterator[Package]:
    by_folder: dict[str, dict[str, Dependency]] = {}
    for dependency in declared(found, "pypi"):
        folder = re.sub(r"(?:^|/)requirements$", "", folder_of(dependency.file))
        by_folder.setdefault(folder, {}).setdefault(dependency.name, dependency)
    folders = found.folders("pyproject.toml", "setup.py", "Pipfile", "requirements*.txt")
    for folder in dict.fromkeys([*folders, *by_folder]):
        if not any(_is_workspace(found, above) for above in ancestors(folder)):
            yield _Project(found, folder, by_folder.get(folder, {})).package()


def _is_workspace(found: Survey, folder: str) -> bool:
    return bool(table(found.data(found.file(folder, "pyproject.toml")), "tool", "uv", "workspace"))


class _Project:
    """One folder with a manifest."""

    def __init__(self, found: Survey, folder: str, dependencies: dict[str, Dependency]) -> None:
        self.found, self.folder, self.dependencies = found, folder, dependencies
        self.manifest = found.file(folder, "pyproject.toml")
        self.data = found.data(self.manifest)
        self.settings = table(self.data, "tool")
        locks = [(name, found.file(folder, lock)) for name, lock in _LOCKS.items()]
        locks += [(name, self.manifest) for name in _LOCKS if name in self.settings]
        self.manager, self.evidence = next((pair for pair in locks if pair[1]), ("pip", ""))
        self.run = "python -m" if self.manager == "pip" else f"{self.manager} run"

    def package(self) -> Package:
        tasks: dict[str, Task] = {}
        used: list[Dependency] = []
        # A tool that is set up counts for more than one that is only installed.
        for tool in sorted(_TOOLS, key=lambda tool: not self._config(tool)):
            dependency = self._dependency(tool)
            evidence = dependency.evidence if dependency else self._config(tool)
            # Only uv and pip can supply a tool that the project does not declare.
            if (
                evidence
                and tool.role not in tasks
                and (dependency or self.manager in ("uv", "pip"))
            ):
                tasks[tool.role] = Task(self._line(tool, dependency), evidence)
                used.append(dependency or Dependency(tool.name, ""))
        tasks = self._plain_tests() | tasks | self._scripts()
        if install := self._install(used):
            tasks["install"] = install
        named = table(self.data, "project") or table(self.settings, "poetry")
        return Package(self.folder, tasks, "".join(strings(named.get("name"))), self.manifest)

    def _dependency(self, tool: Tool) -> Dependency | None:
        """The tool's own, or that of a plugin which brings it in."""
        plugins = (d for name, d in self.dependencies.items() if name.startswith(f"{tool.name}-"))
        return self.dependencies.get(tool.name) or next(plugins, None)

    def _config(self, tool: Tool) -> str:
        if tool.name in self.settings:
            return f"{self.manifest}: tool.{tool.name}"
        return self.found.file(self.folder, *tool.configs)

    def _line(self, tool: Tool, dependency: Dependency | None) -> str:
        line = (
            "mypy" if tool.name == "mypy" and "files" in table(self.settings, "mypy") else tool.line
        )
        if self.manager != "uv":
            return f"{self.run} {line}"
        if dependency is None or dependency.file != self.manifest:
            return f"uv run --with {tool.name} {line}"
        defaults = strings(table(self.settings, "uv").get("default-groups", "dev"))
        match dependency.key:
            case ("project", "optional-dependencies", extra):
                return f"uv run --extra {shlex.quote(extra)} {line}"
            case ("dependency-groups", group) if group not in defaults and defaults != ["all"]:
                return f"uv run --group {shlex.quote(group)} {line}"
        return f"uv run {line}"

    def _plain_tests(self) -> dict[str, Task]:
        python = "python" if self.manager == "pip" else f"{self.run} python"
        if manage := self.found.file(self.folder, "manage.py"):
            return {"test": Task(f"{python} manage.py test", manage)}
        for path in self.found.find(f"{self.folder or '.'}/tests/test*.py"):
            if "TestCase" in self.found.text(path):
                return {"test": Task(f"{python} -m unittest discover -s tests", path)}
        return {}

    def _scripts(self) -> dict[str, Task]:
        poe = "python -m poethepoet" if self.manager == "pip" else f"{self.run} poe"
        tasks = {}
        for line, keys in ((poe, ("poe", "tasks")), ("pdm run", ("pdm", "scripts"))):
            text = ("cmd", "shell", "script", "call", "sequence", "composite")
            scripts = table(self.settings, *keys).items()
            recipes = {
                name: structured(task, text, ("sequence", "composite")) for name, task in scripts
            }
            for role, name in choose(recipes):
                tasks[role] = Task(f"{line} {name}", f"{self.manifest}: {name}")
        return tasks

    def _install(self, tools: list[Dependency]) -> Task | None:
        """What installs the project together with the tools that its commands run."""
        extras = sorted(
            {d.key[2] for d in tools if d.key[:2] == ("project", "optional-dependencies")}
        )
        if self.manager != "pip":
            flags = {"uv": "--extra", "poetry": "--extras", "pdm": "--group"}
            words = [word for extra in extras for word in (flags.get(self.manager), extra) if word]
            return Task(f"{_INSTALL[self.manager]} {shlex.join(words)}".strip(), self.evidence)
        return self._pip_install(tools, extras)

    def _pip_install(self, tools: list[Dependency], extras: list[str]) -> Task | None:
        files = [self.found.file(self.folder, "requirements.txt")]
        files += [d.file for d in tools if d.file.lower().endswith(".txt")]
        words = []
        for file in dict.fromkeys(filter(None, files)):
            words += ["-r", file[len(self.folder) :].lstrip("/")]
        script = self.found.file(self.folder, "setup.py")
        builds = re.search(r"\b(?:setuptools|distutils)\b", self.found.text(script))
        source = self.manifest if "project" in self.data else script if builds else ""
        if source and (extras or not words):
            words += ["-e", f".[{','.join(extras)}]" if extras else "."]
        for group in sorted({d.key[1] for d in tools if d.key[:1] == ("dependency-groups",)}):
            words += ["--group", group]
        words += [tool.name for tool in tools if not tool.file]
        evidence = next(filter(None, [*files, source]), self.manifest)
        return Task(f"python -m pip install {shlex.join(words)}", evidence) if words else None


def setup(needs: Needs) -> Iterator[Step]:
    if needs.runs("uv", "uvx"):
        yield {"uses": "astral-sh/setup-uv@v7"}
        return
    pinned = needs.file(".python-version")
    if not pinned and needs.search(r"(?m)^(requires-python)\b", "pyproject.toml"):
        pinned = needs.file("pyproject.toml")
    version = {"python-version-file": pinned} if pinned else {"python-version": "3.x"}
    yield {"uses": "actions/setup-python@v6", "with": version}
    yield from ({"run": f"pipx install {name}"} for name in _LOCKS if needs.runs(name))
