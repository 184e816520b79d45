"""Where memory lives, and the few ways in which it is read and written."""

from __future__ import annotations

import os
import time

from reporeins_runtime.errors import Refusal
from reporeins_runtime.store import Lock, read_text, write_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.records import Folder, Record
    from reporeins_runtime.workspace import Workspace

COMMAND = "python3 .reporeins/run.py memory"
SHARED = ".reporeins/memory"
LOCAL = ".reporeins/local/memory"
ARCHIVE = f"{LOCAL}/archive"
DAY = 86_400
MAX_BYTES = 2_000_000
BUDGETS = {
    "long": 4000,
    "short": 2500,
    "codemap": 2000,
    "design": 3000,
    "profile": 1500,
    "principles": 1000,
    "domains": 2000,
    "flows": 2000,
    "journal": 2500,
    "handoff": 800,
    "wiki": 1500,
    "example": 1500,
    "session": 400,
}


class Memory:
    """A project's memory, by root-relative paths. With `dry_run`, nothing is written."""

    def __init__(
        self, workspace: Workspace, dry_run: bool = False, budgets: dict[str, int] | None = None
    ) -> None:
        self.workspace = workspace
        self.dry_run = dry_run
        self.budgets = budgets or BUDGETS | workspace.settings("reporeins_memory").get(
            "budgets", {}
        )
        self.damaged: dict[str, Refusal] = {}
        """The files that had to be passed over so far."""

    def lock(self, name: str = "memory") -> Lock:
        return Lock(self.workspace.local("state", f"{name}.lock"))

    def resolve(self, path: str) -> str:
        real = os.path.realpath(self.workspace.path(path))
        if self.workspace.relative(real) is None:
            raise Refusal("is behind a link that leaves the repository", path)
        return real

    def read(self, path: str) -> str | None:
        if not os.path.lexists(self.workspace.path(path)):
            return None
        return read_file(self.resolve(path), path)

    def write(self, path: str, text: str) -> None:
        """In one step, with the line ends that the file has."""
        file = self.resolve(path)
        if os.path.isfile(file):
            with open(file, "rb") as old:
                if old.readline().endswith(b"\r\n"):
                    text = text.replace("\n", "\r\n")
        if not self.dry_run:
            write_text(file, text)

    def save(self, record: Record) -> None:
        if not self.dry_run:
            record.save()

    def folder(self, path: str) -> Folder:
        from reporeins_runtime.records import Folder

        return Folder(self.workspace, path)

    def records(self, path: str) -> list[Record]:
        if not os.path.isdir(self.workspace.path(path)):
            return []
        records, problems = self.folder(path).all()
        self.damaged.update((problem.file, problem) for problem in problems)
        return records

    def archive(self, path: str, kind: str, move: bool = False) -> str:
        """Keep a file's bytes under a new name that sorts by time, and return that name."""
        kept = f"{ARCHIVE}/{kind}/{sortable_now()}-{path.rpartition('/')[2]}"
        if not self.dry_run:
            source, target = self.resolve(path), self.resolve(kept)
            os.makedirs(os.path.dirname(target), exist_ok=True)
            if move:
                os.replace(source, target)
            else:
                with open(source, "rb") as old, open(target, "xb") as copy:
                    copy.write(old.read())
        return kept


def read_file(file: str, name: str) -> str:
    """The text of a file that should be there, refused by `name`."""
    try:
        if os.path.getsize(file) > MAX_BYTES:
            raise Refusal(f"has over {MAX_BYTES:,} bytes", remedy="Shorten it by hand.")
        return read_text(file) or ""
    except Refusal as error:
        raise Refusal(error.cause, name, remedy=error.remedy) from None
    except OSError as error:
        raise Refusal(f"cannot be read: {error.strerror}", name) from None


def stamp(seconds: float | None = None) -> str:
    """UTC, in a form that sorts as text."""
    return time.strftime(
        "%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() if seconds is None else seconds)
    )


def sortable_now() -> str:
    """For a file's name, to the microsecond."""
    seconds, micro = divmod(time.time_ns() // 1000, 1_000_000)
    return f"{stamp(seconds)[:-1].replace(':', '')}.{micro:06}"


def safe(text: str) -> str:
    """Fit to store: without credentials, and as UTF-8."""
    from reporeins_runtime.secrets import mask

    if len(text) > MAX_BYTES:
        raise Refusal(f"the text has over {MAX_BYTES:,} characters")
    return mask(text).encode("utf-8", "replace").decode()


def flat(text: str) -> str:
    """One line without control characters."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)
    return " ".join(text.split())


def sentence(text: str, what: str) -> str:
    """What someone typed, as one line that is fit to store."""
    line = flat(safe(text))
    if not line:
        raise Refusal(f"the {what} is empty")
    return line


def clip(text: str, size: int) -> str:
    """At most `size` bytes of one line."""
    data = flat(text).encode()
    return data.decode() if len(data) <= size else data[: size - 3].decode(errors="ignore") + "..."
