"""The `eval` command and its modes. Each imports what it needs, so that reports stay quick."""

import re
from pathlib import Path
from typing import Any

import click

from reporeins.api import cli
from reporeins_evals import verbs
from reporeins_evals.verbs import POSITIVE

RUN = {"scenarios", "variants", "repeats", "shard", "jobs", "gate", "script", "judge_script"}
RUN |= {"same_family", "fresh", "yes", "dry_run", "as_json"}
SETTINGS = {"harness", "producer_model", "judge_model", "judge_harness"}
SETTINGS |= {"timeout", "max_turns", "max_cost"}
MODES = {
    "static": {"least", "as_json"},
    "rubric": set(),
    "scaffold": {"repeats", "test", "setup", "timeout", "yes", "dry_run"},
    "workflow": {"harness", "judge_harness", "dry_run"},
}
"""The options that go with each."""


def _shard(context: click.Context, option: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,4})/(\d{1,4})", text.strip())
    if not (found and 1 <= int(found[1]) <= int(found[2])):
        raise click.BadParameter("expected K/N with K from 1 to N, such as 2/4")
    return int(found[1]), int(found[2])


@click.group("eval", invoke_without_command=True, commands=verbs.COMMANDS)
@click.option("--scenario", "scenarios", multiple=True, metavar="ID", help="Only these; * is any.")
@click.option(
    "--variant",
    "variants",
    multiple=True,
    metavar="NAME",
    help="harness, baseline, without:ITEM or one of config's. The first two unless given.",
)
@click.option(
    "--n",
    "repeats",
    type=click.IntRange(1, 1000),
    default=3,
    help="Trials of each scenario and variant, or scenarios to scaffold (3).",
)
@click.option("--harness", metavar="ID", help="The client that does the work.")
@click.option("--producer-model", metavar="M", help="Its model.")
@verbs.judge_options
@click.option("--same-family", is_flag=True, help="Accept a judge of the producer's family.")
@click.option("--timeout", type=POSITIVE, metavar="SECONDS", help="For each session (600).")
@click.option("--max-turns", type=click.IntRange(1), help="For each session (60).")
@click.option("--max-cost", type=POSITIVE, metavar="USD", help="For each session (2).")
@click.option("--shard", default="1/1", callback=_shard, metavar="K/N", help="Run one part.")
@click.option("--fresh", is_flag=True, help="Also run the trials that are already stored.")
@click.option("--gate", default="", metavar="ITEM", help="Exit with 1 unless this item holds up.")
@click.option("--script", default="", metavar="good|bad|FILE", help="Rehearse, with no model.")
@click.option("--static", is_flag=True, help="Score the install and its content, with no model.")
@click.option(
    "--min", "least", type=click.IntRange(0, 100), default=100, help="For --static (100)."
)
@click.option("--rubric", is_flag=True, help="Print the judge's instructions and axes.")
@click.option("--scaffold", is_flag=True, help="Make scenarios from this repository's history.")
@click.option("--test", metavar="COMMAND", help="For --scaffold; {tests} is a commit's test files.")
@click.option("--setup", metavar="COMMAND", help="For --scaffold; it prepares each copy.")
@click.option(
    "--workflow",
    type=click.IntRange(1, 256),
    is_flag=False,
    flag_value=4,
    metavar="[SHARDS]",
    help="Write a GitHub Actions workflow (4 shards).",
)
@cli.yes_option
@click.option("--dry-run", is_flag=True, help="Show the plan or the diff, and stop.")
@cli.json_option
@cli.project_options
@click.pass_context
def eval_command(context: click.Context, /, root: Path, **options: Any) -> None:
    mode = _mode(context, options)
    if context.invoked_subcommand:
        return
    from reporeins_evals import modes

    if mode == "static":
        passed = modes.static(root, options["least"], options["as_json"])
    elif mode == "rubric":
        passed = modes.show_rubric(root)
    else:
        compilation, settings = modes.load(root, options)
        if mode == "scaffold":
            asked = (options[name] for name in ("repeats", "yes", "dry_run"))
            passed = modes.scaffold(compilation, settings, *asked)
        elif mode == "workflow":
            passed = modes.workflow(compilation, settings, options["workflow"], options["dry_run"])
        else:
            from reporeins_evals import running

            chosen = running.Options(**{name: options[name] for name in RUN})
            passed = running.run(compilation, settings, chosen)
    context.exit(0 if passed else 1)


def _mode(context: click.Context, options: dict[str, Any]) -> str:
    """Refuses an option that would do nothing."""
    given = {
        option.name: option.opts[0]
        for option in context.command.params
        if option.name
        if context.get_parameter_source(option.name) == click.core.ParameterSource.COMMANDLINE
    }
    if verb := context.invoked_subcommand:
        for flag in given.values():
            raise click.UsageError(f"options go after `{verb}`, but {flag} is before it")
    mode = next((name for name in MODES if options[name]), "")
    allowed = {mode, "root", *MODES.get(mode, RUN | SETTINGS)}
    for name in (name for name in given if name not in allowed):
        home = next((f"--{other}" for other in MODES if name in MODES[other]), "")
        cause = f"does not go with --{mode}" if mode else f"goes with {home}"
        raise click.UsageError(f"{given[name]} {cause}")
    if options["gate"] and (options["variants"] or options["shard"] != (1, 1)):
        raise click.UsageError("--gate chooses its own variants, and takes no --shard")
    return mode
