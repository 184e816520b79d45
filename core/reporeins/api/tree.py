"""A read-only view of a repository."""

import copy
import errno
import os
import stat
from bisect import bisect_left
from collections.abc import Collection, Mapping
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from reporeins_runtime.errors import Refusal

MAX_FILE_BYTES = 20_000_000
WINDOWS = os.name == "nt"
READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)
UNLISTED = frozenset({".git", "node_modules", ".venv", "__pycache__"})


_mode_and_size = attrgetter("st_mode", "st_size")


class Content(NamedTuple):
    """A regular file."""

    data: bytes
    executable: bool = False


class Tree:
    """Reads each file once, by root-relative path, with pending edits laid over the disk.

    While compiling, plugins must look at the repository through `read`, `text`, `exists` and
    `resolve` only. Those paths are remembered, so that `check` knows when to compile again.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.consulted: set[str] = set()
        self._prefix = os.path.join(os.path.realpath(root), "")
        self._overlay: dict[str, Content | None] = {}
        self._loaded: dict[str, Content | None] = {}
        self._located: dict[str, str | None] = {}
        self._folders: dict[str, str] = {}
        self._statuses: dict[str, tuple[int, int]] = {}
        """The mode and size that `locate` saw, by absolute path, for `load` to use."""
        self._walked: dict[str, list[str]] = {}
        self._unlinked: frozenset[str] = frozenset()

    def edited(self, contents: Mapping[str, Content | None], links: Collection[str] = ()) -> Tree:
        """The tree as it would be with these files and without these links, by resolved path."""
        tree = copy.copy(self)
        tree._overlay = {**self._overlay, **contents}
        if links:
            tree._unlinked, tree._located, tree._walked = self._unlinked.union(links), {}, {}
        return tree

    def removes(self, real: str) -> bool:
        """Whether a pending edit takes away what the disk has at this path."""
        return self._overlay.get(real, True) is None or self._is_unlinked(real)

    def _is_unlinked(self, real: str) -> bool:
        while self._unlinked and real:
            if real in self._unlinked:
                return True
            real = real.rpartition("/")[0]
        return False

    def entry(self, path: str) -> str | None:
        """`locate`, but a link at the end of the path is not followed."""
        folder, _, name = path.rpartition("/")
        parent = self.locate(folder) if folder else None
        return f"{parent}/{name}" if parent else None if folder else name

    def locate(self, path: str) -> str | None:
        """`resolve`, without remembering the path."""
        if path in self._located:
            return self._located[path]
        if self._unlinked and (entry := self.entry(path)) and self._is_unlinked(entry):
            return entry
        folder, _, name = path.rpartition("/")
        real = self._followed(self._folders.get(folder) or self._folder(folder), name)
        inside = real.startswith(self._prefix) and not path.startswith("/")
        self._located[path] = real[len(self._prefix) :].replace(os.sep, "/") if inside else None
        return self._located[path]

    def _folder(self, folder: str) -> str:
        """Its real, absolute path. Only `realpath` sees the junctions of Windows."""
        parent, _, name = folder.rpartition("/")
        if parent not in self._folders:
            self._folders[parent] = os.path.join(os.path.realpath(self._prefix + parent), "")
        real = self._followed(self._folders[parent], name)
        self._folders[folder] = os.path.join(os.path.realpath(real) if WINDOWS else real, "")
        return self._folders[folder]

    def _followed(self, real_folder: str, name: str) -> str:
        path = real_folder + name
        if name in ("", ".", "..") or "\\" in name:
            return os.path.realpath(path)
        try:
            status = os.lstat(path)
        except OSError, ValueError:
            return path
        if stat.S_ISLNK(status.st_mode):
            return os.path.realpath(path)
        self._statuses[path] = _mode_and_size(status)
        return path

    def resolve(self, path: str) -> str | None:
        """The path with links followed, or None where they lead out of the repository."""
        self.consulted.add(path)
        return self.locate(path)

    def load(self, path: str) -> Content | None:
        """A regular file inside the repository, without remembering the path."""
        real = self._located.get(path) or self.locate(path)
        if real is None:
            return None
        if real in self._overlay:
            return self._overlay[real]
        if self._unlinked and self._is_unlinked(real):
            return None
        if real not in self._loaded:
            self._loaded[real] = self._load(real)
        return self._loaded[real]

    def _load(self, real: str) -> Content | None:
        path = self._prefix + real
        try:
            mode, size = self._statuses.pop(path, None) or _mode_and_size(os.stat(path))
            if size > MAX_FILE_BYTES and stat.S_ISREG(mode):
                limit = f"is larger than {MAX_FILE_BYTES // 1_000_000} MB"
                raise Refusal(limit, real, remedy="Make it smaller or move it elsewhere.")
            data = _read(path, size) if stat.S_ISREG(mode) else None
        except OSError as error:
            if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.ELOOP):
                return None
            raise
        return None if data is None else Content(data, bool(mode & stat.S_IXUSR))

    def read(self, path: str) -> bytes | None:
        self.consulted.add(path)
        content = self.load(path)
        return None if content is None else content.data

    def text(self, path: str) -> str | None:
        """The file's text without BOM and with LF line ends."""
        content = self.read(path)
        return None if content is None else decode(content, path)

    def exists(self, path: str) -> bool:
        """Whether there is a file or folder of that name."""
        real = self.resolve(path)
        if real in self._overlay:
            return self._overlay[real] is not None
        if real is None:
            return False
        below = (found for p, found in self._overlay.items() if p.startswith(f"{real}/"))
        return (os.path.exists(self._prefix + real) and not self._is_unlinked(real)) or any(below)

    def walk(self, folder: str) -> list[str]:
        """Every file below a folder, ignored by git or not, through links that stay inside."""
        folder = folder.rstrip("/")
        if folder not in self._walked:
            self._walked[folder] = self._walk(folder, frozenset())
        found = set(self._walked[folder])
        start = f"{self.locate(folder)}/"
        for real, content in self._overlay.items():
            if real.startswith(start):
                (found.add if content else found.discard)(f"{folder}/{real[len(start) :]}")
        return sorted(found)

    def spellings(self, folder: str) -> list[str]:
        """A folder, then those beside it that differ only in letter case, where the disk can."""
        parent, slash, name = folder.rpartition("/")
        real = self.locate(parent) if parent else ""
        if real is None or not os.path.isdir(place := self._prefix + real):
            return [folder]
        found = sorted(entry for entry in os.listdir(place) if entry.lower() == name)
        if name not in found and os.path.exists(os.path.join(place, name)):
            return [folder]
        return [folder, *(parent + slash + entry for entry in found if entry != name)]

    def _walk(self, folder: str, above: frozenset[str]) -> list[str]:
        real = self.locate(folder)
        if real is None or real in above or self._is_unlinked(real):
            return []
        if not above and not os.path.isdir(self._prefix + real):
            return []
        found = []
        with os.scandir(self._prefix + real) as entries:
            for entry in entries:
                path = f"{folder}/{entry.name}"
                if not entry.is_symlink():
                    self._located[path] = f"{real}/{entry.name}"
                if not entry.is_dir():
                    found.append(path)
                elif entry.name not in UNLISTED:
                    found += self._walk(path, above | {real})
        return found

    @cached_property
    def files(self) -> list[str]:
        """The whole repository, less ignored files and nested repositories. Not for compiling."""
        listing = self.git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        if listing is not None:
            return sorted({name for name in listing.split("\0") if name and name[-1] != "/"})
        found: list[str] = []
        for folder, folders, names in os.walk(self._prefix):
            folders[:] = [
                name
                for name in folders
                if name not in UNLISTED and not os.path.lexists(os.path.join(folder, name, ".git"))
            ]
            start = os.path.join(folder, "")[len(self._prefix) :].replace(os.sep, "/")
            found += (start + name for name in names)
        return sorted(found)

    def files_starting(self, start: str) -> list[str]:
        """Those of `files` whose path begins with this text, without a look at the others."""
        files = self.files
        return files[bisect_left(files, start) : bisect_left(files, start + "\U0010ffff")]

    def git(self, *args: str) -> str | None:
        """What a read-only git command prints, or None without git or a repository."""
        import subprocess

        from reporeins_runtime.programs import program_path

        try:
            # A clone's own config can name a file system monitor, which git would execute.
            command = [program_path("git"), "-c", "core.fsmonitor=false", *args]
            done = subprocess.run(command, cwd=self.root, capture_output=True, check=False)
        except FileNotFoundError:
            return None
        return None if done.returncode else os.fsdecode(done.stdout)


def _read(path: str, size: int) -> bytes:
    """Half the system calls of `open`, for the thousands of small files that a compile reads."""
    descriptor = os.open(path, READING)
    try:
        data = os.read(descriptor, size + 1)
        if len(data) == size:
            return data
        with open(descriptor, "rb", closefd=False) as rest:
            return data + rest.read()
    finally:
        os.close(descriptor)


def decode(content: bytes, path: str) -> str:
    """UTF-8 text without BOM and with LF line ends."""
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal("is not UTF-8 text", path, line, "Save it as UTF-8.") from None
