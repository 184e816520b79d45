"""Which instructions each context of a session has been given."""

from __future__ import annotations

import os
import time
from binascii import crc32

from .store import Lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .event import Event
    from .workspace import Workspace

FOLDER = "delivered-1"
KEPT_SECONDS = 30 * 24 * 3600


def claim(event: Event, paths: list[str]) -> list[str]:
    """Those that this context has not had, which from now on it has."""
    file = _file(event)
    lock = Lock(event.workspace.local("state", "delivered.lock"))
    paths = list(dict.fromkeys(paths))
    try:
        os.makedirs(os.path.dirname(file), exist_ok=True)
        with lock, open(file, "a+", encoding="utf-8", errors="replace") as stream:
            stream.seek(0)
            had = set(stream.read().split("\n"))
            paths = [path for path in paths if path not in had]
            stream.writelines(f"{path}\n" for path in paths)
    except OSError:
        pass  # in a read-only checkout, twice is better than never
    return paths


def reset(event: Event) -> None:
    if os.path.exists(file := _file(event)):
        os.remove(file)


def sweep(workspace: Workspace) -> None:
    """Remove what old sessions left."""
    folder = workspace.local("state", FOLDER)
    for entry in os.scandir(folder) if os.path.isdir(folder) else ():
        if entry.stat().st_mtime < time.time() - KEPT_SECONDS:
            os.remove(entry)


def _file(event: Event) -> str:
    context = f"{event.harness}-{event.session}-{event.subagent}"
    plain = "".join(char for char in context if char.isascii() and char.isalnum())
    return event.workspace.local("state", FOLDER, f"{plain[:100]}-{crc32(ascii(context).encode())}")
