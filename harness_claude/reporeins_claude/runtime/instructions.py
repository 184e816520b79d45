"""Which AGENTS.md files Claude Code loads by itself: those that a CLAUDE.md brings."""

from __future__ import annotations

import os

from reporeins_runtime.scoped import NESTED, chain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.event import Event
    from reporeins_runtime.workspace import Workspace

APPROVED = "hasClaudeMdExternalIncludesApproved"


def describe(event: Event) -> None:
    """Started in a subfolder, it follows no import out of that folder until the user approves."""
    workspace = event.workspace
    start = workspace.relative(os.environ.get("CLAUDE_PROJECT_DIR") or workspace.root) or "."

    def loads(path: str) -> bool:
        folder = path[: -len(NESTED)]
        text = _text(workspace.path(path))
        own = [_text(workspace.path(folder + name)) for name in ("CLAUDE.md", ".claude/CLAUDE.md")]
        if text in own:
            return True
        imported = not folder or {f"@{NESTED}", f"@./{NESTED}"} & set(own[0].split())
        inside = start == "." or path.startswith(f"{start}/")
        return bool(imported) and (inside or _approved(workspace, start))

    event.client_loads = loads
    # On the main thread, the session's start has brought them.
    if start != "." and (event.kind == "session_start" or event.subagent):
        event.overlooked = [p for p in chain(workspace, workspace.path(start)) if not loads(p)]


def _approved(workspace: Workspace, start: str) -> bool:
    import json

    folder = os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~")
    names = (os.path.normpath(workspace.path(name)).replace(os.sep, "/") for name in (".", start))
    try:
        projects = json.loads(_text(os.path.join(folder, ".claude.json")))["projects"]
        return any(projects.get(name, {}).get(APPROVED) for name in names)
    except (ValueError, LookupError, TypeError, AttributeError):
        return False


def _text(path: str) -> str:
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read().strip()
    except OSError:
        return ""
