"""Junie's hooks, which it takes only from the user's own config."""

from pathlib import Path

from reporeins.api import Change, Entry, Site, wiring
from reporeins.api.project import Build
from reporeins_runtime.payloads import EVENTS

KINDS = ("session_start", "prompt", "before_tool", "stop")


def site(root: Path) -> Site:
    return wiring.user_site(Path.home() / ".junie", root)


def wire(build: Build) -> list[Change]:
    changes: list[Change] = []
    for kind in KINDS:
        command, marker = wiring.user_command(build.root, "junie", kind)
        handler = {"type": "command", "command": command, "timeout": wiring.timeout(build, kind)}
        if kind == wiring.GUARDED:
            handler["blockOnError"] = True
        changes.append(Entry("config.json", ("hooks", EVENTS[kind]), {"hooks": [handler]}, marker))
    return changes
