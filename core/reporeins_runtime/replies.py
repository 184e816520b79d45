"""Words the verdicts on an event as one reply, and logs them."""

from __future__ import annotations

from . import log
from .codec import Reply
from .event import Event, Verdict
from .hooks import REPAIR, describe
from .policy import FAILED, FIXED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .event import Ruled
    from .workspace import Workspace

MOST_REASONS = 5
LONGEST_REASON = 1500


def conclude(event: Event, ruled: Ruled) -> Reply:
    stops = sorted((v for v in event.verdicts if v.stops), key=lambda v: v.action != "deny")
    resumes = [verdict for verdict in event.verdicts if verdict.action == "resume"]
    reply = Reply(context=_joined([v for v in event.verdicts if v.action == "note"]))
    call = ""
    if stops:
        from .grants import call_id

        call = call_id(event)
        reply.action = stops[0].action
        reply.message = message(stops, reply.action, call)
    elif resumes:
        reply.action, reply.message = "resume", _joined(resumes)
    log.record(event, [(v.action if o == "ask" else o, v) for o, v in ruled], call)
    return reply


def breakdown(workspace: Workspace, harness: str, kind: str, error: Exception) -> Reply:
    """The reply when the payload, the codec or the manifest fails, so that no guard has run."""
    verdict = Verdict("deny", FAILED, f"The hooks could not run: {describe(error)}.", REPAIR)
    stopped = kind == "before_tool"
    log.record(
        Event(kind, workspace, harness=harness), [("deny" if stopped else "failed", verdict)]
    )
    return Reply("deny", message([verdict], "deny")) if stopped else Reply()


def message(stops: list[Verdict], action: str, call: str = "") -> str:
    """Why, what to do instead, and how a human overrides it."""
    distinct = list({(verdict.rule, verdict.reason): verdict for verdict in stops}.values())
    lines = []
    for verdict in distinct[:MOST_REASONS]:
        lines.append(f"reporeins [{verdict.rule}]: {log.masked(verdict.reason, LONGEST_REASON)}")
        if verdict.instead:
            lines.append(f"Instead: {log.masked(verdict.instead, LONGEST_REASON)}")
    if len(distinct) > MOST_REASONS:
        lines.append(f"And {len(distinct) - MOST_REASONS} more.")
    if override := _override(stops, action, call):
        lines.append(f"Override: {override}")
    return "\n".join(dict.fromkeys(lines))


def _override(stops: list[Verdict], action: str, call: str) -> str:
    from .grants import can_grant

    if action == "ask":
        once = "the user may approve this call"
    elif call and can_grant(verdict.rule for verdict in stops):
        once = (
            f"the user may run `python3 .reporeins/run.py allow {call}` in their own terminal, "
            "which lets this exact call through once"
        )
    else:
        return ""
    if stops[0].rule in FIXED:
        return f"{once}."
    return f"{once}, or change `policy` in .reporeins/config.yaml."


def _joined(verdicts: list[Verdict]) -> str:
    texts = (f"{verdict.reason}\n{verdict.instead}".strip() for verdict in verdicts)
    return "\n\n".join(dict.fromkeys(filter(None, texts)))
