"""Claude Code's hook entries."""

from reporeins.api import Block, Change, Entry, wiring
from reporeins.api.project import Build
from reporeins_runtime.payloads import EVENTS

SETTINGS = ".claude/settings.json"
LOCAL_SETTINGS = ".claude/settings.local.json"


def wire(build: Build) -> list[Change]:
    """Started in a subdirectory, the client reads only the root's local settings.

    So each handler stands in both files. It runs once, because the two are identical.
    """
    changes: list[Change] = [Block(".claude/.gitignore", "/settings.local.json")]
    for kind, event in EVENTS.items():
        handler = {
            "type": "command",
            "command": wiring.posix("claude", kind, "CLAUDE_PROJECT_DIR"),
            # For Copilot on Windows, which runs this file's hooks and stops a call if one fails.
            "powershell": wiring.powershell("claude", kind),
            "timeout": wiring.timeout(build, kind),
        }
        if kind == wiring.GUARDED:
            handler["onFailure"] = "block"
        # No matcher: it means every tool, and Cursor does not import a file that has none.
        group, marker = {"hooks": [handler]}, wiring.marker("claude", kind)
        changes.append(Entry(SETTINGS, ("hooks", event), group, marker))
        changes.append(Entry(LOCAL_SETTINGS, ("hooks", event), group, marker, local=True))
    return changes
