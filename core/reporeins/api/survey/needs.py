"""What a project's commands need of a fresh machine."""

import re
import shlex

from reporeins.api.project import Project


class Needs:
    """Follows from config's commands and a few named files, as compiling requires."""

    def __init__(self, project: Project) -> None:
        self._tree = project.tree
        self._lines = "\n".join(project.config.commands.values())
        entered = re.findall(r"""\bcd ((?:'[^']*'|"[^"]*"|[\w@+.,/-])+) &&""", self._lines)
        self.folders = list(dict.fromkeys(["", *(shlex.split(word)[0] for word in entered)]))
        """The root, and each folder that a command enters."""

    def runs(self, *programs: str) -> bool:
        """Whether a command starts one of these."""
        return not set(programs).isdisjoint(
            re.findall(r"(?m)(?:^|[(&|;])\s*([\w./-]+)", self._lines)
        )

    def file(self, *names: str) -> str:
        """The path of the first of these in one of the folders, or an empty string."""
        paths = (f"{folder}/{name}".lstrip("/") for folder in self.folders for name in names)
        return next(filter(self._tree.exists, paths), "")

    def search(self, regex: str, *names: str) -> str:
        """The first group of the first match in one of these files, or an empty string."""
        for path in filter(None, map(self.file, names)):
            text = (self._tree.read(path) or b"").decode("utf-8-sig", "replace")
            if match := re.search(regex, text):
                return match[1]
        return ""
