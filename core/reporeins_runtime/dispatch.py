"""From a client's payload to its reply: decode, run the hooks, apply policy, encode."""

from __future__ import annotations

import time

from . import hooks, policy, quickjson
from .codec import Reply
from .workspace import CODECS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .event import Event, Ruled
    from .workspace import Workspace


def answer(workspace: Workspace, harness: str, kind: str, data: bytes) -> object:
    """The JSON to print for what a client sent, or None. It raises only without a codec."""
    try:
        with open(workspace.path(CODECS, f"{harness}.txt"), "rb") as file:
            package = file.read().decode().strip()
    except FileNotFoundError:
        if harness in workspace.manifest["harnesses"]:
            raise
        return None  # wiring that git does not track has outlived the choice of its harness
    codec: Any = workspace.load(f"{package}.runtime:codec")
    payload = {}
    try:
        payload = {**quickjson.loads(data)}
        event = codec.decode(kind, payload, workspace)
        if event is None:
            return None
        event.harness = event.harness or harness
        reply = handle(event, hasattr(codec, "can_ask") and codec.can_ask(payload))
    except Exception as error:
        from .replies import breakdown

        reply = breakdown(workspace, harness, kind, error)
    return codec.encode(kind, payload, reply)


def handle(event: Event, can_ask: bool = False) -> Reply:
    """Run the selected hooks. Afterwards, `event.verdicts` has those that stand."""
    ruled: Ruled = []
    granted = False
    for guards in (True, False):
        ruled += consult(event, guards)
        stops = {verdict for verdict in event.verdicts if verdict.stops}
        if not stops:
            continue
        from .grants import redeem

        granted = granted or redeem(event)
        if granted:
            ruled = [("granted" if v in stops else outcome, v) for outcome, v in ruled]
            event.verdicts = [verdict for verdict in event.verdicts if verdict not in stops]
        elif not can_ask:
            for verdict in stops:
                verdict.action = "deny"
    if not ruled:
        return Reply()
    from .replies import conclude

    return conclude(event, ruled)


def consult(event: Event, guards: bool) -> Ruled:
    """Run the guards, or the other hooks, and add the verdicts that stand to the event's."""
    ruled = []
    for hook in _selected(event, guards):
        deadline = time.monotonic() + hook["timeout"]
        for action, verdict in policy.rulings(event, hooks.run(hook, event)):
            outcome = _fitting(action, event.kind)
            ruled.append((outcome, verdict))
            if outcome in hooks.ACTIONS:
                verdict.action = outcome
                event.verdicts.append(verdict)
        if time.monotonic() > deadline and any(verdict.stops for verdict in event.verdicts):
            break  # the call is stopped, and the next guard may well hang on the same input
    return ruled


def _selected(event: Event, guards: bool) -> Iterator[dict[str, Any]]:
    meets = {event.on, "change"} if event.changes else {event.on}
    for hook in event.workspace.manifest["hooks"][event.kind]:
        if hook["guard"] == guards and (not hook["on"] or meets.intersection(hook["on"])):
            yield hook


def _fitting(action: str, kind: str) -> str:
    """Only a call about to run can be stopped, and only a stop resumed."""
    home = {"ask": "before_tool", "deny": "before_tool", "resume": "stop"}.get(action, kind)
    return action if home == kind else "note"
