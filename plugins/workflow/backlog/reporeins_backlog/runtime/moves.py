"""The state machine and its limits."""

from __future__ import annotations

import os
import time

from reporeins_runtime.errors import Refusal
from reporeins_runtime.programs import git

from .tasks import COMMAND, DONE, now

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.records import Record

    from .tasks import Backlog, Task

ATTEMPTS = 12
UNCOUNTED = (".reporeins", "BACKLOG.md", "*.lock", "*-lock.json", "*-lock.yaml", "*go.sum")


def move(backlog: Backlog, record: Record, target: str, human: bool = False) -> Task:
    """Move a task and save it, or refuse. The caller holds this worktree's lock.

    Worktrees share no lock. Each publishes its move and then looks for a rival's, so of two that
    race at least one sees the other, withdraws and tries again.
    """
    for _ in range(ATTEMPTS):
        backlog.claims.forget()
        task = backlog.view(record)
        _check_transition(backlog, task, target, human)
        if not human and (excess := _excess(backlog, record, task, target)):
            raise Refusal(f"{record.id} {excess}", remedy=_ask_a_human(record.id, target))
        revision = task["revision"] + 1
        claim = {"state": target, "owner": record.text("owner"), "revision": revision}
        if backlog.dry_run:
            return _apply(backlog, record, task, target)
        before = backlog.claims.publish(record.id, claim)
        try:
            rival = backlog.claims.elsewhere().get(record.id, {}).get("revision", 0) >= revision
            if not rival and (human or not _crowded(backlog, record.id, target)):
                return _apply(backlog, record, task, target)
        except (Refusal, OSError):
            backlog.claims.publish(record.id, before)
            raise
        backlog.claims.publish(record.id, before)
        time.sleep(os.urandom(1)[0] / 2000)
    raise Refusal(f"other worktrees kept moving {record.id}", remedy="Try again.")


def hand_off(record: Record, text: str) -> None:
    by = f" {record.text('owner')}" if record.text("owner") else ""
    record.set(handoffs=[*record.items("handoffs"), f"{now()[:10]}{by}: {text}"])


def _check_transition(backlog: Backlog, task: Task, target: str, human: bool) -> None:
    name, origin, machine = task["id"], task["state"], backlog.settings["transitions"]
    backlog.check_state(target)
    waiting = origin in backlog.settings["waiting"]
    if task["worktree"] and not waiting and not human:
        cause = f"{name} is {origin} in the worktree {task['worktree']}"
        raise Refusal(cause, remedy=f"Leave it to that worktree, and see `{COMMAND} next`.")
    if target not in machine.get(origin, ()):
        remedy = f"From {origin} it can go to: {', '.join(machine.get(origin, ())) or 'nowhere'}."
        raise Refusal(f"{name} cannot go from {origin} to {target}", remedy=remedy)
    if [origin, target] in backlog.settings["human_only"] and not human:
        cause = f"only a human may move {name} from {origin} to {target}"
        raise Refusal(cause, remedy=_ask_a_human(name, target))


def _ask_a_human(name: str, target: str) -> str:
    return f"A human can allow it by running `{COMMAND} approve {name} {target}` in a terminal."


def _excess(backlog: Backlog, record: Record, task: Task, target: str) -> str:
    """Which limit the move would pass. Stopping work is always allowed."""
    if not backlog.active(target):
        return ""
    limits = {name: limit or float("inf") for name, limit in backlog.settings["limits"].items()}
    if not task["active"]:
        for name in task["depends"]:
            if not backlog.delivered(backlog.view(backlog.find(name))):
                return f"depends on {name}, which is not merged or closed here"
    if task["tokens"] > limits["tokens"]:
        return f"has used {task['tokens']:,} tokens, and the limit is {limits['tokens']:,}"
    if target == "reviewing" and task["rounds"] >= limits["review_rounds"]:
        return f"has had {task['rounds']} review rounds, which is the limit"
    if _crowded(backlog, record.id, target):
        return f"would pass the limit of {limits['parallel_agents']} tasks being implemented"
    if task["active"] and target != "implementing" and backlog.settings["limits"]["diff_lines"]:
        lines = _changed_lines(backlog, record) - int(record.number("base_lines"))
        if lines > limits["diff_lines"]:
            return f"changes {lines:,} lines, and the limit is {limits['diff_lines']:,}"
    return ""


def _crowded(backlog: Backlog, name: str, target: str) -> bool:
    limit = backlog.settings["limits"]["parallel_agents"]
    if target != "implementing" or not limit:
        return False
    busy = 0
    for other, claim in backlog.claims.latest().items():
        if other != name and claim["state"] == "implementing":
            try:
                record = backlog.folder.get(other)
                busy += (
                    backlog.view(record)["state"] == target if record else claim["worktree"] > ""
                )
            except Refusal:
                busy += 1  # its file is damaged, so the claim is all that is known
    return bool(busy >= limit)


def _apply(backlog: Backlog, record: Record, task: Task, target: str) -> Task:
    if backlog.active(target) and not task["active"] and not record.text("base"):
        record.set(base=_git(backlog, "rev-parse", "--verify", "HEAD"))
        record.set(base_lines=_changed_lines(backlog, record) or None)
    if target == "reviewing":
        record.set(rounds=task["rounds"] + 1)
    if target != "parked" and target not in DONE:
        record.set(why=None, reopen=None)
    if target in backlog.settings["waiting"] and task["state"] not in backlog.settings["waiting"]:
        record.set(owner=None)
    record.set(state=target, previous=task["state"], revision=task["revision"] + 1)
    return backlog.save(record)


def _changed_lines(backlog: Backlog, record: Record) -> int:
    """Lines added and removed since the task was started, new files included."""
    base = record.text("base")
    if not base.isalnum():
        return 0
    here = _git(backlog, "branch", "--show-current")
    for trunk in {"origin/HEAD", "main", "master"} - {here}:
        fork = _git(backlog, "merge-base", "HEAD", trunk)
        if fork and _git(backlog, "merge-base", base, fork) == base:
            base = fork  # what came in from the trunk since then is not this task's
    paths = ["--", ".", *(f":(exclude){path}" for path in UNCOUNTED)]
    counts = _git(backlog, "diff", "--numstat", base, *paths).splitlines()
    lines = sum(int(count) for row in counts for count in row.split("\t")[:2] if count != "-")
    new = _git(backlog, "ls-files", "-z", "--others", "--exclude-standard", *paths)
    for path in map(backlog.workspace.path, new.split("\0")):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                lines += 0 if b"\0" in file.peek() else sum(1 for _ in file)
    return lines


def _git(backlog: Backlog, *argv: str) -> str:
    return git(backlog.workspace.root, *argv, check=False)
