"""`eval` itself: plan, say what it will cost and touch, ask, run and report."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Event

from attrs import asdict, evolve, frozen

from reporeins.api import Refusal, cli, live
from reporeins.api.compilation import Compilation
from reporeins.api.live import sessions
from reporeins_evals import batch, clients, display, plan, results, rubric, stats, summaries
from reporeins_evals.display import say
from reporeins_evals.plan import WITHOUT, Cell, Choices, Plan
from reporeins_evals.results import Conditions, Trial
from reporeins_evals.settings import BASELINE, HARNESS, RESULTS, EvalSettings
from reporeins_evals.trials import Rig
from reporeins_evals.workbench import Limits


@frozen
class Options:
    """The command line, less what overrides a setting."""

    scenarios: Sequence[str]
    variants: Sequence[str]
    repeats: int
    shard: tuple[int, int]
    jobs: int
    gate: str
    script: str
    judge_script: str
    same_family: bool
    fresh: bool
    yes: bool
    dry_run: bool
    as_json: bool


def choices_of(settings: EvalSettings, options: Options) -> Choices:
    """Needs `settings.harness` to be chosen."""
    if options.judge_script and not settings.judge_model:
        raise Refusal("--judge-script stands in for a judge", remedy="Add --judge-model.")
    if options.script and settings.judge_model and not options.judge_script:
        settings = evolve(settings, judge_model="")  # a rehearsal spends nothing
    scripts = [Path(name).name for name in (options.script, options.judge_script) if name]
    conditions = Conditions(
        settings.harness,
        settings.producer_model,
        settings.judge_model,
        clients.overridden(settings.producer_model, settings.judge_model, options.same_family),
        ", ".join(scripts),
    )
    named = [name.strip() for text in options.variants for name in text.split(",")]
    default = [HARNESS, f"{WITHOUT}{options.gate}" if options.gate else BASELINE]
    return Choices(
        settings,
        conditions,
        options.scenarios,
        [*dict.fromkeys(named or default)],
        options.repeats,
        options.shard,
        options.script,
        sessions.read_script(options.judge_script) if options.judge_script else None,
    )


def run(compilation: Compilation, settings: EvalSettings, options: Options) -> bool:
    """False if a trial is left without a score, or the gate does not pass."""
    tree, config = compilation.build.tree, compilation.build.config
    harness, driver = sessions.choose(config, settings.harness)
    choices = choices_of(evolve(settings, harness=harness.id), options)
    settings, axes, folder = choices.settings, rubric.load(tree), _results_folder(compilation)
    planned = plan.make(compilation, choices, axes)
    stored = {} if options.fresh else results.load([folder])
    cells = list(_unfinished(planned, stored))
    count = sum(len(cell.trials) for cell in cells)
    for line in _announcement(planned, count, choices, driver):
        say(line, err=options.as_json or not options.dry_run)
    if options.dry_run:
        if options.as_json:
            totals = {"trials": len(planned.trials), "to_run": count, "pairs": planned.pairs}
            cli.print_json({"version": results.VERSION, **asdict(choices.conditions), **totals})
        return True
    if cells:
        stop, judge = Event(), None
        client = sessions.find(harness, driver, bool(options.script))
        if settings.judge_model:
            judge = clients.judge(config, settings, choices.judge_script, axes, stop)
        if not (options.yes or options.script):
            cli.confirm(f"Spend on {count} trials?")
        job = clients.job(settings, settings.producer_model, None, stop)
        limits = Limits.of(settings, tree.root, stop)
        if options.fresh:
            results.discard(folder, planned.trials)
        try:
            rig = Rig(tree, harness, client, job, judge, axes, limits, folder)
            batch.run(rig, cells, options.jobs)
        except KeyboardInterrupt:
            remedy = "Finished trials are kept. To go on, run it again, without --fresh."
            raise Refusal("interrupted", remedy=remedy) from None
    stored = results.load([folder])
    done = [stored[trial.name] for trial in planned.trials if trial.name in stored]
    results.revive(folder, done, stored)
    return _conclude(done, len(planned.trials), choices, options)


def _results_folder(compilation: Compilation) -> Path:
    if compilation.build.tree.locate(RESULTS) is None:
        raise Refusal("is behind a link that leaves the repository", RESULTS)
    return compilation.build.root / RESULTS


def _unfinished(planned: Plan, stored: dict[str, Trial]) -> Iterator[Cell]:
    for cell in planned.cells:
        trials = [
            old if old and old.stage == "judge" else trial
            for trial in cell.trials
            if (old := stored.get(trial.name)) is None or old.error
        ]
        if trials:
            yield cell._replace(trials=trials)


def _announcement(
    planned: Plan, count: int, choices: Choices, driver: live.Driver
) -> Iterator[str]:
    settings, total = choices.settings, len(planned.trials)
    scenarios = len({trial.scenario for trial in planned.trials})
    yield f"Trials to run: {count}" + f" (already stored: {total - count})" * (total > count)
    yield f"  Scenarios: {scenarios}. Variants: {', '.join(choices.variants)}."
    yield f"  On {choices.conditions}."
    yield from (f"  {note}" for note in planned.notes)
    if len(choices.variants) > 1 and planned.pairs < stats.LEAST_PAIRS:
        needed = f"it needs {stats.LEAST_PAIRS} untied pairs, and this has {planned.pairs} in all"
        yield f"  This cannot reach a verdict: {needed}. Raise --n, or add scenarios."
    if not count:
        return
    limits = f"  A session stops after {settings.timeout:g} s or {settings.max_turns} turns"
    if choices.script:
        yield f"{limits}. No key is used and nothing is spent."
    elif driver.reports_cost:
        yield f"{limits}, or near ${settings.max_cost:g}: ${count * settings.max_cost:g} in all."
    else:
        yield f"{limits}. This client reports no cost, so no budget in dollars holds."
    if settings.judge_model:
        yield "  The judge takes one or two more sessions for each trial, under the same limits."
    yield "  Each works in a throwaway copy, with a fresh home folder, no remote and no MCP server."
    reach = "can reach whatever you can: your files and the network"
    if sandbox := driver.sandbox():
        yield f"  Its commands run in {sandbox}. The oracle then runs its code, which {reach}."
    else:
        yield f"  No sandbox is available here, so its commands {reach}."


def _conclude(done: Sequence[Trial], total: int, choices: Choices, options: Options) -> bool:
    first, *others = sorted(choices.variants, key=lambda name: name == BASELINE)
    groups = summaries.report(done)
    compared = [found for other in others for found in summaries.compare(done, first, other)]
    missing = total - sum(not trial.error for trial in done)
    faults = _gate_faults(done, compared, missing) if options.gate else []
    if options.as_json:
        gate = {"item": options.gate, "passed": not faults, "faults": faults}
        data = {"groups": groups, "comparisons": compared, "unscored": missing}
        cli.print_json({"version": results.VERSION, **data, "gate": gate if options.gate else None})
        return not (missing or faults)
    for group in groups:
        display.report(group)
    for comparison in compared if choices.shard[1] == 1 else ():
        display.comparison(comparison)
    if options.gate:
        say(f"The gate {'fails' if faults else 'passes'} for {options.gate}. {' '.join(faults)}")
    if missing:
        say(f"Trials without a score: {missing}. Next: run this again, which retries only those.")
    elif choices.shard[1] > 1:
        say(f"Next: gather each shard's {RESULTS}, and pass them to `eval compare --results`.")
    else:
        say(f"Each trial's diff and transcript are in {RESULTS}.")
    return not (missing or faults)


def _gate_faults(
    done: Sequence[Trial], compared: Sequence[summaries.Data], missing: int
) -> list[str]:
    ours = [trial for trial in done if trial.variant == HARNESS]
    failing = {trial.scenario for trial in ours} - {t.scenario for t in ours if t.passed}
    faults = [f"{scenario} never passed." for scenario in sorted(failing)]
    faults += ["It HURTS." for found in compared if found["verdict"] == "HURTS"]
    return faults + ["Some trials have no score."] * bool(missing)
