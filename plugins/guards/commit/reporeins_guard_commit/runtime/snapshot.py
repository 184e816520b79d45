"""The files that a commit would add or change, as they would be and as they were."""

from __future__ import annotations

import os
import subprocess

from reporeins_runtime.programs import output, program_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MOST_READ = 20_000_000
"""Of a longer file only the size is judged."""


class Version:
    """A file's size and text. A binary or very long one has no text."""

    def __init__(self, size: int = 0, data: bytes = b"") -> None:
        self.size = size
        self.text = "" if b"\0" in data[:8000] else data.decode("utf-8-sig", "replace")


class Snapshot:
    """Starts as the index. Paths are relative to the top of the work tree."""

    def __init__(self, top: str) -> None:
        self.top = top
        self.from_disk: set[str] = set()
        """Files that would be staged first."""
        self.left_out: set[str] = set()
        """Staged files that would not be committed as they are."""
        self.uses_index = True

    def files(self, base: str = "") -> Iterator[tuple[str, Version, Version]]:
        """Each path with its new and old version. `base` is HEAD unless given."""
        diff = ("diff", "--cached", "--raw", "-z", "-M", "--no-abbrev", "--diff-filter=ACMRT")
        fields = iter(output(self.top, "git", *diff, *filter(None, [base]), "--").split("\0")[:-1])
        staged = {}
        for header in fields:
            _, mode, old, new, status = header.split()
            paths = [next(fields) for _ in range(2 if status[0] in "RC" else 1)]
            if mode.startswith("100"):  # not a link or a submodule
                staged[paths[-1]] = (new, old)
        command = [program_path("git"), "-C", self.top, "cat-file", "--batch"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as blobs:
            for path in sorted(self.from_disk.union(staged if self.uses_index else ())):
                if path in self.left_out or ("\n" in path and path not in staged):
                    continue
                new, old = staged.get(path, ("", f"{base or 'HEAD'}:{path}"))
                now = self._on_disk(path) if path in self.from_disk else _blob(blobs, new)
                yield path, now, _blob(blobs, old)

    def _on_disk(self, path: str) -> Version:
        file = os.path.join(self.top, path)
        if os.path.islink(file) or not os.path.isfile(file):
            return Version()
        size = os.path.getsize(file)
        with open(file, "rb") as stream:
            return Version(size, stream.read() if size <= MOST_READ else b"")

    def is_in_lfs(self, path: str) -> bool:
        said = output(self.top, "git", "check-attr", "filter", "--", path, check=False)
        return path in self.from_disk and said.endswith(": lfs")


def _blob(blobs: subprocess.Popen[bytes], name: str) -> Version:
    assert blobs.stdin is not None
    assert blobs.stdout is not None
    blobs.stdin.write(os.fsencode(name) + b"\n")
    blobs.stdin.flush()
    last = blobs.stdout.readline().rpartition(b" ")[2].strip()
    if not last.isdigit():  # "missing"
        return Version()
    size, data = int(last), b""
    for start in range(0, size, MOST_READ):
        data = blobs.stdout.read(min(MOST_READ, size - start))
    blobs.stdout.readline()
    return Version(size, data if size <= MOST_READ else b"")
