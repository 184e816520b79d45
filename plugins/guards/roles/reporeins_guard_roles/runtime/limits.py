"""Holds one call against the role of the agent that makes it."""

from __future__ import annotations

from .rules import RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from reporeins_runtime.event import Event, Verdict

TOOL_OF = {"shell": "shell", "change": "edit", "read": "read", "delegate": "delegate"}


def judge(event: Event, role: dict[str, Any], settings: dict[str, Any]) -> Iterator[Verdict]:
    tool = event.tool or TOOL_OF.get(event.on, "")
    allowed = role["delegates"]
    if tool in role["lacks"]:
        yield RULES.verdict("roles.tool", f"This {tool} call by {event.agent}")
    elif event.delegate is not None and allowed is not None:
        if event.delegate.lower() not in map(str.lower, allowed):
            subject = f"{event.agent} may start only {', '.join(allowed)}. This call"
            yield RULES.verdict("roles.delegate", subject)
    elif "edit" in role["lacks"]:
        from .read_only import writes

        for subject, call, path in writes(event, role["coordinator"]):
            yield RULES.verdict("roles.read-only", subject, call, path)
    elif role["junior"]:
        from .reserved import escalations

        yield from escalations(event, settings)
