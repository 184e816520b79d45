"""The `catalog` command."""

import json
from pathlib import Path

import click

from reporeins.api import Edit, Finding, Refusal, cli
from reporeins.api.items import KINDS
from reporeins.api.preview import catalog_files
from reporeins.api.tree import Tree
from reporeins_runtime.errors import located
from reporeins_runtime.human import visible

from . import index
from .lint import lint


@click.group()
def catalog() -> None:
    """Lint a catalog, and build its index."""


@catalog.command()
@click.argument("folder", default=".", type=Path)
@click.option("--write", is_flag=True, help=f"Save the index as {index.PATH} in the catalog.")
@click.option(
    "--dir",
    "start",
    default=".",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that FOLDER is relative to.",
)
@cli.dry_run_option
@cli.json_option
def check(folder: Path, write: bool, start: Path, dry_run: bool, as_json: bool) -> None:
    """Exit with 1 where the catalog in FOLDER has a fault, or its saved index is stale.

    FOLDER may also be a plugin's checkout, or a folder inside the catalog.
    """
    if write and as_json:
        raise click.UsageError("--json and --write exclude each other")
    folder = _find(start / folder)
    tree, (items, found) = Tree(folder), lint(folder)
    built, saved, findings = index.build(tree, items), index.saved(tree), list(found)
    if write and not findings and saved != built:
        text = json.dumps(built, indent=2, ensure_ascii=False) + "\n"
        cli.write(folder, [Edit(index.PATH, text)], dry_run=dry_run, backup=False)
    elif saved and saved != built and not findings:
        remedy = "Run `reporeins catalog check --write`."
        findings = [Finding("catalog.index", "warning", "is out of date", index.PATH, 0, remedy)]
    if as_json:
        rows = [{k: v for k, v in f._asdict().items() if k != "fix"} for f in findings]
        cli.print_json({"clean": not findings, "findings": rows, "index": built})
    else:
        for f in findings:
            place = (folder / f.file).as_posix()
            click.echo(visible(f"{located(f.message, place, f.line, f.remedy)} [{f.code}]"))
        step = "" if write or saved else f" `--write` saves them in {index.PATH}."
        click.echo(
            f"Findings: {len(findings)}. Mend them, and check again."
            if findings
            else f"No findings. Items: {len(items)}.{step}"
        )
    if findings:
        raise SystemExit(1)


def _find(folder: Path) -> Path:
    """The catalog at or in this folder, or else the one that it is a part of."""
    if not folder.is_dir():
        raise Refusal("is not a folder", str(folder))
    inner = [folder / "catalog", *sorted(folder.glob("*/catalog")), *folder.glob("src/*/catalog")]
    real = folder.resolve()
    outer = [part.parent for part in (real, *real.parents[:2]) if part.name in KINDS][:1]
    for group in ([folder], inner, outer):
        if len(found := list(filter(_is_catalog, group))) > 1:
            names = ", ".join(path.as_posix() for path in found)
            raise Refusal(f"holds several catalogs: {names}", str(folder), remedy="Name one.")
        if found:
            return found[0]
    if (folder / "docs").is_dir() and not (folder / ".reporeins").exists():
        return folder
    remedy = f"Name the folder that holds {', '.join(f'{kind}/' for kind in KINDS)}."
    raise Refusal("is not a catalog", str(folder), remedy=remedy)


def _is_catalog(folder: Path) -> bool:
    """`docs/` alone does not tell: most checkouts have one."""
    return any(not path.startswith("docs/") for path in catalog_files(Tree(folder)))
