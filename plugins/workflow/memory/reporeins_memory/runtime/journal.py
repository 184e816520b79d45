"""What happened in this checkout: a line for each edit and note, and the guards' verdicts."""

from __future__ import annotations

import os

from .storage import ARCHIVE, LOCAL, Memory, clip, stamp

PATH = f"{LOCAL}/journal.tsv"
HEADER = b"# reporeins journal, format 1: time, session, kind, text\n"
FIELDS = ("time", "session", "kind", "text")
RECENT_ARCHIVES = 20
MAX_LINE = 2000


def append(memory: Memory, kind: str, texts: list[str], session: str = "") -> bool:
    """Add lines, and say whether a full journal went to the archive to make room for them."""
    if memory.dry_run:
        return False
    start = f"{stamp()}\t{clip(session, 99)[-8:]}\t{kind}\t"
    data = "".join(f"{start}{clip(text, MAX_LINE)}\n" for text in texts).encode()
    path = memory.resolve(PATH)
    with memory.lock("journal"):
        full = size(memory) + len(data) > memory.budgets["journal"] * 4 and _rotate(memory)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "ab+", buffering=0) as file:
            if not file.seek(0, os.SEEK_END):
                data = HEADER + data
            elif file.seek(-1, os.SEEK_END) >= 0 and file.read(1) != b"\n":
                data = b"\n" + data
            file.write(data)
    return bool(full)


def size(memory: Memory) -> int:
    try:
        return os.path.getsize(memory.workspace.path(PATH))
    except FileNotFoundError:
        return 0


def archive(memory: Memory) -> str:
    """Start a new journal. Gives where the old one went, if there was one."""
    if memory.dry_run:
        return _rotate(memory)
    with memory.lock("journal"):
        return _rotate(memory)


def _rotate(memory: Memory) -> str:
    return memory.archive(PATH, "journal", move=True) if size(memory) else ""


def entries(memory: Memory) -> list[list[str]]:
    """The recent ones, oldest first, each as `FIELDS`."""
    folder = memory.workspace.path(ARCHIVE, "journal")
    names = sorted(os.listdir(folder))[-RECENT_ARCHIVES:] if os.path.isdir(folder) else []
    found = []
    for path in (*(os.path.join(folder, name) for name in names), memory.workspace.path(PATH)):
        if os.path.isfile(path):
            with open(path, encoding="utf-8-sig", errors="replace") as file:
                rows = (line.rstrip("\n").split("\t", 3) for line in file)
                found += [row for row in rows if len(row) == len(FIELDS)]
    return found


def line(entry: list[str]) -> str:
    return f"{entry[0][:16].replace('T', ' ')} {entry[2]}: {entry[3]}"
