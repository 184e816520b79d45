"""The sections that come from the verdict log and from other plugins' runtimes."""

from __future__ import annotations

import time
from collections import Counter
from functools import cache
from typing import TYPE_CHECKING, Any

from reporeins_runtime import log
from reporeins_runtime.errors import Refusal
from reporeins_runtime.workspace import RULES

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from reporeins_runtime.workspace import Workspace

Data = dict[str, Any]
VERSION = 1
DAYS = 30
OUTCOMES = {
    "deny": "denied",
    "ask": "asked",
    "resume": "sent back",
    **dict.fromkeys(("off", "exempt", "granted"), "lifted"),
    "failed": "failed",
}
"""By logged action. Notes are left out: most are context, which is no verdict on a call."""
TASK_KEYS = ("id", "title", "priority", "kind", "owner", "blocked_by")
LIMITS = {
    "parallel_agents": "Tasks being implemented",
    "review_rounds": "Review rounds of a task",
    "diff_lines": "Changed lines of a task",
    "tokens": "Tokens of a task",
}


def collect(sources: Mapping[str, Callable[[], Any]]) -> Data:
    """Each section, or None with the reason under `unavailable`: one fault hides no other part."""
    data: Data = {"version": VERSION, "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())}
    unavailable = {}
    for name, source in sources.items():
        try:
            data[name] = source()
        except (Refusal, OSError, ImportError) as error:
            data[name], unavailable[name] = None, " ".join(str(error).replace("\n", ". ").split())
    return {**data, "unavailable": unavailable}


def absent(plugin: str) -> Refusal:
    remedy = f"Install reporeins-{plugin} or take it off plugins.disable, then compile."
    return Refusal(f"The {plugin} plugin takes no part here", remedy=remedy)


def offered(workspace: Workspace, topic: str, plugin: str) -> Any:
    for offer in workspace.offered(topic):
        return offer(workspace)
    raise absent(plugin)


def sources(workspace: Workspace) -> dict[str, Callable[[], Any]]:
    board = cache(lambda: offered(workspace, "board", "backlog"))
    return {
        "backlog": lambda: backlog(board()),
        "guards": lambda: guards(workspace),
        "memory": lambda: memory(offered(workspace, "memory", "memory")),
        "limits": lambda: limits(board()),
    }


def backlog(board: Data) -> Data:
    """Finished tasks are only counted."""
    counts = Counter(task["state"] for task in board["tasks"])
    unfinished = [task for task in board["tasks"] if not task["done"]]
    return {
        "open": len(unfinished),
        "active": sum(task["active"] for task in unfinished),
        "states": [
            {
                "state": state,
                "count": counts[state],
                "tasks": [{k: t[k] for k in TASK_KEYS} for t in unfinished if t["state"] == state],
            }
            for state in board["states"]
        ],
        "github": board["github"],
        "damaged": board["damaged"],
    }


def limits(board: Data) -> list[Data]:
    order = {name: place for place, name in enumerate(LIMITS)}
    rows = sorted(board["limits"], key=lambda row: order.get(row["name"], len(order)))
    return [{**row, "title": LIMITS.get(row["name"], row["name"])} for row in rows]


def guards(workspace: Workspace) -> Data:
    """Counts alone: the commands and paths in the log stay on this machine."""
    now, outcomes = time.time(), dict.fromkeys(OUTCOMES.values(), 0)
    dates = (time.strftime("%Y-%m-%d", time.gmtime(now - 86400 * n)) for n in range(DAYS))
    days = {date: dict(outcomes) for date in sorted(dates)}
    hits: Counter[str] = Counter()
    for entry in log.read(workspace):
        day, outcome = days.get(entry["time"][:10]), OUTCOMES.get(entry["action"])
        if day and outcome:
            day[outcome] += 1
            hits[entry["rule"]] += 1
    summaries = workspace.compiled(RULES)["rules"]
    return {
        "totals": {name: sum(day[name] for day in days.values()) for name in outcomes},
        "days": [{"date": date, "counts": counts} for date, counts in days.items()],
        "rules": [
            {"rule": rule, "count": count, "summary": summaries.get(rule, "")}
            for rule, count in sorted(hits.items(), key=lambda hit: (-hit[1], hit[0]))
        ],
    }


def memory(state: Data) -> Data:
    """Sizes alone: what memory says may be personal."""
    others = [{"name": name, **state[name]} for name in ("journal", "session")]
    return {
        "budgets": [
            {key: row[key] for key in ("name", "tokens", "budget")}
            for row in (*state["documents"], *others)
        ],
        "instincts": len(state["instincts"]),
        "pending": len(state["pending"]),
        "due": state["due"],
        "damaged": state["damaged"],
    }
