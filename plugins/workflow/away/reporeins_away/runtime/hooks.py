"""Tells the agent that the user is away. These hooks only ever add a stop: none lifts one."""

from __future__ import annotations

from reporeins_runtime.event import Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Event


def remind(event: Event) -> Verdict | None:
    from .state import COMMAND, Absence, instructions

    absence = Absence(event.workspace)
    from_user = event.kind == "prompt" and not event.subagent
    if absence.active:
        if from_user and not absence.renewable:
            absence.renewable = True
            absence.save()
        return Verdict("note", "away.note", instructions(absence))
    if not (absence.until and from_user):
        return None
    absence.end()
    text = "Away mode has ended: ask the user as usual."
    if absence.questions():
        text += f" First put to them the questions that `{COMMAND} status` lists."
    return Verdict("note", "away.note", text)


def tighten(event: Event) -> Iterator[Verdict]:
    """A request for approval would hold the session until the user is back, so it is refused."""
    asks = any(verdict.action == "ask" for verdict in event.verdicts)
    if not asks and "away" not in (event.command or ""):
        return
    from .state import COMMAND, Absence

    absence = Absence(event.workspace)
    if asks and absence.active:
        reason = f"This needs the user's approval, and they are away until {absence.ends}."
        instead = f'Queue it with `{COMMAND} ask "QUESTION"`, and go on with other work.'
        yield Verdict("deny", "away.approval", reason, instead)
    if event.command and not absence.renewable:
        from reporeins_runtime.rulebook import own_calls

        for call, arguments in own_calls(event, "away"):
            if arguments[:1] in (["start"], ["stop"]):
                reason = "Only the user ends or extends away mode."
                instead = "When it ends, finish your turn with the open questions."
                yield Verdict("deny", "away.renew", reason, instead, command=call.text)


def go_on(event: Event) -> Verdict | None:
    """Once a turn, so an agent that has really finished can stop."""
    if event.repeated or event.subagent:
        return None
    from .state import COMMAND, Absence

    if not Absence(event.workspace).active:
        return None
    reason = (
        "The user is away. If you stopped to ask something, queue it with "
        f'`{COMMAND} ask "QUESTION"` and do what does not depend on it. If the work that they '
        "asked for is finished or blocked, stop: start nothing new."
    )
    return Verdict("resume", "away.resume", reason)
