"""The `backlog` command."""

from __future__ import annotations

import os
import sys

from reporeins_runtime.commands import action, print_json
from reporeins_runtime.errors import Refusal
from reporeins_runtime.human import confirm
from reporeins_runtime.store import read_text

from . import display, moves, reports
from .tasks import Backlog
from .tools import ARGUMENTS, OPERATIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from typing import Any

    from reporeins_runtime.workspace import Workspace

OPTIONS: dict[str, dict[str, Any]] = {
    "string": {"metavar": "TEXT"},
    "array": {"action": "append", "metavar": "TEXT"},
    "integer": {"type": int, "metavar": "N"},
    "boolean": {"action": "store_true", "default": None},
}


def define(parser: ArgumentParser) -> None:
    verbs = parser.add_subparsers(dest="verb", metavar="VERB")

    def verb(name: str, summary: str, run: Any, writes: bool = True) -> ArgumentParser:
        subparser = verbs.add_parser(name, help=summary, description=summary)
        return action(subparser, run, writes=writes, reports=True)

    for name, operation in OPERATIONS.items():
        subparser = verb(name, operation.summary, operate, operation.writes)
        for argument in (*operation.needs, *operation.takes):
            _add_argument(subparser, argument, argument in operation.needs)
    verbs.choices["list"].add_argument("--full", action="store_true", help="with every detail")
    verbs.choices["list"].add_argument("--markdown", action="store_true", help="as a table")
    approval = verb("approve", "Make a move that only a human may make.", approve)
    _add_argument(approval, "task", needed=True)
    _add_argument(approval, "state", needed=True)
    old = verb("migrate", "Take in an existing backlog, todo list or feature index.", migrate)
    old.add_argument("files", nargs="*", metavar="FILE", help="without one, the usual names")
    verb("sync", "Mirror tasks as GitHub issues, with their states as labels.", sync)
    verb("schema", "Print the JSON Schema of a report.", schema, writes=False)
    tool = verb("call", "Run a client's tool, with JSON arguments on stdin.", call)
    tool.add_argument("tool", choices=[f"backlog_{name}" for name in OPERATIONS], metavar="TOOL")


def _add_argument(parser: ArgumentParser, name: str, needed: bool) -> None:
    shape, summary = ARGUMENTS[name]
    if name == "report":
        parser.add_argument(name, metavar="FILE", help=f"{summary}; - for standard input")
    elif needed and name not in ("why", "reopen"):
        parser.add_argument(name, help=summary)
    elif "enum" in shape:
        case = str.upper if name == "priority" else str.lower
        parser.add_argument(f"--{name}", choices=shape["enum"], type=case, help=summary)
    else:
        summary += " (repeat for several)" if shape["type"] == "array" else ""
        parser.add_argument(f"--{name}", required=needed, help=summary, **OPTIONS[shape["type"]])


def operate(args: Namespace, workspace: Workspace) -> int:
    given = {key: value for key, value in vars(args).items() if key in ARGUMENTS}
    if "report" in given:
        given["report"] = _load(given["report"])
    backlog = Backlog(workspace, getattr(args, "dry_run", False))
    arguments = {key: value for key, value in given.items() if value is not None}
    return _show(args, backlog, OPERATIONS[args.verb](backlog, arguments))


def call(args: Namespace, workspace: Workspace) -> int:
    args.verb = args.tool.removeprefix("backlog_")
    backlog = Backlog(workspace, args.dry_run)
    _show(args, backlog, OPERATIONS[args.verb](backlog, _load("-")))
    print("".join(f"{problem}\n" for problem in backlog.damaged), end="")
    return 0


def _load(file: str) -> Any:
    if file == "-":
        return reports.parse(sys.stdin.buffer.read().decode("utf-8-sig", "replace"), "stdin")
    if not os.path.isfile(file):
        raise Refusal("is not a file", file)
    return reports.parse(read_text(file) or "", file)


def _show(args: Namespace, backlog: Backlog, result: Any) -> int:
    detailed = getattr(args, "full", args.verb in ("show", "next", "take"))
    form = display.full if detailed else display.line
    if args.json:
        print_json(result)
    elif getattr(args, "markdown", False):
        print(display.markdown(result, detailed))
    elif args.verb == "list":
        print("\n".join(map(form, result)) or "No tasks.")
    else:
        print(form(result) if result else "No task can start.")
    if backlog.dry_run:
        print("Dry run: nothing was written.", file=sys.stderr)
    for problem in backlog.damaged:
        print(problem, file=sys.stderr)
    return 1 if backlog.damaged else 0


def approve(args: Namespace, workspace: Workspace) -> int:
    backlog, target = Backlog(workspace, args.dry_run), args.state.lower()
    task = backlog.view(backlog.find(args.task))
    confirm(f"{display.line(task)}\nMove it to {target}?", target)
    with backlog.folder.lock():
        record = backlog.find(task["id"])
        moves.hand_off(record, f"A human approved the move to {target}.")
        return _show(args, backlog, moves.move(backlog, record, target, human=True))


def migrate(args: Namespace, workspace: Workspace) -> int:
    from .migration import migrate_files

    backlog = Backlog(workspace, args.dry_run)
    return _tell(args, migrate_files(backlog, args.files), "There is no list to migrate.")


def sync(args: Namespace, workspace: Workspace) -> int:
    from .github import sync_issues

    return _tell(args, sync_issues(Backlog(workspace, args.dry_run)), "GitHub is up to date.")


def _tell(args: Namespace, steps: list[dict[str, str]], nothing: str) -> int:
    if args.json:
        print_json(steps)
    else:
        print("\n".join(display.plain("  ".join(step.values())) for step in steps) or nothing)
    if args.dry_run:
        print("Dry run: nothing was written.", file=sys.stderr)
    return 0


def schema(args: Namespace, workspace: Workspace) -> None:
    print_json(reports.SCHEMA)
