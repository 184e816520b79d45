"""Asks before an agent edits a migration that is committed."""

import subprocess

from reporeins_runtime.event import Verdict


def before_tool(event):
    for change in event.changes:
        path = event.workspace.relative(change.path) or ""
        if "/migrations/" in f"/{path}" and path.endswith(".sql") and is_committed(event, path):
            reason = f"{path} is committed, so some database may have run it."
            instead = "Add a new migration."
            yield Verdict("ask", "migrations.committed", reason, instead, path=change.path)


def is_committed(event, path):
    command = ["git", "cat-file", "-e", f"HEAD:./{path}"]
    return subprocess.run(command, cwd=event.workspace.root, capture_output=True).returncode == 0
