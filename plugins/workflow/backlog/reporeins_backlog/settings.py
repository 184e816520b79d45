"""The `backlog` section of `config.yaml`."""

import re
from typing import Any

from attrs import Factory, asdict, frozen

from reporeins.api import Refusal
from reporeins.api.config import CONFIG_PATH
from reporeins_runtime.errors import did_you_mean

TRANSITIONS = {
    "ingested": ("queued", "implementing", "parked", "closed"),
    "queued": ("implementing", "parked", "closed"),
    "implementing": ("reviewing", "queued", "parked", "closed"),
    "reviewing": ("judging", "implementing", "parked", "closed"),
    "judging": ("ready", "implementing", "parked", "closed"),
    "ready": ("merged", "implementing", "parked", "closed"),
    "merged": ("closed",),
    "parked": ("queued", "closed"),
    "closed": ("queued",),
}


@frozen
class Limits:
    """Past one of these an agent's move is refused. Zero turns a limit off."""

    parallel_agents: int = 3
    review_rounds: int = 3
    diff_lines: int = 1000
    tokens: int = 1_000_000


@frozen
class BacklogSettings:
    """The state machine of tasks, and where `backlog sync` mirrors them."""

    github: str = ""
    """`owner/repo`."""
    transitions: dict[str, tuple[str, ...]] = Factory(dict)
    """Where a task may go from a state. Each entry replaces the default one, or adds a state."""
    human_only: tuple[str, ...] = ("* -> merged", "closed -> *")
    waiting: tuple[str, ...] = ("queued", "ingested")
    """The states in which nobody has started on a task, in the order that `next` prefers."""
    limits: Limits = Limits()

    def compiled(self) -> dict[str, Any]:
        """For the runtime, with every name checked and the wildcards spelled out."""
        machine = TRANSITIONS | self.transitions
        moves = [(origin, target) for origin, targets in machine.items() for target in targets]
        rules = [tuple(side.strip() for side in rule.split("->")) for rule in self.human_only]
        if any(len(rule) != 2 for rule in rules):
            raise mistake("human_only has an entry that is no move", "Write 'ready -> merged'.")
        sides = [side for rule in rules for side in rule if side != "*"]
        for state in (*machine, *self.waiting, *sides, *(target for _, target in moves)):
            if not re.fullmatch(r"[a-z][a-z0-9_-]*", state):
                raise mistake(f"has the state '{state}'", "Use lower-case letters, digits and -.")
            if state not in machine:
                remedy = f"{did_you_mean(state, list(machine))} Or add it under transitions."
                raise mistake(f"has the unknown state '{state}'", remedy)
        if self.github and not re.fullmatch(r"(\w[\w.-]*/){1,2}[\w.-]+", self.github):
            raise mistake(f"github is '{self.github}'", "Write owner/repo.")
        if min(asdict(self.limits).values()) < 0:
            raise mistake("limits has a negative number", "Write 0 to turn a limit off.")
        return {
            "github": self.github,
            "states": list(machine),
            "transitions": {state: list(targets) for state, targets in machine.items()},
            "human_only": [
                [origin, target]
                for origin, target in moves
                if {(origin, target), (origin, "*"), ("*", target), ("*", "*")}.intersection(rules)
            ],
            "waiting": list(self.waiting),
            "limits": asdict(self.limits),
        }


def mistake(cause: str, remedy: str) -> Refusal:
    return Refusal(f"backlog: {cause}", CONFIG_PATH, remedy=remedy)
