"""Go's imports, which name a folder."""

from __future__ import annotations

import re

from .model import ROOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .files import Files

DECLARATION = re.compile(r"\n(?:func|type|var|const)\b")
TOKEN = re.compile(r'//[^\n]*|/\*.*?(?:\*/|\Z)|"([^"\n]*)"', re.DOTALL)


class Go:
    suffixes = (".go",)

    def __init__(self, files: Files) -> None:
        self.folders = {
            name: path[: -len("go.mod")]
            for path in files.named("go.mod")
            for name in re.findall(r'(?m)^module[ \t]+"?([^\s"]+)', files.text(path))
        }

    def imports(self, path: str, text: str) -> Iterator[str]:
        """Before the first declaration, every string is an import."""
        for name in TOKEN.findall(DECLARATION.split(text, 1)[0]):
            module = name
            while module and module not in self.folders:
                module = module.rpartition("/")[0]
            if module:
                yield self.folders[module] + f"{name}/"[len(module) + 1 :] or ROOT
