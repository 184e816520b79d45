"""Files that parallel processes share."""

from __future__ import annotations

import os
import sys

from .errors import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


class Lock:
    """Excludes other processes for a `with` block. The system frees it if its holder dies."""

    def __init__(self, path: str) -> None:
        self.path = path

    def __enter__(self) -> None:
        while True:
            os.makedirs(os.path.dirname(self.path), exist_ok=True)
            self._file: BinaryIO = open(self.path, "ab")
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(self._file.fileno(), msvcrt.LK_LOCK, 1)
            else:
                import fcntl

                fcntl.flock(self._file, fcntl.LOCK_EX)
            if os.fstat(self._file.fileno()).st_nlink:
                return
            self._file.close()  # its last holder removed it while we waited

    def __exit__(self, *error: object) -> None:
        self._file.close()


def read_text(path: str) -> str | None:
    """A file's text without BOM and with LF line ends, or None where there is none."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            return file.read()
    except FileNotFoundError:
        return None
    except UnicodeDecodeError:
        raise Refusal("is not UTF-8 text", path, remedy="Save it as UTF-8.") from None


def write_text(path: str, text: str) -> None:
    """Replace a file in one step, so that a kill leaves the old text or the new."""
    folder, name = os.path.split(path)
    os.makedirs(folder, exist_ok=True)
    draft = os.path.join(folder, f".{name}.{os.getpid()}.draft")
    try:
        with open(draft, "w", encoding="utf-8", newline="\n") as file:
            if os.path.exists(path):
                os.chmod(draft, os.stat(path).st_mode & 0o777)
            file.write(text)
        os.replace(draft, path)
    except OSError as error:
        if os.path.exists(draft):
            os.unlink(draft)
        raise OSError(error.errno, error.strerror, path) from None
