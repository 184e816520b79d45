"""The `scripts` gate: the commands that config names exist. None of them is run."""

from __future__ import annotations

import json
import os
import re
import shutil

from reporeins_runtime.errors import Refusal
from reporeins_runtime.rulebook import word_set
from reporeins_runtime.shell import analyse

from .project import CONFIG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.shell.model import Call

    from .project import Project

KNOWN = word_set(
    ". : [ [[ cd command eval exec exit export popd pushd read set source trap type unset wait"
    " az bicep black bun bunx bundle cargo cmake composer corepack deno docker dotnet flake8 go"
    " gofmt golangci-lint gradle hadolint hatch helm java just make mise mvn mypy ng node nox npm"
    " npx pdm pip pipenv pnpm poetry pre-commit pwsh pylint pyright pytest python python3 ruff"
    " task terraform tflint tofu tox ty uv uvx yarn"
)
"""Builtins, and toolchains that a CI job for the gates alone need not have installed."""
RUNNERS = word_set("bun bundle bunx hatch mise npm npx pdm pipenv pipx pnpm poetry uv uvx yarn")
"""These find or fetch a program on their own."""
LOCAL_PROGRAMS = ("node_modules/.bin", ".venv/bin", ".venv/Scripts", "venv/bin")
MANIFESTS = re.compile(r"package\.json|pyproject\.toml|requirements.*\.txt|Gemfile|composer\.json")
INTERPRETERS = re.compile(r"python[\d.]*|node|bash|sh|zsh|ruby|perl|php|pwsh")
OWN_VERBS = word_set(
    "add audit check ci config create dedupe dlx exec fetch i info init install link list ls node"
    " outdated pack prune publish rebuild recursive remove run set store update upgrade why"
    " workspace workspaces"
)
ELSEWHERE = word_set(
    "-C -F -f -r -w --cwd --dir --directory --file --filter --if-present --justfile --prefix"
    " --recursive --workspace --workspaces"
)
"""Options with which a runner looks in another file than the one beside it."""
RECIPES = {"make": ("GNUmakefile", "Makefile"), "just": ("justfile", ".justfile")}


def check(project: Project) -> Iterator[Refusal]:
    for role, line in project.settings["commands"].items():
        script = analyse(line, project.workspace.root)
        made = {effect.path for effect in script.effects if effect.action in ("write", "create")}
        for call in script.calls:
            if call.argv and call.cwd and call.cwd not in made and not call.remote:
                folder = project.workspace.relative(call.cwd)
                if folder is None or "\0" in "".join(call.argv[:3]):
                    continue
                if lack := _lack(project, call, folder):
                    remedy = "Mend it under `commands`, and run `reporeins compile`."
                    where = project.line_of(CONFIG, f"{role}:")
                    yield Refusal(f"the {role} command needs {lack}", CONFIG, where, remedy)
                    break


def _lack(project: Project, call: Call, folder: str) -> str:
    program, *arguments = call.argv
    words = [word for word in arguments if not word.startswith("-") and "=" not in word]
    if not project.exists(folder):
        return f"the folder {folder}, which does not exist"
    if "/" in call.program:
        return _file(project, folder, call.program)
    if INTERPRETERS.fullmatch(program):
        named = arguments and re.fullmatch(r"[^-*][^*]*\.\w+", arguments[0])
        return _file(project, folder, arguments[0]) if named else ""
    if not ELSEWHERE.intersection(word.partition("=")[0] for word in arguments):
        if program in ("npm", "pnpm", "yarn", "bun") and words:
            return _package_script(project, folder, program, words)
        if program in RECIPES:
            targets = [word for word in words if not word.isdigit()]
            return _recipe(project, folder, program, targets[:1] if program == "just" else targets)
    if RUNNERS.intersection(call.wrappers) or _is_program(project, folder, call.program):
        return ""
    return f"the program {call.program}, which is not found"


def _file(project: Project, folder: str, name: str) -> str:
    """One that git ignores is made by an install or a build."""
    path = project.workspace.relative(project.workspace.path(folder, name))
    if path is None or project.exists(path) or project.git("check-ignore", "--", path):
        return ""
    return (
        ""
        if os.path.dirname(path).endswith(LOCAL_PROGRAMS)
        else f"the file {path}, which does not exist"
    )


def _is_program(project: Project, folder: str, name: str) -> bool:
    places = {project.workspace.path(f, local) for f in (folder, "") for local in LOCAL_PROGRAMS}
    if name in KNOWN or shutil.which(name) or shutil.which(name, path=os.pathsep.join(places)):
        return True
    manifests = (
        f"{f}/{n}" for f in (folder, ".") for n in project.names(f) if MANIFESTS.fullmatch(n)
    )
    word = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")
    return any(word.search(project.read(path)) for path in manifests)


def _package_script(project: Project, folder: str, program: str, words: list[str]) -> str:
    explicit = words[0] in ("run", "run-script") and len(words) > 1
    name = words[explicit]
    implied = (
        name in ("test", "start")
        if program == "npm"
        else program != "bun" and name not in OWN_VERBS
    )
    if not (explicit or implied):
        return ""
    while not project.find(folder, "package.json") and folder != ".":
        folder = os.path.dirname(folder) or "."
    path = f"{folder}/package.json".removeprefix("./")
    if not project.exists(path):
        return f"{path}, which does not exist"
    text = project.read(path)
    try:
        found = name in (json.loads(text).get("scripts") or ())
    except (ValueError, AttributeError, TypeError, RecursionError):
        return f"{path}, which is not a JSON object"
    if program != "npm" and not found:  # these also run a dependency's program, or a file
        found = bool(re.search(rf'["/]{re.escape(name)}"\s*:', text)) or project.exists(
            f"{folder}/{name}"
        )
        found = found or (name == "tsc" and '"typescript"' in text)
    return "" if found else f"the script {name}, which {path} lacks"


def _recipe(project: Project, folder: str, program: str, targets: list[str]) -> str:
    found = (project.find(folder, name) for name in RECIPES[program])
    path = next(filter(None, found), "").removeprefix("./")
    if not path:
        return f"a {RECIPES[program][-1].lstrip('.')} in {'the root' if folder == '.' else folder}"
    text = project.read(path)
    heads = re.findall(r"(?m)^(?![\s#]|\.PHONY)(?:alias )?@?([^:\n]+):", text)
    if re.search(r"(?m)^(-?include|import|mod)\b|^%:|^\$[^:=\n]*:", text):
        return ""  # its targets cannot all be seen here
    defined = {word for head in heads for word in head.split()}
    patterns = [word.partition("%") for word in defined if "%" in word]
    for target in targets:
        if target not in defined and not any(
            target.startswith(a) and target.endswith(b) for a, _, b in patterns
        ):
            return f"the target {target}, which {path} lacks"
    return ""
