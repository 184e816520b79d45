"""Takes in a hand-kept list. The old file changes only once every item is stored and read back."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections import Counter

from reporeins_runtime import records
from reporeins_runtime.errors import Refusal
from reporeins_runtime.store import read_text, write_text

from .lists import DIVIDER, HEADING, find_items, mark_underlined
from .tasks import POINTER, masked, now

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.workspace import Workspace

    from .lists import Item
    from .tasks import Backlog

NAMES = ("backlog.md", "todo.md", "todos.md", "todo.txt", "todo")
USUAL = {"": NAMES, "docs/": NAMES, "features/": ("index.md",), "docs/features/": ("index.md",)}
MAX_BYTES = 5_000_000


def lists_in(workspace: Workspace) -> list[str]:
    """The files whose names say that they track work. A feature index does if it has a status."""
    found = []
    for folder, names in USUAL.items():
        for name in sorted(
            os.listdir(workspace.path(folder)) if os.path.isdir(workspace.path(folder)) else []
        ):
            path = workspace.path(folder + name)
            if name.lower() in (*names, "features.md") and os.path.isfile(path):
                with open(path, "rb") as file:
                    text = file.read(MAX_BYTES).lower()
                if name.lower() in NAMES or b"[ ]" in text or b"| status" in text:
                    found.append(folder + name)
    return found


def read_list(workspace: Workspace, path: str) -> tuple[list[str], list[Item]]:
    if os.path.getsize(workspace.path(path)) > MAX_BYTES:
        raise Refusal(f"is larger than {MAX_BYTES // 1_000_000} MB", path, remedy="Split it.")
    lines = (read_text(workspace.path(path)) or "").split("\n")
    shown = ["" if line == POINTER else line for line in lines]
    return lines, find_items(shown, path)


def migrate_files(backlog: Backlog, files: list[str]) -> list[dict[str, str]]:
    workspace, steps = backlog.workspace, []
    for file in files or map(workspace.path, lists_in(workspace)):
        file = file if os.path.exists(file) else workspace.path(file)
        path = workspace.relative(os.path.realpath(file))
        if path is None or path.startswith((".reporeins/", ".git/")) or not os.path.isfile(file):
            raise Refusal("is not a file of this project", file)
        if backlog.dry_run:
            steps += _migrate(backlog, path)
        else:
            with backlog.folder.lock():
                steps += _migrate(backlog, path)
    return steps


def _migrate(backlog: Backlog, path: str) -> list[dict[str, str]]:
    workspace = backlog.workspace
    lines, items = read_list(workspace, path)
    _tell_apart(items)
    steps, seen = [], {"": 0}
    for position, item in enumerate(items, 1):
        text = "\n".join(lines[item.start : item.end]).rstrip() + "\n"
        key = "\n".join([path, *item.sections, text])
        seen[key] = seen.get(key, 0) + 1
        digest = hashlib.sha256(f"{seen[key]}{key}".encode()).digest()
        text, item.title, item.fields, item.sections = masked(
            [text, item.title, item.fields, item.sections]
        )
        # The id follows from the item, so a second run or another branch makes the same file.
        record = backlog.folder.new(name=records.new_id("T-", digest))
        if records.read(workspace, record.path) is None:
            _fill(record, item, path)
            record.set(position=position)  # in place of a time, which would differ by branch
            record.body = text
            backlog.view(record)
            if not backlog.dry_run:
                record.save()
        stored = record if backlog.dry_run else records.read(workspace, record.path)
        if not backlog.dry_run and (stored is None or text not in stored.body):
            cause = f"this item differs from its task {record.id}, so the file is left as it is"
            raise Refusal(cause, path, item.start + 1, "Remove or reword the item, and run again.")
        steps.append({"id": record.id, "state": item.state, "title": item.title, "from": path})
    if items and not backlog.dry_run:
        if read_text(workspace.path(path)) != "\n".join(lines):
            raise Refusal("changed while it was being read", path, remedy="Run it again.")
        backup = workspace.local("backups", "migrated-" + now().replace(":", ""), path)
        os.makedirs(os.path.dirname(backup))
        shutil.copyfile(workspace.path(path), backup)
        write_text(workspace.path(path), _remainder(lines, items))
        backlog.seed_pointer()
    return steps


def _tell_apart(items: list[Item]) -> None:
    """Open items that share a title differ by their headings, so those become their areas."""
    live = [item for item in items if item.state != "closed"]
    titles = Counter(item.title.casefold() for item in live)
    for item in live:
        if titles[item.title.casefold()] > 1 and item.sections:
            item.fields.setdefault("area", item.sections[-1])


def _fill(record: records.Record, item: Item, path: str) -> None:
    place = " > ".join([path, *item.sections])
    record.set(title=item.title, state=item.state, priority=item.priority, kind=item.kind)
    record.set(**{key: item.fields.get(key) for key in ("owner", "area", "milestone")})
    record.set(evidence=item.fields.get("evidence", place), source=place)
    if item.state == "parked":
        record.set(why=f"It was parked in {path}.", reopen="When someone asks for it.")


def _remainder(lines: list[str], items: list[Item]) -> str:
    """What was not an item, less the headings and table heads that are now empty."""
    taken = {index for item in items for index in range(item.start, item.end)}
    kept: list[str] = []
    emptied, content = False, 0  # `content` is the deepest level of heading with text left under it
    marked = list(lines)
    mark_underlined(marked)
    for index in reversed(range(len(lines))):
        line, heading = lines[index], HEADING.match(marked[index])
        if line != marked[index]:  # an underline stays or goes with its heading
            if not heading:
                continue
            line += "\n" + lines[index + 1]
        if index in taken or line == POINTER:
            emptied = True
        elif DIVIDER.match(line) and index + 1 in taken and not (kept and "|" in kept[-1]):
            taken.add(index - 1)
        elif heading and emptied and 1 < len(heading[1]) >= content:
            continue
        elif line.strip() or (kept and kept[-1].strip()):
            kept.append(line)
            if line.strip():
                emptied, content = False, len(heading[1]) if heading else 7
    return "\n".join([*reversed(kept), "", POINTER]).lstrip("\n") + "\n"
