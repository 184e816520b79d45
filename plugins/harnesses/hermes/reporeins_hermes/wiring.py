"""Hermes's hooks and skill folders, which it takes only from the user's own config."""

import os
from pathlib import Path

from reporeins.api import Change, Entry, Site, render, wiring
from reporeins.api.project import Build

from .content import COMMANDS

CONFIG = "config.yaml"
EVENTS = {
    "session_start": "pre_llm_call",  # `on_session_start` cannot add context
    "prompt": "pre_llm_call",
    "before_tool": "pre_tool_call",
    "after_tool": "post_tool_call",
    "stop": "pre_verify",
}
MOST_SECONDS = 300
REFUSAL = {"decision": "block", "reason": wiring.CANNOT_START}


def site(root: Path) -> Site:
    return wiring.user_site(Path(os.environ.get("HERMES_HOME") or Path.home() / ".hermes"), root)


def wire(build: Build) -> list[Change]:
    changes: list[Change] = []
    for kind, event in EVENTS.items():
        command, marker = wiring.user_command(build.root, "hermes", kind, REFUSAL)
        hook = {"command": command, "timeout": min(wiring.timeout(build, kind), MOST_SECONDS)}
        changes.append(Entry(CONFIG, ("hooks", event), hook, marker))
    for folder in (render.SHARED_SKILLS, COMMANDS):
        path = (build.root / folder).as_posix()
        changes.append(Entry(CONFIG, ("skills", "external_dirs"), path, path))
    return changes
