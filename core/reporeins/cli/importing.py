"""`import`, and the offer of it."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from reporeins.api import cli
from reporeins.api.compilation import Step
from reporeins.api.instructions import ROOT_FILE
from reporeins.api.tree import Tree
from reporeins.cli import report
from reporeins.importing import instructions
from reporeins.importing.copies import theirs
from reporeins.importing.plan import Import
from reporeins.reading.config import ConfigFile
from reporeins.writer.project import Ledgers
from reporeins.writer.turns import turn
from reporeins_runtime.errors import Refusal, did_you_mean, located


@click.command("import")
@click.option("--from", "origins", multiple=True, metavar="ID", help="Only this harness or tool.")
@click.option(
    "--keep-instructions", is_flag=True, help="Leave files such as CLAUDE.md as they are."
)
@click.option("--ignored", is_flag=True, help="Also take files that git ignores.")
@cli.yes_option
@cli.dry_run_option
@cli.project_options
def import_command(
    root: Path,
    origins: Sequence[str] = (),
    keep_instructions: bool = False,
    ignored: bool = False,
    yes: bool = False,
    dry_run: bool = False,
) -> None:
    only = [name.strip().lower() for text in origins for name in text.split(",")]
    known = list(ConfigFile(Tree(root)).plugins.origins)
    for name in only:
        if name not in known:
            raise click.UsageError(f"nothing here reads '{name}'. {did_you_mean(name, known)}")
    with turn(root, dry_run) as tree:
        plan = Import(tree, only, ignored=ignored, keep_instructions=keep_instructions)
        steps, hidden = plan.run.compilation.steps, plan.vault.hidden
        plan.vault.learn(steps)
        idle = not (steps and (plan.items or plan.moves.edits))
        for step in () if idle else steps:
            if dry_run or (plan.moves.edits and step.path == tree.locate(ROOT_FILE)):
                click.echo(report.diff(step, hidden), nl=False)
        for line in (*(() if idle else _items(plan)), *_remarks(plan, idle)):
            click.echo(hidden(line))
        if idle:
            click.echo("Nothing to import.")
            return
        if dry_run:
            click.echo("Nothing was written.")
            return
        if not yes:
            cli.confirm("Import these, and replace the originals with compiled files?", True)
            _require_unchanged(Tree(root), steps)
        backups = plan.run.apply()
    report.kept(plan.run.compilation.kept)
    report.shortfalls(plan.run.compilation, {item.id for item in plan.items})
    if backups:
        click.echo(f"The originals are in {backups}.")
    done = f"Imported {report.count(len(plan.items), 'item')}" if plan.items else "Moved the text"
    click.echo(f"{done}. Next: review and commit.")


def _require_unchanged(tree: Tree, steps: Sequence[Step]) -> None:
    """The user may have saved a file while the question stood."""
    for step in steps:
        if step.backup and not step.link and tree.read(step.path) != step.before:
            raise Refusal("has changed meanwhile", step.path, remedy="Import again.")


def _items(plan: Import) -> Iterator[str]:
    for path in plan.moves.moved:
        yield f"  {ROOT_FILE} <- {path}"
    for item in sorted(plan.items, key=lambda item: item.id):
        yield f"  {item.id} <- {', '.join(copy.place for copy in item.copies)}"
        yield from (f"    {note}" for note in dict.fromkeys(item.notes))


def _remarks(plan: Import, idle: bool) -> Iterator[str]:
    staying: dict[tuple[str, str], list[str]] = {}
    for note in dict.fromkeys((*plan.notes, *plan.moves.notes)):
        place = f"{note.file}:{note.line}" if note.line else note.file
        staying.setdefault((note.message, note.remedy), []).append(place)
    for item in plan.items:
        for copy in item.copies:
            if why := plan.why_it_stays(item, copy):
                staying.setdefault((f"is copied, not moved: {why}", ""), []).append(copy.place)
    yield from ["Left in place:"] if staying else []
    for (message, remedy), places in staying.items():
        shown = ", ".join(places) if len(places) <= 3 else report.and_more(places)
        yield "  " + located(message, shown, 0, remedy).replace("\n", "\n  ")
    if idle:
        return
    copies = [copy.found for item in plan.items for copy in item.copies]
    pinned = {found.folder for found in copies if found.resources}
    moved = {c.found.path: plan.path_of(item) for item in plan.items for c in item.copies}
    for path, file in sorted(plan.mentioned.items()):
        rest = " Its files other than SKILL.md stay there too." if path in pinned else ""
        yield f"To do: {moved.get(file, file)} names {path}, which moves.{rest}"
    imported = {*plan.moves.moved, *(found.path for found in copies)}
    for path, names in plan.vault.places.items():
        if path in imported:
            yield f"To do: set {', '.join(names)} to what {path} had. If git has it, replace it."


def offer(root: Path, ask: bool) -> None:
    """After `init`: names what there is to import, and imports it if the user says so."""
    tree = Tree(root)
    ledgers = Ledgers(tree)
    owned = [*ledgers.owned, *ledgers.owned_locally]
    # Parsing what was just written would be a quarter of a large `init`.
    without_ours = tree.edited({record.path: None for record in owned if record.kind == "file"})
    places, _ = theirs(without_ours, ConfigFile(tree).plugins, owned)
    found = [next(iter(readings.values())) for readings in places]
    paths = [
        f.path for f in found if f.kind != "instructions" or instructions.has_text(tree, f.path)
    ]
    if not paths:
        return
    places_text = report.and_more(list(dict.fromkeys(paths)))
    click.echo(f"`reporeins import` gives every harness the agent files you have: {places_text}.")
    if ask and sys.stdin.isatty() and click.confirm("Show what it would do?", True):
        try:
            click.get_current_context().invoke(import_command, root=root)
        except click.Abort:
            click.echo("Nothing was imported.")
