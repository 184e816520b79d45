"""Codex's hook entries."""

import shlex

from reporeins.api import Change, Entry, wiring
from reporeins.api.project import Build
from reporeins_runtime.payloads import EVENTS


def wire(build: Build) -> list[Change]:
    """One entry for each event, whatever the guards: a changed or moved entry loses its trust."""
    changes: list[Change] = []
    for kind, event in EVENTS.items():
        handler = {
            "type": "command",
            # Codex uses the user's own shell, which may be fish.
            "command": shlex.join(["sh", "-c", wiring.posix("codex", kind)]),
            "commandWindows": wiring.powershell("codex", kind),
            "timeout": wiring.timeout(build, kind),
        }
        if kind == wiring.GUARDED:
            handler["onFailure"] = "block"
        group, marker = {"hooks": [handler]}, wiring.marker("codex", kind)
        changes.append(Entry(".codex/hooks.json", ("hooks", event), group, marker))
    return changes
