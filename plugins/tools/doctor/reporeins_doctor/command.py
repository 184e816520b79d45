"""`doctor`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs
import click

from reporeins.api import Finding, cli, health
from reporeins_runtime.errors import located
from reporeins_runtime.progress import waiting

from . import budget

if TYPE_CHECKING:
    from reporeins.api.compilation import Compilation
    from reporeins.api.live.proof import Proof

MOST_OF_A_KIND = 5


@click.command()
@click.option("--fix", is_flag=True, help="Repair what is mechanical, with backups; check again.")
@click.option(
    "--live",
    is_flag=True,
    help="Also start each installed client on a copy. That runs the project's hooks.",
)
@cli.dry_run_option
@cli.json_option
@cli.project_options
def doctor(root: Path, fix: bool, live: bool, dry_run: bool, as_json: bool) -> None:
    """Check that the install works, without a model. Exit with 1 on a critical finding."""
    if dry_run and not fix:
        raise click.UsageError("--dry-run goes with --fix: without it nothing is written.")
    repair = health.repair(root, dry_run=dry_run, quiet=as_json) if fix else None
    report = repair.report if repair else health.examine(root)
    proofs = _prove(report.compilation, as_json) if live and report.compilation else []
    report = report.plus(finding for proof in proofs for finding in proof.findings)
    if as_json:
        cli.print_json(_as_data(report, repair, proofs))
    else:
        _show(report)
    if report.critical:
        raise SystemExit(1)


def _prove(compilation: Compilation, quiet: bool) -> list[Proof]:
    from reporeins.api.live.proof import prove, rows

    proofs = []
    for harness in compilation.build.harnesses:
        with waiting(f"Running {harness.title}"):
            proofs.append(prove(compilation, harness))
    if not quiet:
        cli.print_table(rows(proofs))
        click.echo()
    return proofs


def _as_data(
    report: health.Report, repair: health.Repair | None, proofs: Sequence[Proof]
) -> dict[str, Any]:
    compilation = report.compilation
    data: dict[str, Any] = {
        "score": report.score,
        "healthy": report.score == 100,
        "findings": [f._asdict() | {"fix": health.is_mechanical(f)} for f in report.findings],
        "tokens": budget.spent(compilation) if compilation else {},
        "budget": compilation and budget.limit(compilation),
    }
    if repair:
        data["repaired"] = sorted({step.path for step in repair.steps})
        data["backups"] = list(map(str, repair.backups))
    return data | ({"live": list(map(attrs.asdict, proofs))} if proofs else {})


def _show(report: health.Report) -> None:
    kinds: dict[tuple[str, str], list[Finding]] = {}
    for finding in report.findings:
        kinds.setdefault((finding.severity, finding.code), []).append(finding)
    for (severity, code), found in kinds.items():
        for f in found[:MOST_OF_A_KIND]:
            message, file, remedy = map(_printable, (f"{f.message} [{code}]", f.file, f.remedy))
            click.echo(f"{severity}: {located(message, file, f.line, remedy)}")
        if more := found[MOST_OF_A_KIND:]:
            click.echo(f"{severity}: {len(more)} more of [{code}]; --json lists them")
    if report.compilation and (spent := budget.spent(report.compilation)):
        tokens = ", ".join(f"{harness} {number:,}" for harness, number in spent.items())
        click.echo(f"Tokens always loaded: {tokens} (budget {budget.limit(report.compilation):,}).")
    counts = Counter(f.severity for f in report.findings if f.severity != "info")
    summary = ", ".join(f"{number} {severity}" for severity, number in counts.items())
    click.echo(f"Health {report.score}/100: {summary or 'healthy'}.")
    if report.repairable:
        click.echo(f"`reporeins doctor --fix` repairs {len(report.repairable)} of these.")


def _printable(text: str) -> str:
    """Findings quote the repository, whose text must not steer the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
