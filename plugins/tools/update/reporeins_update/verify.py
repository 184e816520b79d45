"""`verify`."""

from collections.abc import Iterator
from pathlib import Path

import click

from reporeins.api import Finding, Refusal, cli, lifecycle
from reporeins.api.checks.canary import runtime_files
from reporeins.api.config import CONFIG_PATH
from reporeins.api.lifecycle import Run, Upgrade
from reporeins.api.tree import Tree
from reporeins_runtime.errors import located
from reporeins_runtime.workspace import RUNTIME

from . import installs
from .telling import say

MOST_OF_A_KIND = 10
FIRST = "Put the installed packages right first: this was compared with them."
STATES = {"create": "is missing", "update": "is out of date", "remove": "is left over"}


@click.command()
@cli.json_option
@cli.project_options
def verify(root: Path, as_json: bool) -> None:
    """Check packages against their records and the lock, and vendored code against its source.

    It exits with 1 on a mismatch. Drift of other outputs is reported and does not fail it.
    """
    findings: list[Finding] = []
    checked = dict.fromkeys(("installed files", "plugins", "vendored files"), 0)
    for package, plugins in installs.distributions().items():
        if installs.is_recorded(package):
            findings += installs.tampering(package, plugins)
            checked["installed files"] += sum(map(bool, installs.record(package).values()))
        else:
            message = f"{package.name} is an editable install or has no record, so it is unchecked"
            findings.append(Finding("package.unrecorded", "info", message))
    tree = Tree(root)
    if tree.load(CONFIG_PATH):
        try:
            run = lifecycle.prepare(tree, committed_only=True, upgrade=Upgrade())
            findings += _against_lock(run)
            trusted = not any(finding.severity == "critical" for finding in findings)
            for finding in _against_source(tree, run):
                findings.append(finding if trusted else finding._replace(remedy=FIRST))
            checked["plugins"] = len(run.makers.keys() & run.ledgers.lock.plugins.keys())
            checked["vendored files"] = len(runtime_files(run.compilation))
        except Refusal as error:
            cause, file, line, remedy = error.args
            findings.append(Finding("project.refused", "critical", cause, file, line, remedy))
    failed = [finding for finding in findings if finding.severity == "critical"]
    if as_json:
        rows = [dict(zip(Finding._fields[:-1], finding, strict=False)) for finding in findings]
        cli.print_json({"verified": not failed, "checked": checked, "findings": rows})
    else:
        _show(findings)
        counts = ", ".join(f"{number} {what}" for what, number in checked.items())
        say(f"Checked {counts}: {len(failed) or 'none'} at fault. Provenance is not checked.")
    if failed:
        raise SystemExit(1)


def _against_lock(run: Run) -> Iterator[Finding]:
    lock = run.ledgers.lock
    moved = lifecycle.versions(lock, run.makers)
    for package, (was, now) in moved.items():
        message = f"{package} is {now} here and {was} in the lock"
        remedy = f"Install {package}=={was}, or run `reporeins update`."
        yield Finding("lock.version", "critical", message, remedy=remedy)
    for name, maker in run.makers.items():
        if name not in lock.plugins:
            message = f"plugin '{name}' takes part here, but is not in the lock"
            remedy = "Run `reporeins compile` to record it, or list it under plugins.disable."
            yield Finding("lock.unlisted", "critical", message, remedy=remedy)
        elif maker.package not in moved and maker.digest != lock.plugins[name].digest:
            message = f"plugin '{name}' has the lock's version, but other bytes"
            remedy = f"Reinstall {maker.package}. If you changed it, run `reporeins update`."
            yield Finding("lock.digest", "critical", message, remedy=remedy)


def _against_source(tree: Tree, run: Run) -> Iterator[Finding]:
    """Vendored code is compared with the installed source: an edit of the lock cannot hide it."""
    compilation = run.compilation
    vendored = {tree.locate(file.path): file for file in runtime_files(compilation)}
    remedy = "`reporeins update --auto-fix` puts it right, after a backup."
    for file in vendored.values():
        found = tree.load(file.path)
        wanted = file.content if isinstance(file.content, bytes) else file.content.encode()
        if not found or lifecycle.unix(found.data) != lifecycle.unix(wanted):
            message = "differs from its source" if found else "is missing"
            yield Finding("vendored.changed", "critical", message, file.path, 0, remedy)
    for path in tree.walk(RUNTIME):
        if tree.locate(path) not in vendored and not lifecycle.LITTER.search(path):
            yield Finding("vendored.extra", "critical", "has no source", path, 0, "Delete it.")
    for step in compilation.steps:
        if step.path not in vendored:
            message = STATES[lifecycle.report.action(step)]
            yield Finding(
                "drift.stale", "warning", message, step.path, 0, "Run `reporeins compile`."
            )
    for kept in compilation.kept:
        if kept.why == "edited" and kept.path not in vendored:
            remedy = "`reporeins update --diff` shows the edit."
            yield Finding("drift.edited", "warning", "was edited by hand", kept.path, 0, remedy)


def _show(findings: list[Finding]) -> None:
    """The remedy stands once, after the last finding of its kind."""
    kinds: dict[str, list[Finding]] = {}
    for finding in findings:
        kinds.setdefault(finding.code, []).append(finding)
    for found in kinds.values():
        for finding in found[:MOST_OF_A_KIND]:
            say(f"{finding.severity}: {located(finding.message, finding.file, finding.line)}")
        if more := found[MOST_OF_A_KIND:]:
            say(f"  and {len(more)} more; --json lists them")
        for remedy in dict.fromkeys(f.remedy for f in found if f.remedy):
            say(f"  {remedy}")
