"""`dashboard`."""

from pathlib import Path

import click

from reporeins.api import Refusal, cli
from reporeins_dashboard.runtime import text
from reporeins_runtime.progress import waiting
from reporeins_runtime.store import write_text

MARK = '<meta name="generator" content="reporeins dashboard">'


@click.command()
@click.option(
    "--html",
    "file",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write one self-contained page; - prints it.",
)
@click.option(
    "--tasks/--no-tasks",
    default=None,
    help="Ask gh for open issues. On where config sets backlog.github.",
)
@click.option("--dry-run", is_flag=True, help="With --html, write nothing.")
@cli.json_option
@cli.project_options
def dashboard(
    root: Path, file: Path | None, tasks: bool | None, dry_run: bool, as_json: bool
) -> None:
    from reporeins_dashboard import terminal
    from reporeins_dashboard.gathering import gather

    printed = file == Path("-")
    if printed and as_json:
        raise click.UsageError("--json and `--html -` both print")
    if file and not printed:
        _require_ours(file)
    with waiting("Gathering"):
        data = gather(root, tasks)
    if file:
        from reporeins_dashboard.page import render

        if printed:
            click.echo(render(data).encode(), nl=False)
        elif dry_run:
            click.echo(f"Would write {file}.", err=as_json)
        else:
            write_text(str(file.resolve()), render(data))
            click.echo(f"Wrote {file}. Next: open it in a browser.", err=as_json)
    if as_json:
        click.echo(text.as_json(data))
    elif not file:
        click.echo(f"{text.cell(data['name'])}\n\n{text.render(data, terminal.VIEWS)}\n")
        click.echo("Next: `reporeins dashboard --html dashboard.html` has the details and plots.")


def _require_ours(file: Path) -> None:
    """An earlier page may be replaced, and so may an empty file."""
    if file.is_file():
        with file.open("rb") as stream:
            start = stream.read(500)
        if not start or MARK.encode() in start:
            return
    if file.exists():
        raise Refusal("exists and is no dashboard", str(file), remedy="Choose another name.")
