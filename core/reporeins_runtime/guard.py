"""`guard`: what the guards would say, what they have said, and which rules they have."""

from __future__ import annotations

import argparse
import os
import shlex
import sys
from typing import Any

from . import log
from .commands import action, print_json
from .dispatch import consult
from .errors import Refusal
from .event import Event, FileChange
from .human import visible
from .workspace import RULES, Workspace

LIFTED = {"off": "policy.rules turns it off", "exempt": "policy.exempt covers it"}


def define(parser: argparse.ArgumentParser) -> None:
    verbs = parser.add_subparsers(metavar="VERB")
    test = verbs.add_parser("test", help="explain the verdict on a command, without running it")
    subject = test.add_mutually_exclusive_group(required=True)
    subject.add_argument("command", nargs="*", default=[], help="in quotes, or - for stdin")
    subject.add_argument("--write", metavar="PATH", help="test a write to this file instead")
    test.add_argument("--content", default="", help="the text to write, or - for stdin")
    test.add_argument("--agent", default="", help="as this agent")
    test.add_argument("--powershell", action="store_true", help="read it as PowerShell")
    action(test, _test, reports=True)
    shown = verbs.add_parser("log", help="show the latest verdicts")
    shown.add_argument("-n", "--limit", type=int, default=20, help="how many; 0 for all")
    shown.add_argument("--session", help="of this session alone")
    shown.add_argument("--rule", default="", help="of the rules whose id starts with this")
    action(shown, _log, reports=True)
    action(
        verbs.add_parser("rules", help="list the rules that policy can name"), _rules, reports=True
    )


def _event(args: argparse.Namespace, workspace: Workspace) -> Event:
    cwd = os.path.realpath(getattr(args, "dir", "."))
    cwd = cwd if workspace.relative(cwd) else workspace.root
    event = Event("before_tool", workspace, cwd=cwd, agent=args.agent)
    if args.write is not None:
        path = os.path.normpath(os.path.join(cwd, args.write))
        event.tool, event.changes = "edit", [FileChange(path, _given(args.content))]
    else:
        words = args.command
        event.tool, event.command = "shell", shlex.join(words) if words[1:] else _given(words[0])
        event.dialect = "powershell" if args.powershell else "posix"
    return event


def _given(text: str) -> str:
    return sys.stdin.buffer.read().decode("utf-8-sig", "replace") if text == "-" else text


def _test(args: argparse.Namespace, workspace: Workspace) -> int:
    """Guards alone run, so nothing is logged, journalled or granted."""
    event = _event(args, workspace)
    distinct = {(v.rule, v.reason): (outcome, v) for outcome, v in consult(event, guards=True)}
    verdicts = [
        {"action": o, "rule": v.rule, "reason": log.masked(v.reason), "instead": v.instead}
        for o, v in distinct.values()
    ]
    actions = {verdict["action"] for verdict in verdicts}
    result = next((each for each in ("deny", "ask") if each in actions), "pass")
    calls = [] if event.command is None else event.script.calls
    runs = [log.masked(call.text) for call in calls[:50] if call.argv]
    if args.json:
        print_json({"action": result, "verdicts": verdicts, "runs": runs})
    else:
        _explain(result, verdicts, runs)
    return int(result != "pass")


def _explain(result: str, verdicts: list[dict[str, str]], runs: list[str]) -> None:
    lines = [f"runs  {text}" for text in runs]
    for verdict in verdicts:
        lines.append(f"{verdict['action']:<5} {verdict['rule']}: {verdict['reason']}")
        if verdict["action"] in LIFTED:
            lines.append(f"      Lifted: {LIFTED[verdict['action']]}.")
        elif verdict["instead"]:
            lines.append(f"      Instead: {verdict['instead']}")
    change = "To change that, edit `policy` in .reporeins/config.yaml and run `reporeins compile`."
    endings = {
        "pass": "No guard stops it, as of the last compile. The client's own permissions apply.",
        "ask": f"Stopped: the user is asked, or it is denied where a client cannot ask.\n{change}",
        "deny": f"Stopped: it is denied.\n{change}",
    }
    print(visible("\n".join([*lines, endings[result]])))


def _log(args: argparse.Namespace, workspace: Workspace) -> None:
    entries = [e for e in log.read(workspace, args.session) if e["rule"].startswith(args.rule)]
    if args.limit < 0:
        raise Refusal("--limit cannot be negative", remedy="Use 0 for all.")
    entries = entries[-args.limit :]
    if args.json:
        print_json(entries)
    elif not entries:
        print("No verdicts. A call that no guard objects to is not logged.")
    else:
        _table([[e["time"], e["call"], e["action"], e["rule"], _about(e)] for e in entries])


def _about(entry: dict[str, Any]) -> str:
    said = entry["reason"] if entry["rule"].startswith("runtime.") else entry["subject"]
    text = " ".join((said or entry["reason"]).split())
    return text if len(text) <= 120 else f"{text[:117]}..."


def _rules(args: argparse.Namespace, workspace: Workspace) -> None:
    chosen = workspace.manifest["policy"]["rules"]
    rules = [
        {"rule": rule, "policy": chosen.get(rule, "default"), "summary": summary}
        for rule, summary in workspace.compiled(RULES)["rules"].items()
    ]
    if args.json:
        print_json(rules)
    else:
        _table([list(rule.values()) for rule in rules])
        print("Set a rule to ask, deny or off under policy.rules in .reporeins/config.yaml.")


def _table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows:
        print(visible("  ".join(map(str.ljust, row, widths)).rstrip()))
