"""Scores that need no model: whether the install is whole, and how good its content is."""

from collections.abc import Iterator, Sequence
from math import floor
from statistics import fmean

from reporeins.api import Finding, Score, health
from reporeins.api.compilation import Compilation

INSTALL = "install/"
PROBES = {
    "budget": ("budget.",),
    "duplication": ("duplicate.",),
    "source": ("source.", "config."),
    "guards": ("canary.", "hook.", "runtime.", "git-hooks"),
    "other": ("",),
}
"""Each takes the findings whose code starts so, and that no earlier one took."""
COSTS = {"critical": 1, "warning": 0.2, "info": 0}


def completeness(compilation: Compilation) -> Iterator[Score]:
    """What a clone gets: files that only one checkout has are no part of it."""
    wrong = {step.path for step in compilation.steps if not step.local}
    wrong |= {kept.path for kept in compilation.kept if kept.why == "edited"}
    rest = set(wrong)
    for harness, output in compilation.outputs.items():
        paths = {change.path for change in output.changes if not change.local}
        rest -= paths
        if paths:
            yield _share(harness, 1 - len(paths & wrong) / len(paths), paths & wrong)
    texts = {path for harness in compilation.build.harnesses for path in harness.instruction_files}
    parts = {"instructions": rest & {"AGENTS.md", *texts}}
    parts["runtime"] = {path for path in rest if path.startswith(".reporeins/")}
    parts["wiring"] = rest - parts["instructions"] - parts["runtime"]
    yield from (_share(name, float(not paths), paths) for name, paths in parts.items())


def _share(name: str, value: float, wrong: set[str]) -> Score:
    return Score(INSTALL + name, value, f"not as compiled: {_some(sorted(wrong))}" * bool(wrong))


def quality(compilation: Compilation) -> Iterator[Score]:
    """Doctor's findings by topic. Drift is left to `completeness`."""
    topics: dict[str, dict[str, Finding]] = {name: {} for name in PROBES}
    for finding in health.examine(compilation.build.root).findings:
        if COSTS[finding.severity] and not finding.code.startswith("drift."):
            topic = next(name for name in PROBES if finding.code.startswith(PROBES[name]))
            topics[topic][f"{finding.code} {finding.file}".strip()] = finding
    for name, findings in topics.items():
        lost = sum(COSTS[finding.severity] for finding in findings.values())
        yield Score(f"quality/{name}", round(max(0.0, 1 - lost), 6), _some([*findings]))


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + f" and {len(names) - 3} more" * (len(names) > 3)


def totals(scores: Sequence[Score]) -> dict[str, int]:
    """Out of 100 and rounded down, so that only a whole install has 100."""
    install = [score.value for score in scores if score.axis.startswith(INSTALL)]
    others = [score.value for score in scores if not score.axis.startswith(INSTALL)]
    parts = {"install": install, "quality": others}
    return {name: floor(round(100 * fmean(values), 6)) for name, values in parts.items()}
