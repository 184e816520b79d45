"""Where a path in a command line really leads, seen from the project."""

from __future__ import annotations

import os

from reporeins_runtime.globs import stem
from reporeins_runtime.shell.model import UNKNOWN
from reporeins_runtime.shell.places import Links, below, in_temp, slashed, whole

from . import names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.shell.model import Effect


class Target:
    """An effect's path, placed in relation to the project."""

    def __init__(self, effect: Effect, root: str, links: Links) -> None:
        self.effect = effect
        self.known = UNKNOWN not in effect.path
        self.path = slashed(_followed(effect, links))
        self.local = not effect.call.remote
        self.relative = self.path[len(root) + 1 :] if self.local and below(self.path, root) else ""
        """Empty unless it is inside the project."""
        self._neighbourhood = root.rpartition("/")[0]
        self.holds_project = self.local and _holds(effect, self.path, root)

    @property
    def exists(self) -> bool:
        return self.local and self.known and os.path.lexists(self.path)

    @property
    def disposable(self) -> bool:
        """Outside the project, where nothing of value is kept."""
        if self.holds_project or self.relative:
            return False
        if self._ends_with_container:
            return True
        return in_temp(self.path, self._neighbourhood) or names.is_cache(self.path)

    @property
    def _ends_with_container(self) -> bool:
        """In a new container, and neither in one of its volumes nor above one."""
        mounts = self.effect.call.mounts
        if mounts is None or self.path.startswith("/dev/"):
            return False
        fixed = stem(self.path.replace(UNKNOWN, "*"))
        return not any(below(fixed + "/.", mount) or below(mount, fixed) for mount in mounts)

    @property
    def unplaced(self) -> bool:
        return self.path.lstrip("/").startswith(UNKNOWN)


def _followed(effect: Effect, links: Links) -> str:
    """The path with the links above it followed. Only a write follows its last part too."""
    if effect.call.remote or UNKNOWN in effect.path or not os.path.isabs(effect.path):
        return effect.path
    if effect.path.startswith(("/dev/", "/proc/")):
        return effect.path
    if effect.action == "write":
        return links.follow(effect.path)
    ending = os.path.basename(effect.path) + "/"
    through = effect.recursive and any(word.endswith(ending) for word in effect.call.argv[:50])
    return links.follow(effect.path, through)


def _holds(effect: Effect, path: str, root: str) -> bool:
    """Whether the path, or a match of it, is the project or a folder above it."""
    path = whole(path)
    if not effect.pattern:
        return path.lower() == root.lower() or below(root, path)
    from fnmatch import fnmatchcase

    parts, above = path.split("/"), root.split("/")
    return len(parts) <= len(above) and all(map(fnmatchcase, above, parts))
