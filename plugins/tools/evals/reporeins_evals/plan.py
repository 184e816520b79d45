"""Turns the user's choices into the trials that they call for."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import metadata
from typing import Any, NamedTuple

from attrs import asdict, evolve, frozen

from reporeins.api import Edit, Refusal, cli, live, staging
from reporeins.api.compilation import Compilation
from reporeins.api.config import CONFIG_PATH
from reporeins.api.live import sessions
from reporeins.api.tree import Content
from reporeins_evals import fixtures, scenarios
from reporeins_evals.results import Conditions, Trial, fingerprint
from reporeins_evals.rubric import Rubric
from reporeins_evals.scenarios import Scenario
from reporeins_evals.settings import BASELINE, HARNESS, EvalSettings, Variant
from reporeins_runtime.errors import did_you_mean

WITHOUT = "without:"
OWN_SCRIPTS = ("good", "bad")


@frozen
class Choices:
    """What a command line asks for, with config's defaults filled in."""

    settings: EvalSettings
    conditions: Conditions
    scenarios: Sequence[str]
    variants: Sequence[str]
    repeats: int
    shard: tuple[int, int]
    script: str
    judge_script: Sequence[live.Step] | None


class Cell(NamedTuple):
    """A scenario under a variant: its trials all start from one repository."""

    scenario: Scenario
    source: Mapping[str, Content] | None
    script: list[live.Step] | None
    trials: list[Trial]


class Plan(NamedTuple):
    """The cells of this shard, and what is left out."""

    cells: list[Cell]
    pairs: int
    """In all shards, for the two variants that share the most."""
    notes: list[str]

    @property
    def trials(self) -> list[Trial]:
        return [trial for cell in self.cells for trial in cell.trials]


def lacking(compilation: Compilation, scenario: Scenario) -> list[str]:
    """What a scenario needs and the project has not got."""
    have = {*compilation.build.runtimes, *(item.id for item in compilation.build.source)}
    return [need for need in scenario.needs if need not in have]


def make(compilation: Compilation, choices: Choices, rubric: Rubric) -> Plan:
    tree, notes = compilation.build.tree, list[str]()
    arms = {n: _settings(compilation, choices, n) for n in choices.variants if n != BASELINE}
    source, cells, pairs, slot = _source(compilation), [], 0, 0
    index, shards = choices.shard
    for scenario in _runnable(compilation, choices, notes):
        variants = [name for name in choices.variants if name in arms or not scenario.needs]
        pairs += choices.repeats * (len(variants) > 1)
        script = _script(scenario, choices.script)
        task = _task(compilation, choices, scenario, script, rubric)
        own = {} if scenario.commands is None else {"commands": scenario.commands}
        # A pair stays on one machine.
        numbers = [n for n in range(1, choices.repeats + 1) if not (slot + n - index) % shards]
        slot += choices.repeats * bool(variants)
        for name in variants if numbers else ():
            first = Trial(
                conditions=choices.conditions,
                scenario=scenario.id,
                variant=name,
                number=0,
                task=task,
                source=source if name in arms else "",
                arm=fingerprint(source, arms[name]) if name in arms else "",
            )
            files = staging.source_files(tree, arms[name] | own) if name in arms else None
            cells.append(Cell(scenario, files, script, [evolve(first, number=n) for n in numbers]))
    if not slot:
        raise Refusal(" ".join(["there is nothing to run.", *notes]))
    return Plan(cells, pairs, notes)


def _runnable(compilation: Compilation, choices: Choices, notes: list[str]) -> Iterator[Scenario]:
    known = scenarios.load(compilation.build.tree)
    unpaired = 0
    for scenario in scenarios.select(known, choices.scenarios or ["*"]):
        if missing := lacking(compilation, scenario):
            notes.append(f"{scenario.id} is left out: it needs {', '.join(missing)}.")
        elif choices.script in OWN_SCRIPTS and getattr(scenario, choices.script) is None:
            notes.append(f"{scenario.id} is left out: it has no {choices.script} script.")
        else:
            unpaired += bool(scenario.needs)
            yield scenario
    if unpaired and BASELINE in choices.variants:
        notes.append(f"The baseline sits out scenarios that need our own files: {unpaired}.")


def _script(scenario: Scenario, name: str) -> list[live.Step] | None:
    if name in OWN_SCRIPTS:
        return live.load_script(getattr(scenario, name), scenario.source)
    return sessions.read_script(name) if name else None


def _task(
    compilation: Compilation, choices: Choices, scenario: Scenario, script: object, rubric: Rubric
) -> str:
    limits = choices.settings.timeout, choices.settings.max_turns, choices.settings.max_cost
    essence = evolve(scenario, title="", source="", good=None, bad=None)
    fixture = fixtures.identify(compilation.build.tree, scenario)
    scripts = script, choices.judge_script
    return fingerprint(asdict(essence), fixture, [*map(float, limits)], asdict(rubric), scripts)


def _source(compilation: Compilation) -> str:
    config = compilation.build.config
    sections = {key: value for key, value in config.sections.items() if key != "evals"}
    items = [evolve(item, file="") for item in compilation.build.source]
    version = metadata.version("reporeins").partition("+")[0]
    return fingerprint(items, evolve(config, sections=sections), version)


def _settings(compilation: Compilation, choices: Choices, name: str) -> dict[str, Any]:
    """What a variant changes in config."""
    build, config = compilation.build, compilation.build.config
    variant = _variant(choices.settings, name)
    items = [item.id for item in build.source]
    for item in (item for item in variant.drop if item not in items):
        raise Refusal(f"this project has no item '{item}'", remedy=did_you_mean(item, items))
    wanted = {
        "harnesses": [*dict.fromkeys([*config.harnesses, choices.conditions.harness])],
        "drop": [item for item in (*config.drop, *variant.drop) if item not in variant.include],
        "include": [*config.include, *variant.include],
    }
    settings = {key: value for key, value in wanted.items() if value != [*getattr(config, key)]}
    if variant.include:
        text = staging.source_files(build.tree, settings)[CONFIG_PATH].data
        source = cli.load(build.root, [Edit(CONFIG_PATH, text)]).build.source
        if absent := set(variant.include) - {item.id for item in source}:
            raise Refusal(f"variant {name}: no item is '{min(absent)}'", CONFIG_PATH)
    return settings


def _variant(settings: EvalSettings, name: str) -> Variant:
    if name.startswith(WITHOUT):
        return Variant(drop=(name.removeprefix(WITHOUT),))
    known = {**settings.variants, HARNESS: Variant()}
    if name not in known:
        remedy = f"{did_you_mean(name, [*known, BASELINE])} `{WITHOUT}KIND/NAME` drops one item."
        raise Refusal(f"no variant is '{name}'", remedy=remedy)
    return known[name]
