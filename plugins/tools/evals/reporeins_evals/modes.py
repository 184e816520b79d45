"""What `eval` does in place of trials: `--static`, `--rubric`, `--scaffold` and `--workflow`."""

import os
import sys
from collections.abc import Mapping
from contextlib import AbstractContextManager, redirect_stdout
from pathlib import Path
from threading import Event
from typing import Any

import click
from attrs import evolve, fields_dict

from reporeins.api import Refusal, cli
from reporeins.api.compilation import Compilation
from reporeins.api.tree import Tree
from reporeins_evals import rubric, scenarios
from reporeins_evals.display import say
from reporeins_evals.settings import EvalSettings
from reporeins_evals.static import totals
from reporeins_runtime.human import visible

VERSION = 1


def load(root: Path, options: Mapping[str, Any]) -> tuple[Compilation, EvalSettings]:
    """The project, and its settings with the command line's laid over them."""
    compilation = cli.load(root)
    given = {
        name: options[name]
        for name in fields_dict(EvalSettings)
        if name != "variants" and options.get(name) is not None
    }
    return compilation, evolve(compilation.build.config.section(EvalSettings), **given)


def quietly(as_json: bool) -> AbstractContextManager[object]:
    """Keeps standard output for JSON."""
    return redirect_stdout(sys.stderr if as_json else sys.stdout)


def static(root: Path, least: int, as_json: bool) -> bool:
    _, scores = cli.evaluate(root)
    total = totals(scores)
    passed = total["install"] >= least
    if as_json:
        axes = [score._asdict() for score in scores]
        cli.print_json({"version": VERSION, **total, "min": least, "passed": passed, "axes": axes})
        return passed
    cli.print_table(
        [(s.axis, int(100 * s.value + 1e-6), visible(s.evidence)) for s in scores], "  "
    )
    say(f"Install {total['install']} of 100, and it needs {least}. Quality {total['quality']}.")
    if min(total.values()) < 100:
        say(f"Next: `reporeins {'compile' if total['install'] < 100 else 'doctor'}`.")
    return passed


def show_rubric(root: Path) -> bool:
    tree = Tree(root)
    rubric.load(tree)
    click.echo(rubric.text_of(tree).rstrip("\n"))
    return True


def scaffold(
    compilation: Compilation, settings: EvalSettings, wanted: int, yes: bool, dry_run: bool
) -> bool:
    from reporeins_evals.pool import interruptible
    from reporeins_evals.scaffold import TRIES_EACH, make
    from reporeins_evals.workbench import Limits

    tree, commands = compilation.build.tree, compilation.build.config.commands
    test = settings.test or commands.get("test", "")
    setup = commands.get("install", "") if settings.setup is None else settings.setup
    if not test:
        raise Refusal("config has no test command", remedy="Pass --test, or set commands.test.")
    known = [*scenarios.load(tree).values()]
    lines = " and ".join(f"`{line}`" for line in (setup, test) if line)
    say(f"This runs {lines} twice in copies of up to {TRIES_EACH * wanted} commits.", err=True)
    if not yes:
        cli.confirm("Go ahead?")
    with interruptible():
        edits = make(tree, known, wanted, test, setup, Limits.of(settings, tree.root, Event()))
    if not edits:
        cause = "no new commit changed code and tests so that the tests fail before and pass after"
        raise Refusal(cause, remedy="If they fail after, check --setup and --test.")
    cli.write(tree.root, edits, dry_run=dry_run)
    if not dry_run:
        say(f"Next: read each prompt, then `reporeins eval --scenario {Path(edits[0].path).stem}`.")
    return True


def workflow(compilation: Compilation, settings: EvalSettings, shards: int, dry_run: bool) -> bool:
    from reporeins.api.live import sessions
    from reporeins_evals.workflow import PATH, edit

    build = compilation.build
    if os.path.lexists(build.root / PATH):
        raise Refusal("exists, and is yours", PATH, remedy="Edit it, or delete it first.")
    harness, driver = sessions.choose(build.config, settings.harness)
    _, judge = sessions.choose(build.config, settings.judge_harness or harness.id)
    cli.write(build.root, [edit(build, harness.id, [driver, judge], shards)], dry_run=dry_run)
    if not dry_run:
        say("Next: set the variable and the secrets that its first lines name, and commit it.")
    return True
