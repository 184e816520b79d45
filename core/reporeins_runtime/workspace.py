"""The project that a hook or a vendored command runs in."""

from __future__ import annotations

import os

from . import quickjson
from .errors import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RUNTIME = ".reporeins/runtime"
MANIFEST = f"{RUNTIME}/manifest.json"
MANIFEST_VERSION = 1
RULES = f"{RUNTIME}/rules.json"
CODECS = f"{RUNTIME}/codecs"
"""Names each harness's package apart from the manifest, whose damage must be told to the client."""


class Workspace:
    """A project's root and its compiled manifest."""

    def __init__(self, root: str, vendored: bool = False) -> None:
        self.root = root
        self.vendored = vendored
        self._manifest: dict[str, Any] | None = None

    @property
    def manifest(self) -> dict[str, Any]:
        if self._manifest is None:
            self._manifest = self.compiled(MANIFEST)
        return self._manifest

    def compiled(self, path: str) -> dict[str, Any]:
        """A JSON file that `compile` wrote for the runtime."""
        try:
            with open(self.path(path), "rb") as file:
                found: dict[str, Any] = quickjson.loads(file.read())
            if found["version"] == MANIFEST_VERSION:
                return found
        except (OSError, ValueError, LookupError, TypeError):
            pass
        remedy = "Run `reporeins compile --force`, or `reporeins init` in a new project."
        raise Refusal("is missing or damaged", path, remedy=remedy)

    def settings(self, package: str) -> dict[str, Any]:
        """What that package's `Runtime.settings` held at the last compile."""
        found: dict[str, Any] = self.manifest["settings"].get(package, {})
        return found

    def offered(self, topic: str) -> list[Any]:
        """The functions that plugins offer under this topic: how they meet without imports."""
        return [self.load(target) for target in self.manifest["offers"].get(topic, ())]

    def path(self, *parts: str) -> str:
        """The absolute form of a root-relative path."""
        return os.path.join(self.root, *parts)

    def local(self, *parts: str) -> str:
        """A path in the folder that git ignores."""
        return self.path(".reporeins", "local", *parts)

    def relative(self, path: str) -> str | None:
        """An absolute path as `src/app.py`; `.` for the root, and None outside it."""
        if "\0" in path:  # the shell parser's mark for an unknown part, which no real path holds
            return (self.relative(path.replace("\0", "\1")) or "").replace("\1", "\0") or None
        for form in (os.path.normpath, os.path.realpath):
            start, found = os.path.join(form(self.root), ""), os.path.join(form(path), "")
            if os.path.normcase(found).startswith(os.path.normcase(start)):
                return found[len(start) : -1].replace(os.sep, "/") or "."
        return None

    def load(self, target: str) -> Any:
        """Import `package.runtime.module:name`, which is `package.module` once vendored."""
        module, _, name = target.partition(":")
        if self.vendored:
            module = module.replace(".runtime", "", 1)
        return getattr(__import__(module, fromlist=[name]), name)
