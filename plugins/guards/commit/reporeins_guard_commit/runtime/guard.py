"""The hook, which leaves at once unless the command may commit."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.event import Event, Verdict


def check(event: Event) -> list[Verdict]:
    if "commit" not in (event.command or ""):
        return []
    if not any(call.argv[0] == "git" and "commit" in call.argv for call in event.script.calls):
        return []
    from .forecast import check_commits

    return list(check_commits(event))
