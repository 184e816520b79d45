"""What every verb of the `memory` command shares: options, the lock, and how answers are shown."""

from __future__ import annotations

import sys

from reporeins_runtime.commands import action, print_json
from reporeins_runtime.errors import Refusal
from reporeins_runtime.human import visible

from .storage import COMMAND, MAX_BYTES, Memory, read_file, safe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Callable
    from typing import Any

    from reporeins_runtime.workspace import Workspace

    Answer = tuple[Any, str]
    """For `--json`, and for a reader."""


class Verbs:
    def __init__(self, parser: ArgumentParser) -> None:
        self.parser = parser
        self.choices = parser.add_subparsers(
            metavar="VERB", required=parser.prog.split()[-1] != "memory"
        )

    def group(self, name: str, summary: str) -> Verbs:
        return Verbs(self.choices.add_parser(name, help=summary, description=summary))

    def add(
        self,
        name: str,
        summary: str,
        handler: Callable[[Namespace, Memory], Answer],
        *,
        writes: bool = False,
        locks: bool = True,
    ) -> ArgumentParser:
        def run(args: Namespace, workspace: Workspace) -> int:
            memory = Memory(workspace, writes and args.dry_run)
            if getattr(args, "source_file", None):
                args.text = _load(args.source_file)
            try:
                if writes and locks and not memory.dry_run:
                    with memory.lock():
                        return _show(args, memory, handler(args, memory))
                return _show(args, memory, handler(args, memory))
            except BrokenPipeError:
                raise
            except OSError as error:
                raise Refusal(f"cannot be used: {error.strerror}", error.filename or "") from None

        parser = self.choices.add_parser(name, help=summary, description=summary)
        return action(parser, run, writes=writes, reports=True)


def text_options(parser: ArgumentParser, what: str, required: bool = False) -> None:
    """`args.text` is None, or what was typed, or the text of the file."""
    options = parser.add_mutually_exclusive_group(required=required)
    options.add_argument("--text", help=what)
    options.add_argument(
        "--from",
        dest="source_file",
        metavar="FILE",
        help="the same from a file; - for standard input",
    )


def body(args: Namespace) -> str:
    return safe(args.text or "").replace("\r\n", "\n")


def waiting(proposal: dict[str, Any]) -> Answer:
    step = f"Next: a human runs `{COMMAND} approve` in a terminal of their own."
    return proposal, f"Proposed as {proposal['id']}. Nothing changes until it is approved.\n{step}"


def _load(file: str) -> str:
    if file != "-":
        return read_file(file, file)
    try:
        return sys.stdin.buffer.read(4 * MAX_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("is not UTF-8 text", "standard input") from None


def _show(args: Namespace, memory: Memory, answer: Answer) -> int:
    data, text = answer
    if args.json:
        print_json(data)
    elif text:
        print(visible(text.rstrip("\n")))
    if memory.dry_run:
        print("Dry run: nothing was written.", file=sys.stderr)
    for problem in memory.damaged.values():
        print(problem, file=sys.stderr)
    return 1 if memory.damaged and "dry_run" not in args else 0
