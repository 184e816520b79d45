"""The project as gates and scaffolds see it."""

from __future__ import annotations

import os
import re
from functools import cached_property

from reporeins_runtime.advice import is_authored, is_test
from reporeins_runtime.errors import Refusal
from reporeins_runtime.globs import matches
from reporeins_runtime.programs import git
from reporeins_runtime.store import read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.workspace import Workspace

CONFIG = ".reporeins/config.yaml"
SPECS = ".reporeins/specs"
FEATURES = f"{SPECS}/features"
MAX_BYTES = 2_000_000
USUAL_ADR_FOLDERS = ("adr", "adrs", "decisions")
ADR_FOLDER = re.compile(r"(?:.*/)?(?:adrs?|[\w-]*decisions?(?:[-_]records)?)", re.IGNORECASE)
ADR_NAME = re.compile(
    r"(?!\d{4}-\d\d-\d\d)((?:adr[-_]?)?)(\d+)[-_. ](.*)\.(?:md|rst|adoc)", re.IGNORECASE
)
NOT_OURS = ("examples", "samples", "templates")


class Project:
    def __init__(self, workspace: Workspace, base: str = "") -> None:
        self.workspace = workspace
        self.base = base
        """What the change under review is compared with."""
        self.settings = workspace.settings("reporeins_gates")
        if not self.settings:
            raise Refusal("the gates are not compiled here", remedy="Run `reporeins compile`.")
        self.unreadable: dict[str, Refusal] = {}

    def git(self, *args: str, check: bool = False) -> str:
        return git(self.workspace.root, "--no-optional-locks", *args, check=check)

    def exists(self, path: str) -> bool:
        return os.path.exists(self.workspace.path(path))

    def names(self, folder: str) -> list[str]:
        place = self.workspace.path(folder)
        return sorted(os.listdir(place)) if os.path.isdir(place) else []

    def find(self, folder: str, name: str) -> str:
        """The path of a file in any letter case, or nothing."""
        found = (each for each in self.names(folder) if each.lower() == name.lower())
        return next((f"{folder}/{each}".lstrip("/") for each in found), "")

    def read(self, path: str) -> str:
        """A file's text. One that cannot be read is empty, and is left in `unreadable`."""
        file = os.path.realpath(self.workspace.path(path))
        try:
            if self.workspace.relative(file) is None:
                raise Refusal("is behind a link that leaves the repository")
            if os.path.getsize(file) > MAX_BYTES:
                raise Refusal(f"has over {MAX_BYTES:,} bytes")
            return read_text(file) or ""
        except Refusal as error:
            self.unreadable[path] = Refusal(error.cause, path, remedy=error.remedy)
        except OSError as error:
            self.unreadable[path] = Refusal(f"cannot be read: {error.strerror}", path)
        return ""

    def line_of(self, path: str, text: str) -> int:
        whole = self.read(path)
        return whole.count("\n", 0, whole.find(text)) + 1 if text in whole else 0

    def walk(self, folder: str) -> list[str]:
        found = []
        for place, folders, names in os.walk(self.workspace.path(folder)):
            folders[:] = [name for name in folders if is_authored(f"{name}/")]
            start = os.path.relpath(place, self.workspace.root).replace(os.sep, "/")
            found += [f"{start}/{name}".removeprefix("./") for name in names]
        return sorted(found)

    @cached_property
    def markdown(self) -> list[str]:
        """The Markdown files that git does not ignore."""
        listed = self.git("ls-files", "-zco", "--exclude-standard", "--", ":(icase)*.md")
        paths = set(listed.split("\0")) if listed else self.walk("")
        return sorted(path for path in paths if path.lower().endswith(".md") and self.exists(path))

    def matching(self, globs: list[str]) -> list[str]:
        globs = [glob.removeprefix("./").rstrip("/") for glob in globs]
        return (
            [path for path in self.markdown if any(matches(g, path) for g in globs)]
            if globs
            else []
        )

    def features(self) -> list[str]:
        folders = (f"{FEATURES}/{name}" for name in self.names(FEATURES))
        return [folder for folder in folders if os.path.isdir(self.workspace.path(folder))]

    @cached_property
    def adr_folder(self) -> str:
        """The one in config, that of adr-tools, or the shallowest that exists; else docs/adr."""
        if folder := self.settings["adr_folder"]:
            return str(folder)
        if self.exists(".adr-dir") and (folder := self.read(".adr-dir").strip()):
            return self.workspace.relative(self.workspace.path(folder)) or "docs/adr"
        usual = (f"{top}{name}" for top in ("docs/", "doc/", "") for name in USUAL_ADR_FOLDERS)
        holding = {
            folder
            for folder, _, name in (path.rpartition("/") for path in self.markdown)
            if ADR_FOLDER.fullmatch(folder) and ADR_NAME.fullmatch(name)
            if (folder.startswith(SPECS) or is_authored(f"{folder}/")) and not is_test(f"{folder}/")
            if not set(folder.split("/")).intersection(NOT_OURS)
        }
        found = sorted(holding, key=lambda folder: (folder.count("/"), folder))
        found += [f for f in usual if self.exists(f) and (f.count("/") or not self.names(f))]
        return found[0] if found else "docs/adr"

    def adrs(self) -> list[str]:
        return [
            f"{self.adr_folder}/{name}"
            for name in self.names(self.adr_folder)
            if ADR_NAME.fullmatch(name)
            and name.lower().endswith(".md")
            and not re.fullmatch(r"\D*\d+.(adr.)?template.md", name.lower())
        ]


def offered_adrs(workspace: Workspace) -> list[str]:
    """The topic `adrs`: the paths of the decisions, wherever the project keeps them."""
    return Project(workspace).adrs()
