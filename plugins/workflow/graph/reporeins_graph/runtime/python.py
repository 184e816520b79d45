"""Python's imports. A pattern finds them, since parsing every file takes ten times as long."""

from __future__ import annotations

import posixpath
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .files import Files

SUFFIXES = (".py", ".pyi")
TOKEN = re.compile(
    r"""\#[^\n]*
    |\"\"\"[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*(?:\"\"\")?
    |'''[^'\\]*(?:(?:\\.|'(?!''))[^'\\]*)*(?:''')?
    |"[^"\\\n]*(?:\\.[^"\\\n]*)*"?
    |'[^'\\\n]*(?:\\.[^'\\\n]*)*'?
    |from[ \t]+([\w.]+)[ \t]+import[ \t]*(\((?:[^()\#]|\#[^\n]*)*|[^\n\#;]*)
    |import(?<![\w.]import)[ \t]+([^\n\#;]*)""",
    re.DOTALL | re.VERBOSE,
)
CONTINUATION = re.compile(r"\\\r?\n")
COMMENT = re.compile(r"#.*")


class Python:
    suffixes = SUFFIXES

    def __init__(self, files: Files) -> None:
        self.files = files
        self.packages = {posixpath.dirname(path) for path in files.named("__init__.py")}
        self.homes: dict[str, list[str]] = {}
        """By a top-level package's name, the folders that have one."""
        for package in sorted(self.packages):
            folder, name = posixpath.split(package)
            if folder not in self.packages:
                self.homes.setdefault(name, []).append(folder)
        self._found: dict[tuple[str, str], str] = {}

    def imports(self, path: str, text: str) -> Iterator[str]:
        folder = path.rpartition("/")[0]
        last = text.rfind("import")
        text = CONTINUATION.sub(" ", text[: text.find(")", last) + 1 or None]) if last >= 0 else ""
        for module, members, modules in TOKEN.findall(text):
            if module:
                joint = "" if module[-1] == "." else "."
                for name in _names(members):
                    yield self.find(folder, module + joint + name) or self.find(folder, module)
            elif modules:
                yield from (self.find(folder, name) for name in _names(modules))

    def find(self, folder: str, module: str) -> str:
        if (folder, module) not in self._found:
            name = module.lstrip(".")
            if name != module:
                bases = [posixpath.join(folder, *[".."] * (len(module) - len(name) - 1))]
            else:
                bases = self._search_path(folder, name.partition(".")[0])
            self._found[folder, module] = next(self._files(bases, name.replace(".", "/")), "")
        return self._found[folder, module]

    def _search_path(self, folder: str, top: str) -> list[str]:
        """The importer's folders that are no package, then the package's home if it has one."""
        bases = []
        while folder:
            if folder not in self.packages:
                bases += [folder, f"{folder}/src"]
            folder = folder.rpartition("/")[0]
        homes = self.homes.get(top, [])
        return [*bases, "", "src", *(homes if len(homes) == 1 else ())]

    def _files(self, bases: list[str], name: str) -> Iterator[str]:
        for base in bases:
            stem = f"{base}/{name}".strip("/")
            stem = posixpath.normpath(stem) if ".." in stem else stem
            for ending in ("/__init__.py", *(SUFFIXES if name else ()), "/__init__.pyi"):
                if (path := (stem + ending).removeprefix("./").lstrip("/")) in self.files:
                    yield path


def _names(listed: str) -> list[str]:
    listed = COMMENT.sub("", listed) if "#" in listed else listed
    return [words[0] for part in listed.lstrip("(").split(",") if (words := part.split())]
