"""`allow`: a human lets one stopped call through."""

from __future__ import annotations

import argparse
from typing import Any

from . import grants, human, log
from .commands import action
from .errors import Refusal
from .workspace import Workspace

MINUTES = 5
MOST_MINUTES = 60


def define(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("call", nargs="?", help="the id in the guard's message (default: the last)")
    parser.add_argument(
        "--minutes", type=_minutes, default=MINUTES, help=f"how long it holds (default: {MINUTES})"
    )
    action(parser, _allow, writes=True)


def _minutes(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_MINUTES:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MOST_MINUTES}")
    return int(text)


def _allow(args: argparse.Namespace, workspace: Workspace) -> None:
    entries = _stopped(workspace, args.call)
    last = entries[-1]
    if not grants.can_grant(entry["rule"] for entry in entries):
        raise Refusal(f"a call stopped by {last['rule']} cannot be allowed")
    reasons = dict.fromkeys(f"  {entry['rule']}: {entry['reason']}" for entry in entries)
    summary = "\n".join([f"Stopped at {last['time']}:", f"  {last['subject']}", *reasons])
    if len(last["subject"]) > log.LONGEST_TEXT:
        summary += "\nThe call is longer than shown: read all of it in your client first."
    if args.dry_run:
        print(f"{human.visible(summary)}\nWould allow it once, within {args.minutes} min.")
        return
    human.confirm(summary)
    reason = f"A human allowed this call once, within {args.minutes} min."
    log.append(workspace, [{**last, "action": "allow", "reason": reason}])
    grants.grant(workspace, last["call"], args.minutes * 60)
    print(f"Allowed once. Tell the agent to repeat the very same call within {args.minutes} min.")


def _stopped(workspace: Workspace, call: str | None) -> list[dict[str, Any]]:
    """The log's entries on that call, or on the last one that was stopped."""
    stops = [e for e in log.read(workspace) if e["call"] and e["action"] in ("ask", "deny")]
    wanted = call.strip().lower() if call else next((e["call"] for e in reversed(stops)), "")
    if found := [entry for entry in stops if entry["call"] == wanted]:
        return found
    cause = f"no stopped call has the id '{log.masked(call)}'" if call else "no call was stopped"
    raise Refusal(cause, remedy="`reporeins guard log` lists the stopped calls, with their ids.")
