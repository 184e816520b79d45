"""Tasks that a project declares by name, and whether an agent can run one as a check."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from reporeins.api.clues import Task
from reporeins.api.survey.files import Survey, strings, table

NAMES = {
    "build": ("build", "compile"),
    "test": ("test", "tests", "test:ci", "test:run", "test:unit", "test-unit", "unit"),
    "lint": ("lint", "lint:check", "lint-check", "lint:ci", "check:lint"),
    "typecheck": ("typecheck", "type-check", "check-types", "check:types", "types", "tsc", "mypy"),
}
"""What projects call the task of each role, in order of preference."""

_SAME_COMMAND = r"[^\n&|;]{0,300}"
_WATCHES = (
    r"--watch(?:All)?(?![\w-]|[= ]false)|--looponfail|--ui\b|\b(?:nodemon|watchexec|ptw)\b"
    r"|\b(?:vitest|cargo|dotnet|pytest)[ -](?:watch|dev)\b|\bcypress open\b"
    rf"|\b(?:tsc|mocha|ava|rollup|webpack|vitest|babel)\b{_SAME_COMMAND} -w\b"
)
_REWRITES = (
    r"--(?:fix|write|apply|apply-unsafe|autocorrect|auto-correct)(?![\w-]|[= ]false)"
    rf"|\b(?:prettier|gofmt|gofumpt|goimports|shfmt)\b{_SAME_COMMAND} -w\b"
    r"|\b(?:pre-commit|prek) run\b|\bspotless:?[aA]pply\b|\brubocop -[aA]\b"
    r"|(?<![\w-])(?:black|isort|(?:ruff|dotnet) format|(?:cargo|go|terraform|tofu|deno) fmt)"
    rf"(?![\w-]|{_SAME_COMMAND}-(?:check|diff|verify))"
)
_PLACEHOLDER = r"""\s*(?:@?echo\b(?:"[^"]*"|'[^']*'|[^\n&|;"'])*|exit \d|true|:)?\s*"""


class Recipe(NamedTuple):
    """A named task: its shell text, and the names of the tasks that it also runs."""

    text: str
    calls: tuple[str, ...] = ()


def expanded(recipes: Mapping[str, Recipe], name: str) -> str:
    """The text of a task and of every task that it reaches."""
    seen, waiting = {}, [name]
    while waiting:
        current = waiting.pop()
        if current in recipes and current not in seen:
            seen[current] = recipes[current].text
            waiting += recipes[current].calls
    return "\n".join(seen.values())


def usable(text: str, role: str) -> bool:
    """Whether it does something, ends by itself and, unless it is a build, changes no source."""
    if all(re.fullmatch(_PLACEHOLDER, part.strip()) for part in re.split(r"&&|\n", text)):
        return False
    return not re.search(_WATCHES, text) and (role == "build" or not re.search(_REWRITES, text))


def choose(recipes: Mapping[str, Recipe]) -> Iterator[tuple[str, str]]:
    """Each role that has a usable task, with that task's name."""
    for role, names in NAMES.items():
        present = (name for name in names if name in recipes)
        if name := next((name for name in present if usable(expanded(recipes, name), role)), ""):
            yield role, name


def runner_tasks(found: Survey, folder: str) -> dict[str, Task]:
    """By role, what a folder's Makefile, justfile or Taskfile offers."""
    tasks: dict[str, Task] = {}
    for program, names, read in _RUNNERS:
        if path := found.file(folder, *names):
            for role, name in choose(read(found, path)):
                tasks.setdefault(role, Task(f"{program} {name}", f"{path}: {name}"))
    return tasks


def _rules(found: Survey, path: str) -> Iterator[tuple[list[str], Recipe]]:
    """The words before the colon of each rule, and its recipe."""
    text = re.sub(r"(?m)^[ \t]*#.*\n|[ \t]#.*|\\\n", "", found.text(path))
    for match in re.finditer(
        r"(?m)^@?(\w[^:\n]*)::?(?![:=])(.*)((?:\n(?:[ \t].*)?)*)(?<!\n)", text
    ):
        needs, _, inline = match[2].partition(";")
        if "=" not in needs:
            body = inline + match[3]
            nested = re.findall(r"(?:\bmake|\bjust|MAKE[)}]) +(?:-\S+ +)*([\w-]+)", body)
            yield match[1].split(), Recipe(body, (*re.findall(r"[\w./-]+", needs), *nested))


def _makefile(found: Survey, path: str) -> dict[str, Recipe]:
    recipes: dict[str, Recipe] = {}
    for targets, recipe in _rules(found, path):
        for target in targets if "=" not in "".join(targets) else ():
            earlier = recipes.get(target, Recipe(""))
            recipes[target] = Recipe(earlier.text + recipe.text, earlier.calls + recipe.calls)
    return recipes


def _justfile(found: Survey, path: str) -> dict[str, Recipe]:
    """The recipes that need no argument."""
    return {
        name: recipe
        for (name, *parameters), recipe in _rules(found, path)
        if all("=" in parameter or parameter[0] == "*" for parameter in parameters[:1])
    }


def _taskfile(found: Survey, path: str) -> dict[str, Recipe]:
    return {
        name: structured(task, text=("cmd", "cmds"), calls=("deps", "task"))
        for name, task in table(found.data(path), "tasks").items()
    }


def structured(task: object, text: tuple[str, ...], calls: tuple[str, ...]) -> Recipe:
    """A task given as a string, a list of steps, or a mapping with these keys."""
    lines: list[str] = []
    names: list[str] = []
    waiting = [task]
    while waiting:
        step = waiting.pop()
        if isinstance(step, str):
            lines.append(step)
        elif step:
            waiting += step if isinstance(step, list) else map(table(step).get, text)
            names += (name for key in calls for name in strings(table(step).get(key)))
    return Recipe("\n".join(lines), tuple(names))


_RUNNERS = (
    ("just", ("justfile", ".justfile"), _justfile),
    ("task", ("Taskfile.yml", "Taskfile.yaml"), _taskfile),
    ("make", ("GNUmakefile", "Makefile"), _makefile),
)
