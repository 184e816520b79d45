"""A human's leave for one stopped call: a file that the call uses up."""

from __future__ import annotations

import os
import time
from _blake2 import blake2s  # `hashlib` would load OpenSSL

from . import canary
from .policy import GRANTS, SELF_GRANT
from .store import write_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .event import Event
    from .workspace import Workspace

VERSION = "1"


def call_id(event: Event) -> str:
    """The same for the same call in the same folder, in any session."""
    changes = [(c.path, c.content, [*map(tuple, c.replacements)], c.deleted) for c in event.changes]
    call = (event.cwd, event.tool, event.command, changes, list(event.reads), event.delegate)
    return blake2s(ascii(call).encode(), digest_size=6).hexdigest()


def can_grant(rules: Iterable[str]) -> bool:
    return not {canary.RULE, SELF_GRANT}.intersection(rules)


def grant(workspace: Workspace, call: str, seconds: float) -> None:
    write_text(workspace.local("state", GRANTS, call), f"{VERSION} {time.time() + seconds}\n")


def redeem(event: Event) -> bool:
    """Use up the grant for this call, if there is one. Of two calls at once, one gets it."""
    folder = event.workspace.local("state", GRANTS)
    if not os.path.isdir(folder) or not can_grant(verdict.rule for verdict in event.verdicts):
        return False
    path = os.path.join(folder, call_id(event))
    try:
        with open(path, encoding="utf-8") as file:
            version, expiry = file.read().split()
        os.remove(path)
        return version == VERSION and time.time() < float(expiry)
    except (OSError, ValueError):
        return False
