"""`check-commit`, which git's hooks run."""

from __future__ import annotations

import re
import sys

from reporeins_runtime import log, policy, secrets
from reporeins_runtime.commands import action, print_json
from reporeins_runtime.errors import Refusal, located
from reporeins_runtime.event import Event, Verdict
from reporeins_runtime.programs import output

from .checks import PACKAGE, check_files, check_subject
from .snapshot import Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse
    from typing import Any

    from reporeins_runtime.workspace import Workspace

MOST_SHOWN = 20
OVERRIDE = (
    "The commit was stopped. A human may pass --no-verify this once, or change `policy` in "
    ".reporeins/config.yaml."
)


def define(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--staged", action="store_true", help="check the staged files (default)")
    parser.add_argument("--message", metavar="FILE", help="check the commit message in this file")
    action(parser, run, reports=True)


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    settings = workspace.settings(PACKAGE)
    if not settings:
        raise Refusal("the commit guard is not in this project", remedy="Run `reporeins compile`.")
    top = output(workspace.root, "git", "rev-parse", "--show-toplevel")
    verdicts = check_files(Snapshot(top), settings) if args.staged or not args.message else []
    verdicts += _check_message(args.message, top, settings) if args.message else []

    event = Event("before_tool", workspace, harness="git", command="git commit")
    ruled = list(policy.rulings(event, verdicts))
    ruled = [("deny" if outcome == "ask" else outcome, verdict) for outcome, verdict in ruled]
    if ruled:
        log.record(event, ruled)
    stops = [verdict for outcome, verdict in ruled if outcome == "deny"]
    standing = stops + [verdict for outcome, verdict in ruled if outcome == "note"]
    if args.json:
        print_json(
            [
                {
                    "rule": v.rule,
                    "stops": index < len(stops),
                    "reason": v.reason,
                    "instead": v.instead,
                }
                for index, v in enumerate(standing)
            ]
        )
    else:
        _show(standing, bool(stops))
    return int(bool(stops))


def _check_message(file: str, top: str, settings: dict[str, Any]) -> list[Verdict]:
    try:
        with open(file, encoding="utf-8-sig", errors="replace") as stream:
            text = stream.read()
    except OSError as error:
        raise Refusal(f"cannot be read: {error.strerror}", file) from None
    text = re.split(r"(?m)^\S+ -{24} >8 -{24}$", text)[0]  # `commit -v` shows the diff below this
    comment = output(top, "git", "config", "core.commentChar", check=False)
    lines = [
        line.strip() for line in text.split("\n") if not line.startswith(("#", comment or "#"))
    ]
    verdicts = check_subject(next(filter(None, lines), ""), top, settings, unsure="deny")
    for secret in secrets.find(text)[:1]:
        reason = f"Line {secret.line} of the message has {secret.kind}."
        verdicts.append(Verdict("deny", "commit.secret", reason, "Leave it out."))
    return verdicts


def _show(verdicts: list[Verdict], stopped: bool) -> None:
    for verdict in verdicts[:MOST_SHOWN]:
        text = f"reporeins [{verdict.rule}]: {verdict.reason}"
        print(located(text, remedy=verdict.instead), file=sys.stderr)
    if len(verdicts) > MOST_SHOWN:
        print(f"And {len(verdicts) - MOST_SHOWN} more.", file=sys.stderr)
    if stopped:
        print(OVERRIDE, file=sys.stderr)
