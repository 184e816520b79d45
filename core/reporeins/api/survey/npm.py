"""The toolchain of every stack that has a `package.json`: npm, pnpm, Yarn and Bun."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from reporeins.api.stacks import Package, Step, Task
from reporeins.api.survey.files import Survey, ancestors, strings, table
from reporeins.api.survey.needs import Needs
from reporeins.api.survey.tasks import NAMES, Recipe, choose

_EXEC = {"npm": "npx", "pnpm": "pnpm exec", "yarn": "yarn", "bun": "bunx"}
_MARKERS = {
    "pnpm-lock.yaml": "pnpm",
    "yarn.lock": "yarn",
    "bun.lock": "bun",
    "bun.lockb": "bun",
    "package-lock.json": "npm",
    "npm-shrinkwrap.json": "npm",
    "pnpm-workspace.yaml": "pnpm",
    ".yarnrc.yml": "yarn",
    "bunfig.toml": "bun",
}
_IN_EVERY_MEMBER = {
    "npm": "npm run {} --workspaces --if-present",
    "pnpm": "pnpm -r run {}",
    "yarn": "yarn workspaces foreach -At run {}",
    "bun": "bun run --filter '*' {}",
}
_RUN_ONCE = {
    r"\bvitest(?![^&|;]*\brun\b)(?: [^&|;]*)?$": "--run",
    r"\b(?:react-scripts|craco) test[^&|;]*$": "--watchAll=false",
    r"\bng test[^&|;]*$": "--watch=false",
}
"""Test runners that wait for changes when they have a terminal, and the flag that stops it."""


def packages(found: Survey) -> list[Package]:
    return found.once(_packages, "")


def _packages(found: Survey, _: str) -> list[Package]:
    """A workspace's members are installed and run from its root."""
    manifests = {folder: paths[0] for folder, paths in found.folders("package.json").items()}
    members: dict[str, list[str]] = {}
    for folder, path in manifests.items():
        roots = (above for above in ancestors(folder) if above in members)
        root = next((above for above in roots if _is_member(found, above, folder)), None)
        if root is None:
            members[folder] = []
        else:
            members[root].append(path)
    return [_package(found, folder, manifests[folder], inner) for folder, inner in members.items()]


def _workspace_globs(found: Survey, folder: str) -> list[str]:
    listed = found.data(found.file(folder, "package.json")).get("workspaces")
    listed = listed.get("packages") if isinstance(listed, dict) else listed
    pnpm = found.data(found.file(folder, "pnpm-workspace.yaml")).get("packages")
    return [glob.replace("./", "").rstrip("/") for glob in strings(pnpm or listed)]


def _is_member(found: Survey, root: str, folder: str) -> bool:
    inner = folder[len(root) :].lstrip("/")
    hits = [
        glob
        for glob in found.once(_workspace_globs, root)
        if fnmatchcase(inner, glob.lstrip("!"))
        and ("**" in glob or glob.count("/") == inner.count("/"))
    ]
    return bool(hits) and not any(glob.startswith("!") for glob in hits)


def _manager(found: Survey, folder: str, path: str) -> tuple[str, str]:
    """The package manager, and the evidence for it."""
    data = found.data(path)
    engine = table(data, "devEngines", "packageManager").get("name")
    named = str(data.get("packageManager") or engine).partition("@")[0]
    if named in _EXEC:
        return named, f"{path}: packageManager"
    for marker, manager in _MARKERS.items():
        if evidence := found.file(folder, marker):
            return manager, evidence
    if "@types/bun" in table(data, "devDependencies"):
        return "bun", f"{path}: @types/bun"
    return "npm", path


def _recipes(found: Survey, path: str) -> dict[str, Recipe]:
    scripts = table(found.data(path), "scripts")
    called = r"\b(?:npm|pnpm|yarn|bun)(?: run)? +([\w:.-]+)"
    return {
        name: Recipe(text, (f"pre{name}", *re.findall(called, text)))
        for name, text in scripts.items()
        if isinstance(text, str)
    }


def _once_flag(script: str) -> str:
    if re.search(r"--watch(?:All)?[= ]false|--no-watch|\bCI=", script):
        return ""
    return next((flag for regex, flag in _RUN_ONCE.items() if re.search(regex, script)), "")


def _with_flag(line: str, flag: str) -> str:
    separator = " -- " if line.startswith("npm") else " "
    return line + separator + flag if flag else line


def _package(found: Survey, folder: str, path: str, members: list[str]) -> Package:
    manager, evidence = _manager(found, folder, path)
    data, recipes = found.data(path), _recipes(found, path)
    tasks = _tool_tasks(found, folder, path, manager)
    # Yarn 1 can only run a script that every member has.
    classic = manager == "yarn" and not found.file(folder, ".yarnrc.yml")
    every = "yarn workspaces run {}" if classic else _IN_EVERY_MEMBER[manager]
    tasks |= _member_tasks(found, members, every, needs_all=classic)
    tasks |= _orchestrated_tasks(found, folder, manager)
    for role, name in choose(recipes):
        # `bun test` is Bun's own runner, not the script.
        line = f"{manager} test" if name == "test" and manager != "bun" else f"{manager} run {name}"
        tasks[role] = Task(_with_flag(line, _once_flag(recipes[name].text)), f"{path}: {name}")
    if tasks or members or data.get("dependencies") or data.get("devDependencies"):
        tasks["install"] = Task(f"{manager} install", evidence)
    return Package(folder, tasks, "".join(strings(data.get("name"))).rpartition("/")[2], path)


def _tool_tasks(found: Survey, folder: str, path: str, manager: str) -> dict[str, Task]:
    """For a tool that is installed and configured, where no script runs it."""
    data, tasks = found.data(path), {}
    installed = table(data, "dependencies") | table(data, "devDependencies")
    tsconfig = found.file(folder, "tsconfig.json")
    # With project references, `--noEmit` checks no file and passes.
    tsc = "tsc -b" if found.data(tsconfig).get("references") else "tsc --noEmit"
    eslint = found.file(folder, *(f"eslint.config.{end}" for end in ("js", "mjs", "cjs", "ts")))
    for role, dependency, config, line in (
        ("typecheck", "typescript", tsconfig, tsc),
        ("typecheck", "vue-tsc", tsconfig, f"vue-{tsc}"),
        ("lint", "eslint", eslint, "eslint ."),
        ("lint", "@biomejs/biome", found.file(folder, "biome.json", "biome.jsonc"), "biome check"),
    ):
        if config and dependency in installed:
            tasks[role] = Task(f"{_EXEC[manager]} {line}", config)
    return tasks


def _member_tasks(
    found: Survey, members: list[str], every: str, needs_all: bool
) -> dict[str, Task]:
    """One line for a script that members have, if it is fit to run in each of them."""
    recipes = {path: _recipes(found, path) for path in members}
    usable = {path: dict(choose(scripts)) for path, scripts in recipes.items()}
    tasks = {}
    for role, names in NAMES.items():
        for name in reversed(names):
            having = [path for path in members if name in recipes[path]]
            flags = {_once_flag(recipes[path][name].text) for path in having}
            fit = len(flags) == 1 and all(usable[path].get(role) == name for path in having)
            if fit and (not needs_all or having == members):
                line = _with_flag(every.format(name), flags.pop())
                tasks[role] = Task(line, f"{having[0]}: {name}")
    return tasks


def _orchestrated_tasks(found: Survey, folder: str, manager: str) -> dict[str, Task]:
    tasks = {}
    for file, key, line in (
        ("turbo.json", "pipeline", "turbo run"),
        ("turbo.json", "tasks", "turbo run"),
        ("nx.json", "targetDefaults", "nx run-many -t"),
    ):
        path = found.file(folder, file)
        defined = table(found.data(path), key)
        needed = (
            name for task in defined.values() for name in strings(table(task).get("dependsOn"))
        )
        targets = {*defined, *(name.lstrip("^") for name in needed)}
        for role, names in NAMES.items():
            if name := next((name for name in names if name in targets), ""):
                tasks[role] = Task(f"{_EXEC[manager]} {line} {name}", f"{path}: {name}")
    return tasks


def setup(needs: Needs) -> Iterator[Step]:
    pinned = needs.file(".nvmrc", ".node-version")
    version = {"node-version-file": pinned} if pinned else {"node-version": "lts/*"}
    yield {"uses": "actions/setup-node@v6", "with": version}
    if needs.runs("bun", "bunx"):
        yield {"uses": "oven-sh/setup-bun@v2"}
    if needs.runs("pnpm", "yarn"):
        # Corepack takes the version from `packageManager`. Node 25 and later come without it.
        yield {"run": "npm install --global --force corepack && corepack enable"}
