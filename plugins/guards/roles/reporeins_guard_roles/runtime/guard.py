"""The hook. A call by the client's default agent loads nothing more."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Event, Verdict


def check(event: Event) -> Iterator[Verdict]:
    if event.agent:
        settings = event.workspace.settings("reporeins_guard_roles")
        role = settings["agents"].get(event.agent.lower())
        if role:
            from .limits import judge

            yield from judge(event, role, settings)
