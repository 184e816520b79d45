"""A project's health, and the repairs that need no judgment.

report = examine(root)
if report.repairable:
    report = repair(root).report
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from reporeins.api import Edit, Finding, Refusal
from reporeins.api.checks import RECOMPILE
from reporeins.api.compilation import Compilation, Step
from reporeins.api.tree import Tree
from reporeins.cli import report as printing
from reporeins.pipeline import prepare
from reporeins.writer.turns import turn

PENALTIES = {"critical": 30, "warning": 5, "info": 0}
MOST_ROUNDS = 4
"""Each round takes one repair of a file, since the next must start from the result."""


class Report(NamedTuple):
    """What the selected plugins found."""

    compilation: Compilation | None
    """None where the project does not compile; the one finding then says why."""
    findings: Sequence[Finding]

    @property
    def critical(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "critical"]

    @property
    def repairable(self) -> list[Finding]:
        return list(filter(is_mechanical, self.findings))

    @property
    def score(self) -> int:
        """From 0 to 100. Each kind of fault counts once, however many files have it."""
        kinds = {(finding.code, finding.severity) for finding in self.findings}
        lost = sum(PENALTIES[severity] for _, severity in kinds)
        return max(0, 100 - lost) if self.compilation else 0

    def plus(self, findings: Iterable[Finding]) -> Report:
        """With more findings: each once, the gravest first."""
        distinct = {finding[:-1]: finding for finding in (*self.findings, *findings)}.values()
        return self._replace(findings=sorted(distinct, key=lambda f: -PENALTIES[f.severity]))


class Repair(NamedTuple):
    """What was written, and the health of the project afterwards."""

    steps: Sequence[Step]
    backups: Sequence[Path]
    report: Report


def is_mechanical(finding: Finding) -> bool:
    return bool(finding.fix) or finding.remedy == RECOMPILE


def examine(root: Path) -> Report:
    """Run every selected plugin's checks. It changes nothing in the project."""
    return examine_tree(Tree(root))


def examine_tree(tree: Tree) -> Report:
    """The same for a tree that may have pending changes laid over it."""
    try:
        run = prepare(tree)
    except Refusal as refusal:
        return Report(None, [_critical("compile.refused", refusal)])
    findings = list(run.compilation.notices)
    for plugin in run.plugins.loaded:
        try:
            findings += plugin.call("validate", compilation=run.compilation) or ()
        except Refusal as refusal:
            findings.append(_critical("check.failed", refusal))
    return Report(run.compilation, ()).plus(findings)


def _critical(code: str, refusal: Refusal) -> Finding:
    remedy = refusal.remedy or "Correct it: other checks wait for that."
    return Finding(code, "critical", refusal.cause, refusal.file, refusal.line, remedy)


def fixes(findings: Iterable[Finding]) -> list[Edit]:
    """Edits that can be made together: of two findings about one file, the first has its way."""
    edits: dict[str, Edit] = {}
    for finding in findings:
        if not any(edit.path in edits for edit in finding.fix):
            edits |= {edit.path: edit for edit in finding.fix}
    return list(edits.values())


def repair(root: Path, *, dry_run: bool = False, quiet: bool = False) -> Repair:
    """Make the findings' edits, with backups, and compile; then examine again.

    Content that was edited by hand stays. A dry run shows the first round, and the report as it is.
    """
    report = examine(root)
    steps: list[Step] = []
    backups = []
    for _ in range(MOST_ROUNDS):
        if not report.repairable:
            break
        with turn(root, dry_run) as tree:
            run = prepare(tree, fixes(report.findings))
            folder = None if dry_run else run.apply()
        steps += run.compilation.steps
        backups += [folder] if folder else []
        if not quiet:
            printing.steps(run.compilation.steps, dry_run, folder)
        if dry_run or not run.compilation.steps:
            break
        report = examine(root)
    return Repair(steps, backups, report)
