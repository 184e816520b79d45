"""What the project's `policy` adds to the guards, and changes about their verdicts."""

from __future__ import annotations

from . import canary
from .event import Verdict
from .rulebook import guessed_calls, own_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .event import Event
    from .shell.model import Call

FAILED = "runtime.failed"
SELF_GRANT = "runtime.self-grant"
OWN_RULES = {
    "policy.command": "A command listed under policy.ask or policy.deny",
    "policy.path": "A change to a path listed under policy.ask or policy.deny",
    canary.RULE: "The harmless call that proves that the hooks run",
    FAILED: "Any call, while a guard cannot run",
    SELF_GRANT: "An agent's own use of `allow`",
}
FIXED = (canary.RULE, FAILED, SELF_GRANT)
"""Policy has no say on these."""
GRANTS = "grants"


def check(event: Event) -> Iterator[Verdict]:
    """The runtime's own guard."""
    if canary.is_canary(event):
        yield Verdict("deny", canary.RULE, canary.REASON, "Go on without it.")
    if _grants_itself(event):
        instead = "Tell the user what was stopped and why you need it."
        yield Verdict("deny", SELF_GRANT, "Only a human may allow a stopped call.", instead)
    for action in ("deny", "ask"):
        if patterns := event.workspace.manifest["policy"][action]:
            from .patterns import listed

            yield from listed(event, action, patterns)


def _grants_itself(event: Event) -> bool:
    paths = [change.path for change in event.changes]
    if event.command is not None:
        paths += (e.path for e in event.script.effects if e.action not in ("read", "delete"))
        if any(map(_runs_allow, [*event.script.calls, *guessed_calls(event, ["reporeins"])])):
            return True
    folder = f"/local/state/{GRANTS}/"
    return any(folder in path.replace("\\", "/").lower() + "/" for path in paths)


def _runs_allow(call: Call) -> bool:
    words = own_words(call) if "allow" in call.argv and "--help" not in call.argv else None
    return words is not None and words[1:2] == ["allow"]


def is_off(event: Event, rule: str) -> bool:
    """For a hook that can spare itself the work."""
    return bool(event.workspace.manifest["policy"]["rules"].get(rule) == "off")


def rulings(event: Event, verdicts: list[Verdict]) -> Iterator[tuple[str, Verdict]]:
    """Each verdict with the action that policy gives it: its own, another, `off` or `exempt`."""
    policy = event.workspace.manifest["policy"]
    lifted: set[Verdict] = set()
    if verdicts and policy["exempt"]:
        from .patterns import exempt

        lifted = exempt(event, [v for v in verdicts if v.rule not in FIXED], policy["exempt"])
    for verdict in verdicts:
        action = policy["rules"].get(verdict.rule, verdict.action)
        if action != "off" and event.kind != "before_tool":
            action = verdict.action
        yield "exempt" if verdict in lifted else action, verdict
