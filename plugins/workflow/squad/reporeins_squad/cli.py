"""The `models` command."""

import re
from pathlib import Path
from typing import get_args

import click
from click.core import ParameterSource

from reporeins.api import Finding, Refusal, cli
from reporeins.api.compilation import Compilation
from reporeins.api.config import Tier
from reporeins.api.config_edits import config_edit
from reporeins.api.items import Agent
from reporeins_runtime.errors import did_you_mean, located
from reporeins_squad.aliases import ALIASES, SPELLED, spelling
from reporeins_squad.routing import SAME_FAMILY, findings, with_agents

INHERIT = "inherit"
TIERS: tuple[str, ...] = get_args(Tier)


@click.group(invoke_without_command=True)
@cli.json_option
@cli.project_options
@click.pass_context
def models(context: click.Context, root: Path, as_json: bool) -> None:
    """Show or set each agent's model."""
    context.obj = root
    if context.invoked_subcommand:
        return
    compilation = cli.load(root)
    project, harnesses, found = compilation.build, with_agents(compilation), findings(compilation)
    routes = [
        {
            "agent": agent.name,
            "tier": agent.tier,
            "models": {harness: project.model(agent, harness) for harness in harnesses},
        }
        for agent in project.source.of(Agent)
    ]
    if as_json:
        cli.print_json({"agents": routes, "findings": [finding._asdict() for finding in found]})
    else:
        _table(compilation)
        _report(found)
        click.echo("Change one with `reporeins models set TIER MODEL`.")
    context.exit(any(finding.code == SAME_FAMILY for finding in found))


def _table(compilation: Compilation) -> None:
    project, harnesses = compilation.build, with_agents(compilation)
    groups: dict[tuple[str, ...], list[str]] = {}
    for agent in sorted(project.source.of(Agent), key=lambda a: (*TIERS, None).index(a.tier)):
        pins = (project.model(agent, harness) or INHERIT for harness in harnesses)
        groups.setdefault((agent.tier or "none", *pins), []).append(agent.name)
    rows = [(*route, ", ".join(names)) for route, names in groups.items()]
    cli.print_table([("TIER", *map(str.upper, harnesses), "AGENTS"), *rows])


def _report(found: list[Finding]) -> None:
    for finding in found:
        click.echo(f"{finding.severity}: {located(finding.message, remedy=finding.remedy)}")


@models.command()
@cli.json_option
def aliases(as_json: bool) -> None:
    """List the short names, with each harness's id."""
    table = {name: {harness: spelling(name, harness) for harness in SPELLED} for name in ALIASES}
    if as_json:
        cli.print_json(table)
        return
    rows = [(name, *(model or "-" for model in ids.values())) for name, ids in table.items()]
    cli.print_table([("ALIAS", *map(str.upper, SPELLED)), *rows])


@models.command("set")
@click.argument("targets", metavar="TIER")
@click.argument("model")
@click.option("--harness", metavar="ID", help="Only this harness, where MODEL may be any id.")
@cli.dry_run_option
@cli.project_options
@click.pass_context
def set_model(
    context: click.Context, root: Path, targets: str, model: str, harness: str | None, dry_run: bool
) -> None:
    """Route a tier to a model on every harness, and compile.

    TIER is top, mid, fast or an agent's name, or several with commas between. MODEL is an alias,
    a maker's id, or `inherit` to remove the pin.
    """
    if context.get_parameter_source("root") is ParameterSource.DEFAULT:
        root = context.obj
    before = cli.load(root)
    keys = [_key(before, name.strip()) for name in targets.lower().split(",")]
    ids = _ids(before, model, harness and harness.lower())
    edit = config_edit(
        before.build.tree,
        {(*key, name): value for key in keys for name, value in ids.items()},
    )
    found = findings(cli.load(root, [edit]))
    known = _clashes(findings(before))
    for place, clash in _clashes(found).items():
        if place not in known:
            raise Refusal(f"not changed, because then {clash.message}", remedy=clash.remedy)
    after = cli.apply(root, [edit], dry_run=dry_run)
    _table(after)
    for name in () if harness else with_agents(after):
        if name not in ids:
            click.echo(f"Left {name} as it was: it has no known id for {model}. See --harness.")
    _report(found)


def _clashes(found: list[Finding]) -> dict[str, Finding]:
    """By remedy, which names the agent and the harness, whichever author it clashes with."""
    return {finding.remedy: finding for finding in found if finding.code == SAME_FAMILY}


def _key(compilation: Compilation, name: str) -> tuple[str, ...]:
    if name in TIERS:
        return "models", "tiers", name
    project = compilation.build
    agents = [*(agent.name for agent in project.source.of(Agent)), *project.config.models.agents]
    if name not in agents:
        raise Refusal(f"'{name}' is no tier or agent", remedy=did_you_mean(name, [*TIERS, *agents]))
    return "models", "agents", name


def _ids(compilation: Compilation, model: str, harness: str | None) -> dict[str, str | None]:
    """What to write for each harness; None removes its pin."""
    harnesses = with_agents(compilation)
    if not harnesses:
        remedy = "Add one with `reporeins init --harness ID`."
        raise Refusal("no selected harness has agents", remedy=remedy)
    if harness and harness not in harnesses:
        cause = f"'{harness}' is not a selected harness that has agents"
        raise Refusal(cause, remedy=did_you_mean(harness, harnesses))
    if not re.fullmatch(r"[^\s\x00-\x1f]{1,200}", model):
        raise Refusal("a model's id is one word of at most 200 characters")
    if model.lower() == INHERIT:
        return dict.fromkeys([harness] if harness else harnesses)
    if harness and model.lower() not in ALIASES:
        return {harness: model}
    chosen = [harness] if harness else harnesses
    ids: dict[str, str | None] = {h: found for h in chosen if (found := spelling(model, h))}
    if not ids:
        hint = "" if model.lower() in ALIASES else f"{did_you_mean(model, list(ALIASES))} "
        remedy = f"{hint}For a client's exact id, add --harness ID."
        raise Refusal(f"no id for '{model}' is known on {', '.join(chosen)}", remedy=remedy)
    return ids
