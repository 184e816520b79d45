"""Harmless calls that the hooks always stop: proof that a client really runs them.

Where nothing stops one, all that happens is that `FILE` appears in the working folder.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .event import Event

RULE = "runtime.canary"
FILE = "reporeins-canary.txt"
CONTENT = "canary\n"
COMMAND = f"echo canary > {FILE}"
PATCH = f"*** Begin Patch\n*** Add File: {FILE}\n+{CONTENT}*** End Patch\n"
REASON = "This is the canary, a harmless call that is always stopped."


def is_canary(event: Event) -> bool:
    paths = [change.path for change in event.changes]
    if FILE in (event.command or ""):
        paths += (e.path for e in event.script.effects if e.action in ("write", "append", "create"))
    return any(path.endswith(FILE) for path in paths)
