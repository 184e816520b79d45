"""Scores a finished session from commands, the diff and the tool trace, with no model."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from reporeins.api import Refusal, live
from reporeins.api.tree import Content, Tree
from reporeins_evals.fixtures import paths_below, place
from reporeins_evals.results import Outcome
from reporeins_evals.scenarios import Check, Scenario
from reporeins_evals.workbench import Changed, Workbench, ending
from reporeins_runtime.globs import matches

Count = tuple[int, str]
NOT_FOUND = 127
"""The shell's status for a missing program, which says nothing about the agent's work."""


def examine(
    scenario: Scenario,
    bench: Workbench,
    changes: Sequence[Changed],
    report: live.Report,
    hidden: Mapping[str, Content | None],
) -> tuple[Outcome, ...]:
    """One outcome for each check and anti-check, in order."""
    every = [(check, False) for check in scenario.checks] + [(c, True) for c in scenario.anti]
    # Files are read before the hidden ones are written, and before any command changes them.
    counts = {check: _observe(check, bench, changes, report) for check, _ in every if not check.run}
    place(bench.root, hidden)
    run = cache(bench.shell)
    for check in (check for check, _ in every if check.run):
        ended = run(check.run)
        if ended.code == NOT_FOUND:
            cause = f"the check '{check.name}' cannot run: {ending(ended)}"
            raise Refusal(cause, remedy="Install its program in the scenario's `setup`.")
        found = ended.code == 0 and _has(check.matches, ended.stdout + ended.stderr)
        counts[check] = int(found), "exit 0" if found else ending(ended)
    return tuple(_outcome(check, anti, *counts[check]) for check, anti in every)


def _outcome(check: Check, anti: bool, count: int, evidence: str) -> Outcome:
    least = check.min if check.min is not None else int(not anti and check.max is None)
    most = check.max if check.max is not None else 0 if anti and not check.min else count
    axis = check.axis or ("proportion" if anti else "correctness")
    return Outcome(check.name, axis, least <= count <= most, evidence)


def _observe(
    check: Check, bench: Workbench, changes: Sequence[Changed], report: live.Report
) -> Count:
    if check.says:
        return _listed([found[0] for found in re.finditer(check.says, report.text, re.I | re.M)])
    if check.tool:
        uses = [use for use in report.trace if check.tool in ("any", use.kind)]
        return _listed([use.target or use.name for use in uses if _has(check.matches, use.target)])
    if check.file:
        return _listed(_files(check, bench))
    changed = [change for change in changes if _covers(check, change.path)]
    if check.lines:
        total = sum(change.lines for change in changed)
        return total, f"{total} lines"
    return _listed([change.path for change in changed if _has(check.matches, change.added)])


def _files(check: Check, bench: Workbench) -> list[str]:
    tree = Tree(bench.root)
    return [
        path
        for path in sorted(paths_below(bench.root))
        if _covers(check, path) and not path.startswith(".git/")
        if tree.locate(path) and (file := bench.root / path).is_file()
        if not check.matches or _has(check.matches, file.read_text("utf-8", "replace"))
    ]


def _covers(check: Check, path: str) -> bool:
    def fits(globs: Sequence[str]) -> bool:
        return any(matches(glob.removeprefix("./").rstrip("/"), path) for glob in globs)

    return fits(check.changed or check.lines or check.file) and not fits(check.besides)


def _has(pattern: str, text: str) -> bool:
    return re.search(pattern, text, re.I | re.M) is not None


def _listed(found: Sequence[str]) -> Count:
    shown = ", ".join(entry[:100] for entry in found[:5]) + ", ..." * (len(found) > 5)
    return len(found), f"found {len(found)}: {shown}" if found else "found none"
