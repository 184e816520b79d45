"""The `away` command."""

from __future__ import annotations

import re
import sys
import time
from argparse import ArgumentTypeError

from reporeins_runtime.commands import action, print_json
from reporeins_runtime.errors import Refusal
from reporeins_runtime.human import visible

from .state import COMMAND, LONGEST, Absence, instructions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from reporeins_runtime.commands import Run
    from reporeins_runtime.workspace import Workspace

LONGEST_QUESTION = 2000


def define(parser: ArgumentParser) -> None:
    verbs = parser.add_subparsers(metavar="VERB")

    def verb(name: str, run: Run, summary: str) -> ArgumentParser:
        subparser = verbs.add_parser(name, help=summary, description=summary)
        return action(subparser, run, writes=run is not status, reports=True)

    verb("start", start, "Begin an absence.").add_argument(
        "duration",
        nargs="?",
        default="1h",
        type=_seconds,
        metavar="DURATION",
        help="such as 45m, 2h or 1h30m; 1h unless given, at most 12h",
    )
    question = verb("ask", ask, "Queue a question for the user.")
    question.add_argument("question")
    question.add_argument("--assumed", default="", metavar="TEXT", help="what you chose meanwhile")
    verb("status", status, "Show the time left and the questions.")
    verb("stop", stop, "End the absence, and show the questions.")
    verb("clear", clear, "Forget the questions, once they are answered.")


def _seconds(text: str) -> int:
    found = re.fullmatch(r"(?:(\d{1,4}(?:\.\d+)?)h)?(?:(\d{1,4})m(?:in)?)?", text.lower())
    seconds = round(float(found[1] or 0) * 3600 + int(found[2] or 0) * 60) if found else 0
    if not 60 <= seconds <= LONGEST:
        raise ArgumentTypeError("must be from 1m to 12h, such as 45m or 1h30m")
    return seconds


def start(args: Namespace, workspace: Workspace) -> None:
    workspace.settings("reporeins_away")  # refuses outside a compiled project, where no hook runs
    absence = Absence(workspace)
    absence.until, absence.renewable = int(time.time()) + args.duration, False
    if not args.dry_run:
        absence.save()
    _say(args, absence, absence.questions(), instructions(absence))


def ask(args: Namespace, workspace: Workspace) -> None:
    absence = Absence(workspace)
    question, assumed = (" ".join(text.split()) for text in (args.question, args.assumed))
    if not absence.active:
        raise Refusal("away mode is off", remedy="Ask the user directly.")
    if not question or len(question + assumed) > LONGEST_QUESTION:
        raise Refusal(f"a question has 1 to {LONGEST_QUESTION} characters")
    if not args.dry_run:
        absence.queue(f"{question} Assumed: {assumed}" if assumed else question)
    _say(args, absence, absence.questions(), "Queued. Go on with what does not depend on it.")


def status(args: Namespace, workspace: Workspace) -> None:
    _overview(args, Absence(workspace))


def stop(args: Namespace, workspace: Workspace) -> None:
    absence = Absence(workspace)
    absence.until = 0
    if not args.dry_run:
        absence.end()
    _overview(args, absence)


def clear(args: Namespace, workspace: Workspace) -> None:
    absence = Absence(workspace)
    if absence.active:
        raise Refusal("the user has not seen them yet", remedy=f"Run `{COMMAND} stop` first.")
    questions = absence.questions()
    if not args.dry_run:
        absence.forget()
    _say(args, absence, [], f"Questions forgotten: {len(questions)}.")


def _overview(args: Namespace, absence: Absence) -> None:
    questions = absence.questions()
    lines = [f"Away until {absence.ends}." if absence.active else "Away mode is off."]
    lines += (f"{number}. {question}" for number, question in enumerate(questions, 1))
    if questions and not absence.active:
        lines.append(f"Once they are answered: `{COMMAND} clear`.")
    _say(args, absence, questions, "\n".join(lines))


def _say(args: Namespace, absence: Absence, questions: list[str], text: str) -> None:
    if getattr(args, "dry_run", False):
        print("Dry run: nothing is written.", file=sys.stderr)
    if args.json:
        until = absence.until if absence.active else None
        print_json({"away": absence.active, "until": until, "questions": questions})
    else:
        print(visible(text))
