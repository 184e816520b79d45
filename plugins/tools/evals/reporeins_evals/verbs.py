"""`eval list`, `eval report`, `eval compare` and `eval calibrate`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from reporeins.api import Refusal, cli
from reporeins_evals import display, results, summaries
from reporeins_evals.display import say
from reporeins_evals.settings import BASELINE, HARNESS, RESULTS
from reporeins_runtime.errors import did_you_mean

POSITIVE = click.FloatRange(0, 1e6, min_open=True)
results_option = click.option(
    "--results",
    "folders",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Read these folders of trials, in place of the project's.",
)


def judge_options[F: Callable[..., Any]](command: F) -> F:
    options = [
        click.option("--judge-model", metavar="M", help="A model of another family."),
        click.option("--judge-harness", metavar="ID", help="The client that runs the judge."),
        click.option("--judge-script", default="", metavar="FILE", help="Rehearse the judge."),
        click.option("--jobs", type=click.IntRange(1, 64), default=4, help="Sessions at once (4)."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.command("list")
@cli.json_option
@cli.project_options
def list_scenarios(root: Path, as_json: bool) -> None:
    """List the scenarios."""
    from reporeins.api.tree import Tree
    from reporeins_evals import scenarios
    from reporeins_runtime.human import visible

    found = scenarios.load(Tree(root)).values()
    if as_json:
        keys = ("id", "title", "kind", "needs", "shipped")
        listed = [{key: getattr(scenario, key) for key in keys} for scenario in found]
        cli.print_json({"version": scenarios.VERSION, "scenarios": listed})
        return
    rows = [
        (s.id, "shipped" if s.shipped else "project", ", ".join(s.needs) or "-", s.title)
        for s in found
    ]
    cli.print_table([("ID", "FROM", "NEEDS", "TITLE"), *([*map(visible, row)] for row in rows)])
    say("Next: `reporeins eval --scenario ID --dry-run`.")


@click.command()
@results_option
@cli.json_option
@cli.project_options
def report(root: Path, folders: Sequence[Path], as_json: bool) -> None:
    """Show the stored trials, by scenario and variant."""
    groups = summaries.report(results.load(folders or [root / RESULTS]).values())
    if as_json:
        cli.print_json({"version": results.VERSION, "groups": groups})
        return
    for group in groups:
        display.report(group)
    say("Next: `reporeins eval compare`." if groups else "No trials yet. Next: `reporeins eval`.")


@click.command()
@click.option("--variant", default=HARNESS, metavar="NAME", help="The one to test (harness).")
@click.option("--against", metavar="NAME", help="The one to hold it against; each, unless given.")
@results_option
@cli.json_option
@cli.project_options
def compare(
    root: Path, variant: str, against: str | None, folders: Sequence[Path], as_json: bool
) -> None:
    """Pair the stored trials, and give a verdict. Exits with 1 for HURTS."""
    if variant == against:
        raise click.UsageError("--variant and --against must differ")
    trials = results.load(folders or [root / RESULTS]).values()
    names = summaries.variants(trials)
    for name in (variant, against):
        if names and name and name not in (*names, HARNESS, BASELINE):
            raise Refusal(f"no stored trial is of '{name}'", remedy=did_you_mean(name, names))
    if against:
        found = summaries.compare(trials, variant, against)
    else:
        found = summaries.against_each(trials, variant)
    if as_json:
        cli.print_json({"version": results.VERSION, "comparisons": found})
    else:
        for comparison in found:
            display.comparison(comparison)
        if not found:
            say(f"No pairs yet. Stored variants: {', '.join(names) or 'none'}.")
            say(f"Next: `reporeins eval --variant {variant} --variant {against or BASELINE}`.")
    if any(comparison["verdict"] == "HURTS" for comparison in found):
        raise SystemExit(1)


@click.command()
@judge_options
@cli.yes_option
@click.option("--dry-run", is_flag=True, help="Show the plan, and stop.")
@cli.json_option
@cli.project_options
def calibrate(
    root: Path, judge_script: str, jobs: int, yes: bool, dry_run: bool, as_json: bool, **given: Any
) -> None:
    """Measure how far the judge agrees with labelled cases. Exits with 1 under 80%."""
    from threading import Event

    from attrs import asdict

    from reporeins.api.live import sessions
    from reporeins_evals import agreement, calibration, clients, modes, rubric

    compilation, settings = modes.load(root, given)
    if not settings.judge_model:
        raise Refusal("no judge is named", remedy="Pass --judge-model, or set evals.judge_model.")
    tree, stop = compilation.build.tree, Event()
    axes, earlier = rubric.load(tree), agreement.load(tree)
    cases = calibration.load(tree, axes)
    name = settings.judge_model + " (scripted)" * bool(judge_script)
    say(f"Cases for {name}: {len(cases)}, at one or two sessions each.", err=True)
    if dry_run:
        if as_json:
            cli.print_json({"version": agreement.VERSION, "judge": name, "cases": len(cases)})
        return
    script = sessions.read_script(judge_script) if judge_script else None
    judge = clients.judge(compilation.build.config, settings, script, axes, stop)
    if not (yes or judge_script):
        cli.confirm(f"Spend on {len(cases)} cases?")
    result = calibration.run(judge, cases, jobs, stop)
    with modes.quietly(as_json):
        cli.write(root, [agreement.edit(earlier, name, result)])
    if as_json:
        verdict = {"version": agreement.VERSION, "judge": name, "passed": not result.fault}
        cli.print_json(verdict | asdict(result))
    else:
        cli.print_table([(axis, f"{share:.0%}") for axis, share in result.axes.items()], "  ")
        say(f"Agreement {result.agreement:.1%} on {result.labels} labels; bias {result.bias:+.2f}.")
        say(f"The judge fails: it {result.fault}." if result.fault else "The judge passes.")
    if result.fault:
        raise SystemExit(1)


COMMANDS = [list_scenarios, report, compare, calibrate]
