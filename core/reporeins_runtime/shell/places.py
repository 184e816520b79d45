"""Where a resolved path lies. Paths here have forward slashes."""

from __future__ import annotations

import os

TEMP = (
    "/tmp",
    "/var/tmp",
    "/dev/shm",
    "/var/folders",
    "/private/tmp",
    "/private/var/tmp",
    "/private/var/folders",
)


def slashed(path: str) -> str:
    return path.replace("\\", "/")


def home() -> str:
    return slashed(os.path.expanduser("~"))


def below(path: str, folder: str) -> bool:
    """Whether the path is strictly inside the folder."""
    start = folder.rstrip("/").lower() + "/"
    return path.lower().startswith(start) and len(path) > len(start)


def in_temp(path: str, *spared: str) -> bool:
    """Inside a temp folder, but not all of it, and not in a spared folder that lies there too."""
    path = whole(slashed(path))
    named = (slashed(os.environ.get(name, "")) for name in ("TMPDIR", "TEMP", "TMP"))
    around = [folder for folder in (*spared, home()) if below(path + "/.", folder)]
    return any(
        below(path, temp) and not any(below(folder, temp) for folder in around)
        for temp in (*TEMP, *filter(None, named))
    )


def whole(path: str) -> str:
    """The folder itself for `folder/*`, whose loss is the same."""
    while path.endswith(("/*", "/**", "/.*", "/*.*")):
        path = path.rpartition("/")[0]
    return path or "/"


class Links:
    """Follows the symbolic links in many paths, looking at each folder once."""

    def __init__(self) -> None:
        self._folders: dict[str, str] = {}

    def follow(self, path: str, last: bool = True) -> str:
        """Without `last`, a link at the path's end stays, as it does for `rm`."""
        folder, name = os.path.split(path)
        if folder not in self._folders:
            self._folders[folder] = os.path.realpath(folder)
        path = os.path.join(self._folders[folder], name)
        return os.path.realpath(path) if last and os.path.islink(path) else path
