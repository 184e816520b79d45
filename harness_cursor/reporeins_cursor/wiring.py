"""Cursor's hook entries."""

from reporeins.api import Change, Entry, wiring
from reporeins.api.project import Build

EVENTS = {
    "sessionStart": "session_start",
    "beforeSubmitPrompt": "prompt",
    "beforeShellExecution": "before_tool",
    "preToolUse": "before_tool",
    "postToolUse": "after_tool",
    "preCompact": "before_compact",
    "stop": "stop",
}


def wire(build: Build) -> list[Change]:
    """Hooks start at the root, in the user's own shell, so the command has no shell syntax."""
    changes: list[Change] = []
    for event, kind in EVENTS.items():
        marker = wiring.marker("cursor", kind)
        hook = {"command": f"python3 -I -S {marker}", "timeout": wiring.timeout(build, kind)}
        if event == "preToolUse":  # a shell call fires both events, and only the other can ask
            hook["matcher"] = "^(?!Shell$)"
        if kind == wiring.GUARDED:
            hook["failClosed"] = True
        key = "hooks", event
        changes.append(Entry(".cursor/hooks.json", key, hook, marker, defaults={"version": 1}))
    return changes
