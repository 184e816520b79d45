"""`update`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from reporeins.api import Refusal, assist, cli, health, lifecycle
from reporeins.api.assistants import Assistant
from reporeins.api.tree import Tree
from reporeins_runtime.errors import located

from . import committing, drift, overrides, planning, telling
from .planning import Options, Update
from .telling import say


@click.command()
@click.option(
    "--diff", is_flag=True, help="Only sort the drift: broken, stale, enhancement or mixed."
)
@click.option(
    "--check", is_flag=True, help="Only ask the package index or git source for newer releases."
)
@click.option("--index-url", metavar="URL", default="", help="With --check: ask this index.")
@click.option("--keep", multiple=True, metavar="ITEM", help="Keep yours until it changes again.")
@click.option("--take", multiple=True, metavar="ITEM", help="Drop yours for the catalog's.")
@click.option("--add-stacks", is_flag=True, help="Add the stacks that are detected to config.")
@click.option("--auto-fix", is_flag=True, help="Also make doctor's repairs.")
@click.option(
    "--skip-checks", is_flag=True, help="Go on even if doctor would have a critical finding."
)
@click.option("--offline", is_flag=True, help="Leave catalogs from git at their pinned commits.")
@click.option("--downgrade", is_flag=True, help="Allow older versions than the lock's.")
@click.option("--force", is_flag=True, help="Replace edited outputs, after a backup.")
@click.option("--commit", is_flag=True, help="Commit our files, and nothing else.")
@click.option("--push", is_flag=True, help="With --commit: push the branch.")
@assist.options("Have your client propose a merge for each conflict.")
@click.option("--yes", "-y", is_flag=True, help="Accept catalogs' hooks, scripts and MCP servers.")
@cli.dry_run_option
@cli.json_option
@cli.project_options
def update(
    root: Path,
    diff: bool,
    check: bool,
    index_url: str,
    commit: bool,
    push: bool,
    yes: bool,
    dry_run: bool,
    as_json: bool,
    assistant: Assistant | None,
    **flags: Any,
) -> None:
    """Take newer catalogs and plugins, and merge them with your changes, all or nothing.

    It exits with 1 while a conflict is open.
    """
    options = Options(**flags)
    if push and not commit:
        raise click.UsageError("--push goes with --commit.")
    if index_url and not check:
        raise click.UsageError("--index-url goes with --check.")
    if check and (diff or commit or options != Options()):
        raise click.UsageError("--check only asks. It takes --index-url, --json and --dir.")
    if diff and (commit or options.keep or options.take or options.auto_fix or options.force):
        raise click.UsageError("--diff only shows. Run `reporeins update` without it to act.")
    if assistant and (check or diff):
        raise click.UsageError("--agent goes with neither --check nor --diff.")
    if check:
        clean = _check(root, index_url, as_json)
    elif diff:
        clean = _diff(Tree(root), options, as_json)
    else:
        if commit:
            committing.require_repository(root)
        done, data = _apply(root, options, yes, dry_run, as_json, assistant)
        clean = not (done.conflicts or done.edited)
        if commit and clean and not dry_run:
            data |= _publish(root, done, push, as_json)
        if as_json:
            cli.print_json(data)
        else:
            _close(done, dry_run, commit)
    if not clean:
        raise SystemExit(1)


def _apply(
    root: Path,
    options: Options,
    yes: bool,
    dry_run: bool,
    as_json: bool,
    assistant: Assistant | None,
) -> tuple[Update, dict[str, Any]]:
    with lifecycle.turn(root, dry_run) as tree:
        resolve = overrides.from_worksheets(tree)
        if assistant:
            resolve = overrides.assisted(resolve, assistant)
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            planned = planning.plan(tree, options, resolve)
        _refuse_broken(planned, options)
        telling.requests(planned.requests, err=as_json)
        if planned.requests and not (yes or dry_run):
            if as_json or not sys.stdin.isatty():
                cause = "these items can run code on your team's machines, and need your consent"
                raise Refusal(cause, remedy="Read them, then pass --yes. Nothing was changed.")
            cli.confirm("These can run code on your team's machines. Take them?")
        backups = None if dry_run else planned.run.apply()
    if not as_json:
        telling.outcome(planned, dry_run, backups, options.add_stacks)
    return planned, telling.as_data(planned) | {"backups": backups and str(backups)}


def _refuse_broken(planned: Update, options: Options) -> None:
    for f in planned.broken:
        say(f"critical: {located(f.message, f.file, f.line, f.remedy)}", err=True)
    if planned.broken:
        fixable = not options.auto_fix and any(map(health.is_mechanical, planned.broken))
        first = "Pass --auto-fix" if fixable else "Correct that first"
        cause = "the install would be broken after this update, so nothing was changed"
        raise Refusal(cause, remedy=f"{first}, or go on regardless with --skip-checks.")


def _publish(root: Path, done: Update, push: bool, quiet: bool) -> dict[str, Any]:
    moves = [f"{name}: {after}" for name, _, after in planning.moves(done)]
    message = "\n\n".join(filter(None, ["Update agent files with reporeins", "\n".join(moves)]))
    try:
        commit = committing.commit(root, done.run, message)
    except Refusal as error:
        remedy = f"{error.remedy} The update is written, but not committed.".strip()
        raise Refusal(error.cause, error.file, error.line, remedy) from None
    if not quiet:
        say(f"Committed {commit}." if commit else "There is nothing to commit.")
    if push:
        committing.push(root)
        if not quiet:
            say("Pushed.")
    return {"commit": commit, "pushed": push}


def _close(done: Update, dry_run: bool, commit: bool) -> None:
    changed = telling.shown_steps(done)
    if dry_run and changed:
        say("Nothing was written.")
    elif done.conflicts or done.edited:
        say("All else is up to date." + " Nothing was committed." * commit)
    elif not changed:
        say("Already up to date: nothing to do.")
    elif not commit:
        say("Updated. Review the changes and commit them.")


def _diff(tree: Tree, options: Options, as_json: bool) -> bool:
    planned = planning.plan(tree, options, lambda conflict: None)
    found = drift.survey(tree, planned)
    remembered = [one.yours.id for one in planned.overrides if one.outcome == "remembered"]
    if as_json:
        cli.print_json({"drift": [one._asdict() for one in found], "kept": remembered})
    else:
        telling.drift(found, remembered)
    return all(one.state == "enhancement" for one in found)


def _check(root: Path, index: str, as_json: bool) -> bool:
    from . import releases

    found = list(releases.check(root, index))
    if as_json:
        cli.print_json([release._asdict() for release in found])
    else:
        for name, _, installed, state, detail in found:
            say(": ".join(filter(None, (f"{name} {installed}", state, detail))))
        newer = {release.kind for release in found if release.state == "newer"}
        if "package" in newer:
            say("Upgrade the package as you installed it, then run `reporeins update`.")
        if "catalog" in newer:
            say("`reporeins update` takes a catalog's new commits. For a tag, first set its `ref`.")
    return not any(release.state in ("newer", "failed") for release in found)
