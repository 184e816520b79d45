"""From a stack's clues and packages to signals."""

import re
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from itertools import islice

from reporeins.api import Signal
from reporeins.api.clues import Clue, Containing, Package, Task
from reporeins.api.survey.dependencies import declared
from reporeins.api.survey.files import Survey, folder_of, matches, survey
from reporeins.api.survey.tasks import runner_tasks
from reporeins.api.tree import Tree

MAX_EVIDENCE = 3
"""How many folders are shown for one stack."""


def runner_signals(tree: Tree) -> list[Signal]:
    """The commands of the root's task runner, which belong to no stack."""
    return _command_signals("", survey(tree).once(runner_tasks, ""))


def stack_signals(
    tree: Tree,
    name: str,
    clues: Iterable[Clue],
    areas: Mapping[str, Iterable[Clue]],
    toolchain: str,
) -> list[Signal]:
    found = survey(tree)
    sightings = _sightings(found, clues)
    if not sightings:
        return []
    rest = [
        Signal("profile", area, evidence, folder=folder_of(path))
        for area, signs in areas.items()
        for path, evidence in _sightings(found, signs)[:1]
    ]
    for package in import_module(toolchain).packages(found) if toolchain else ():
        rest += _package_signals(found, package, toolchain)
    unread = {path: f" (not read: {why})" for path, why in found.problems.items()}
    return [
        Signal("stack", name, evidence + unread.get(path, ""), folder=folder_of(path))
        for path, evidence in sightings
    ] + rest


def _package_signals(found: Survey, package: Package, toolchain: str) -> list[Signal]:
    """A task runner in the package's folder knows better than the stack's defaults."""
    runner = found.once(runner_tasks, package.folder)
    own = {role: task for role, task in package.tasks.items() if role not in runner}
    reach = toolchain if package.recursive else f"{toolchain} in {package.folder}"
    signals = _command_signals(package.folder, own, reach)
    if package.folder:
        return signals + _command_signals(package.folder, runner)
    return [Signal("name", package.name, package.manifest), *signals] if package.name else signals


def _command_signals(folder: str, tasks: Mapping[str, Task], toolchain: str = "") -> list[Signal]:
    return [
        Signal("command", role, task.evidence, task.line, folder, toolchain)
        for role, task in tasks.items()
    ]


def _sightings(found: Survey, clues: Iterable[Clue]) -> list[tuple[str, str]]:
    """A path and its evidence for each of the shallowest folders in which a clue holds."""
    by_folder: dict[str, tuple[str, str]] = {}
    for clue in clues:
        for path, evidence in islice(_holds(found, clue), MAX_EVIDENCE):
            by_folder.setdefault(folder_of(path), (path, evidence))
    return sorted(by_folder.values(), key=lambda seen: seen[0].count("/"))[:MAX_EVIDENCE]


def _holds(found: Survey, clue: Clue) -> Iterator[tuple[str, str]]:
    if isinstance(clue, Containing):
        for path in found.find(clue.files):
            if match := re.search(clue.regex, found.text(path)):
                yield path, f"{path}: {match[0].strip()}" if match[0] else path
    elif ":" in clue:
        source, _, name = clue.partition(":")
        registry, _, dev = source.partition("+")
        for dependency in declared(found, registry):
            if (dev or not dependency.dev) and matches(name, dependency.name):
                yield dependency.file, dependency.evidence
    else:
        yield from ((path, path) for path in found.find(clue))
