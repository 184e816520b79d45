"""The `sprint` command."""

from __future__ import annotations

import contextlib
import shlex
import sys
from argparse import ArgumentTypeError

from reporeins_runtime.commands import action, print_json
from reporeins_runtime.errors import Refusal
from reporeins_runtime.human import confirm, visible
from reporeins_runtime.store import Lock

from . import questions, slices, tasks
from .loop import DEFAULT_ITERATIONS, MAX_ITERATIONS, Sprint
from .tasks import COMMAND
from .worktrees import BRANCHES, Worktrees

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Sequence
    from typing import Any

    from reporeins_runtime.workspace import Workspace

SCOPE = "task ids, areas, milestones, kinds, priorities or folders, with commas between"


def define(parser: ArgumentParser) -> None:
    verbs = parser.add_subparsers(metavar="VERB")

    def verb(name: str, run: Any, summary: str, writes: bool = True) -> ArgumentParser:
        def locked(args: Namespace, workspace: Workspace) -> Any:
            tasks.require_backlog(workspace)
            lock = Lock(workspace.local("locks", "sprint"))
            dry_run = getattr(args, "dry_run", False)
            if dry_run:
                print("Dry run: nothing is written.", file=sys.stderr)
            with lock if writes and not dry_run else contextlib.nullcontext():
                return run(args, workspace)

        subparser = verbs.add_parser(name, help=summary, description=summary)
        return action(subparser, locked, writes=writes, reports=True)

    first = verb("start", start, "Start a sprint.")
    limit = f"iterations: {DEFAULT_ITERATIONS} unless given, at most {MAX_ITERATIONS}"
    first.add_argument("count", nargs="?", type=_count_or_scope, metavar="N", help=limit)
    first.add_argument("scope", nargs="?", default="", metavar="SCOPE", help=SCOPE)
    verb("next", take, "Take the next task. Exits 1 once the sprint has stopped.")
    result = verb("record", record, "Record how the task in hand ended.")
    result.add_argument("result", choices=("done", "blocked"), type=str.lower)
    result.add_argument("--note", default="", metavar="TEXT", help="a handoff, or what blocks it")
    result.add_argument("--question", metavar="TEXT", help="a decision to queue for the human")
    result.add_argument("--tokens", type=int, default=0, metavar="N", help="tokens spent on it")
    verb("status", status, "Show the sprint and the open questions.", writes=False)
    verb("stop", stop, "End the sprint early.")
    verb("ask", ask, "Queue an architectural question for the human.").add_argument("question")
    reply = verb("answer", answer, "Answer a queued question.")
    reply.add_argument("id")
    reply.add_argument("answer")
    plan = verb("split", split, "Find independent slices, and make a worktree for each.")
    plan.add_argument("scope", nargs="?", default="", metavar="SCOPE", help=SCOPE)
    plan.add_argument("--max", type=_count, default=3, metavar="N", help="slices at most (3)")
    plan.add_argument("--yes", "-y", action="store_true", help="make the branches and worktrees")
    mend = verb("repair", repair, "Archive a slice's worktree, and check its branch out afresh.")
    mend.add_argument("slice", help="its name, branch or folder")


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MAX_ITERATIONS:
        raise ArgumentTypeError(f"must be from 1 to {MAX_ITERATIONS}")
    return int(text)


def _count_or_scope(text: str) -> int | str:
    return _count(text) if text.lstrip("-").isdecimal() else text


def start(args: Namespace, workspace: Workspace) -> int:
    count, scope = args.count or DEFAULT_ITERATIONS, args.scope
    if isinstance(count, str):
        if scope:
            raise Refusal(f"'{count}' is not a number", remedy=f"Run `{COMMAND} start N SCOPE`.")
        count, scope = DEFAULT_ITERATIONS, count
    sprint = Sprint(workspace, args.dry_run)
    sprint.start(count, scope)
    return _report(args, sprint)


def take(args: Namespace, workspace: Workspace) -> int:
    sprint = Sprint(workspace, args.dry_run)
    task = sprint.take()
    if task is None:
        _report(args, sprint)
        return 1
    number, total = len(sprint.state["results"]) + 1, sprint.state["iterations"]
    lines = [f"{number} of {total}: {task['id']}  {task['priority']}  {task['title']}"]
    for key in ("evidence", "paths", "acceptance", "handoffs", "body"):
        values = [task[key].strip()] if isinstance(task[key], str) else task[key]
        lines += [f"  {key}: {value}" for value in values if value]
    lines.append(f"Do it, then: `{COMMAND} record done|blocked --note TEXT`.")
    lines.append("Leave architectural decisions to the human: add `--question TEXT`.")
    return _say(args, {**sprint.state, "task": task}, lines)


def record(args: Namespace, workspace: Workspace) -> int:
    sprint = Sprint(workspace, args.dry_run)
    name, note = sprint.in_hand(), args.note.strip() or args.question or ""
    if args.result == "blocked" and not note:
        raise Refusal("a blocked task needs its reason", remedy="Add --note or --question.")
    question = None if args.question is None else questions.draft(workspace, args.question, name)
    reopen = f"When {question.id} is answered." if question else "When that is resolved."
    sprint.record(args.result, note, args.tokens, reopen)
    if question and not args.dry_run:
        question.save()
    return _report(args, sprint)


def status(args: Namespace, workspace: Workspace) -> int:
    return _report(args, Sprint(workspace), questions.in_slices(workspace))


def stop(args: Namespace, workspace: Workspace) -> int:
    sprint = Sprint(workspace, args.dry_run)
    sprint.stop("it was ended early")
    return _report(args, sprint)


def ask(args: Namespace, workspace: Workspace) -> int:
    question = questions.draft(workspace, args.question, Sprint(workspace).state.get("current", ""))
    if not args.dry_run:
        question.save()
    return _say(args, questions.view(question), [f"Queued {question.id} for the human."])


def answer(args: Namespace, workspace: Workspace) -> int:
    question = questions.find(workspace, args.id)
    questions.settle(question, args.answer)
    found, lines = questions.view(question), [f"Answered {question.id}."]
    waiting = [task for task in tasks.everything(workspace) if task["id"] == found["task"]]
    for task in () if args.dry_run else waiting:
        handoff = {"task": task["id"], "handoff": f"{found['question']} Answer: {args.answer}"}
        if task["state"] == "parked" and question.id in task["reopen"]:
            tasks.operate(workspace, "move", state="queued", **handoff)
            lines.append(f"{task['id']} is queued again.")
        else:
            tasks.operate(workspace, "handoff", **handoff)
    if not args.dry_run:
        question.save()
    return _say(args, found, lines)


def split(args: Namespace, workspace: Workspace) -> int:
    found = tasks.everything(workspace)
    tasks.check_scope(found, args.scope)
    free = [task for task in tasks.within(found, args.scope) if task["available"]]
    groups, left = slices.split(free, [task for task in found if task["active"]])
    worktrees = Worktrees(workspace.root)
    plan: list[dict[str, Any]] = []
    for group in groups[: args.max]:
        ids = [task["id"] for task in group[:MAX_ITERATIONS]]
        name = ids[0].lower()
        command = f"cd {shlex.quote(worktrees.project(name))} && {COMMAND} start"
        command += f" {len(ids)} {shlex.quote(','.join(ids))}"
        where = {"branch": BRANCHES + name, "worktree": worktrees.path(name)}
        plan.append({"name": name, **where, "tasks": ids, "command": command})
    placed = {name for entry in plan for name in entry["tasks"]}
    left = {
        t["id"]: left.get(t["id"], "waits for a later split") for t in free if t["id"] not in placed
    }
    titles = {task["id"]: task["title"] for task in free}
    lines = [f"Left out: {name} {why}" for name, why in list(left.items())[:10]]
    lines += [f"Left out: {len(left) - 10} more"] * (len(left) > 10)
    for entry in plan:
        lines.append(f"{entry['branch']} in {entry['worktree']}")
        lines += [f"  {name}  {titles[name]}" for name in entry["tasks"]]
    made = bool(plan) and not args.dry_run and (args.yes or (sys.stdin.isatty() and not args.json))
    if made:
        worktrees.check_committed()
        if not args.yes:
            confirm("\n".join(lines))
            lines = []
        for entry in plan:
            worktrees.create(entry["name"])
        lines += ["Give each agent one of these:", *(f"  {entry['command']}" for entry in plan)]
    elif plan:
        lines.append("Nothing is made yet. To approve it, run this again with --yes.")
    else:
        lines.append("There is no slice. Give tasks `--paths` or an `--area` with `backlog edit`.")
    return _say(args, {"slices": plan, "left_out": left, "created": made}, lines)


def repair(args: Namespace, workspace: Workspace) -> int:
    worktrees = Worktrees(workspace.root)
    name = worktrees.find(args.slice)
    archive, path = "" if args.dry_run else worktrees.repair(name), worktrees.path(name)
    lines = [f"The old folder, with all uncommitted work, is in {archive}"] * bool(archive)
    lines.append(f"{path} {'would be' if args.dry_run else 'is'} a fresh {BRANCHES}{name}.")
    return _say(args, {"worktree": path, "archive": archive}, lines)


def _report(args: Namespace, sprint: Sprint, elsewhere: Sequence[dict[str, str]] = ()) -> int:
    state, (waiting, damaged) = sprint.state, questions.unanswered(sprint.workspace)
    lines = [
        f"{r['task']}  {r['result']:7}  {r['note']}".rstrip() for r in state.get("results", ())
    ]
    lines += [f"{state['current']}  in hand"] if state.get("current") else []
    lines += [f"Question {entry['id']}: {entry['question']}" for entry in waiting]
    lines += [f"A human answers with `{COMMAND} answer ID TEXT`."] * bool(waiting)
    for entry in elsewhere:
        reply = f"{COMMAND} answer {entry['id']} TEXT --dir {shlex.quote(entry['worktree'])}"
        lines += [f"Question {entry['id']}: {entry['question']}", f"  A human answers: {reply}"]
    if not state:
        lines.append(f"No sprint has been started here. Next: `{COMMAND} start`.")
    elif stopped := sprint.stopped:
        state = {**state, "stopped": stopped}
        lines.append(f"The sprint has stopped: {stopped}. Report to the human.")
    else:
        step = "record done|blocked" if state["current"] else "next"
        scope = f" in {state['scope']}" if state["scope"] else ""
        progress = f"{len(state['results'])} of {state['iterations']} iterations{scope}"
        lines.append(f"{progress}. Next: `{COMMAND} {step}`.")
    for problem in damaged:
        print(problem, file=sys.stderr)
    running = bool(state) and not state["stopped"]
    _say(args, {**state, "running": running, "questions": [*waiting, *elsewhere]}, lines)
    return 1 if damaged else 0


def _say(args: Namespace, data: object, lines: list[str]) -> int:
    if args.json:
        print_json(data)
    else:
        print(visible("\n".join(lines)))
    return 0
