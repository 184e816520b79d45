"""The `dispatch` gate: agents run on the models that config routes, with skills that exist."""

from __future__ import annotations

import re

from reporeins_runtime.errors import Refusal
from reporeins_runtime.globs import starred

from .project import CONFIG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .project import Project

PIN = re.compile(r"^model[ \t]*[:=](.*(?:\n[ \t]*- .*)*)", re.MULTILINE | re.IGNORECASE)


def check(project: Project) -> Iterator[Refusal]:
    settings = project.settings
    for file, skill in settings["foreign_skills"]:
        if not any(project.find(f"{f}/{skill}", "SKILL.md") for f in settings["skill_folders"]):
            remedy = f"Run `reporeins new skill {skill}`, or take it off the list."
            cause = f"lists the skill {skill}, which does not exist"
            yield Refusal(cause, file, project.line_of(file, skill), remedy)
    for model in sorted({m for models in settings["routing"].values() for m in models.values()}):
        yield from _unallowed(project, model, CONFIG, project.line_of(CONFIG, model))
    for folder, harnesses in settings["agent_folders"].items():
        routes = {
            route: [models[harness] for harness in harnesses if harness in models]
            for route, models in settings["routing"].items()
        }
        for path in project.walk(folder):
            if path.lower().endswith((".md", ".toml")):
                yield from _agent(project, path, routes)


def _agent(project: Project, path: str, routes: dict[str, list[str]]) -> Iterator[Refusal]:
    pins, line = _pins(project.read(path), path)
    route = project.settings["route_of"].get(path.rpartition("/")[2].partition(".")[0], "")
    routed = sorted({model for models in routes.values() for model in models})
    expected = routes.get(route) or routed
    remedy = "Change the routing under `models` in config, or the pin, and run `reporeins compile`."
    for pin in pins:
        if expected and pin not in expected:
            what = f"{route} is routed" if routes.get(route) else "config routes only"
            yield Refusal(f"pins {pin}, but {what} to {', '.join(expected)}", path, line, remedy)
        if pin not in routed:
            yield from _unallowed(project, pin, path, line)


def _pins(text: str, path: str) -> tuple[list[str], int]:
    """From an agent's frontmatter, or from the top of its TOML."""
    if path.lower().endswith(".toml"):
        head = re.sub(r'(?s)""".*?"""' r"|'''.*?'''", lambda m: "\n" * m[0].count("\n"), text)
        head = head.partition("\n[")[0]
    else:
        start, fence, rest = text.partition("---")
        head = start + rest.partition("\n---")[0] if fence and not start.strip() else ""
    found = PIN.search(head)
    if not found:
        return [], 0
    words = re.split(r",|\n\s*- ", re.sub(r"\s#.*", "", found[1]))
    pins = [word.strip() for word in words]
    if pins[0].startswith("["):
        pins[0], pins[-1] = pins[0][1:], pins[-1].removeprefix("[").removesuffix("]")
    pins = [pin.strip("\"' ") for pin in pins]
    return [pin for pin in pins if pin not in ("", "inherit")], head.count(
        "\n", 0, found.start()
    ) + 1


def _unallowed(project: Project, model: str, path: str, line: int) -> Iterator[Refusal]:
    allowed = project.settings["allowed_models"]
    if allowed and not any(starred(pattern, model) for pattern in allowed):
        remedy = f"gates.allowed_models has: {', '.join(allowed)}."
        yield Refusal(f"names the model {model}, which is not allowed", path, line, remedy)
