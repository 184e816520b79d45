"""Runs a vendored command, for `run.py` and for the installed CLI alike.

A command is a function `define(parser)` that builds an argparse parser with `action`. Every run of
the CLI imports this module for `find_root`, so argparse and json are imported on need.
"""

from __future__ import annotations

import os
import sys

from .errors import Refusal
from .workspace import Workspace

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse
    from collections.abc import Callable, Sequence

    Run = Callable[[argparse.Namespace, Workspace], "int | None"]


def action(
    parser: argparse.ArgumentParser, run: Run, *, writes: bool = False, reports: bool = False
) -> argparse.ArgumentParser:
    """Have a parser or subparser call `run(args, workspace)`, and give it the common options."""
    from argparse import SUPPRESS

    parser.set_defaults(run=run)
    parser.add_argument("--dir", default=SUPPRESS, help="a folder inside the project")
    if writes:
        parser.add_argument("--dry-run", action="store_true", help="show it and write nothing")
    if reports:
        parser.add_argument("--json", action="store_true", help="print JSON")
    return parser


def print_json(value: object) -> None:
    import json

    print(json.dumps(value, indent=2, ensure_ascii=False))


def find_root(start: str) -> str:
    """The nearest folder with `.reporeins`, else with `.git`, at or above `start`; else `start`."""
    if not os.path.isdir(start):
        raise Refusal("is not a folder", start)
    folder = start = os.path.realpath(start)
    while not _is_root(folder):
        if os.path.dirname(folder) == folder:
            return start
        folder = os.path.dirname(folder)
    return folder


def _is_root(folder: str) -> bool:
    """An empty `.git`, as some clients' sandboxes leave behind, makes no repository."""
    ours, git = os.path.join(folder, ".reporeins"), os.path.join(folder, ".git")
    return os.path.lexists(ours) or os.path.isfile(git) or os.path.lexists(f"{git}/HEAD")


def run_command(
    prog: str, summary: str, target: str, argv: Sequence[str], workspace: Workspace
) -> int:
    """Parse and run. A `Refusal` is the caller's to show."""
    from argparse import ArgumentParser

    parser = ArgumentParser(prog=prog, description=summary)
    workspace.load(target)(parser)
    args = parser.parse_args(argv)
    if "run" not in args:
        parser.print_help(sys.stderr)
        return 2
    if "dir" in args:
        workspace = Workspace(find_root(args.dir), workspace.vendored)
    return args.run(args, workspace) or 0
