"""JavaScript's and TypeScript's imports: relative, aliased in a tsconfig, or of a workspace."""

from __future__ import annotations

import json
import posixpath
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .files import Files

SUFFIXES = (".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".vue", ".svelte")
ENDINGS = ("", *SUFFIXES, ".d.ts", ".json", *(f"/index{suffix}" for suffix in SUFFIXES))
COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?'
TOKEN = re.compile(
    rf"""{COMMENT}|{STRING}|\\.
    |'[^'\\\n]*(?:\\.[^'\\\n]*)*'?
    |`[^`\\]*(?:\\.[^`\\]*)*`?
    |from\s*["']([^"'\n]*)["']
    |import(?<![\w.$]import)\s*(?:\(\s*(?:/\*[^*]*\*/\s*)?)?["']([^"'\n]*)["']
    |require(?<![\w.$]require)\(\s*["']([^"'\n]*)["']""",
    re.DOTALL | re.VERBOSE,
)


class JavaScript:
    suffixes = SUFFIXES

    def __init__(self, files: Files) -> None:
        self.files = files
        self.configs = {
            posixpath.dirname(path): self._options(path, set())
            for name in ("jsconfig.json", "tsconfig.json")
            for path in files.named(name)
        }
        self.packages: dict[str, tuple[str, str]] = {}
        """By name, its folder and its entry point."""
        for path in files.named("package.json"):
            manifest = self._json(path)
            entry = str(manifest.get("main", "index"))
            self.packages.setdefault(str(manifest.get("name")), (posixpath.dirname(path), entry))
        self._found: dict[tuple[str, str], str] = {}

    def imports(self, path: str, text: str) -> Iterator[str]:
        folder = path.rpartition("/")[0]
        for name in set(map("".join, TOKEN.findall(text))) - {""}:
            if (folder, name) not in self._found:
                places = self._places(folder, name.partition("?")[0])
                self._found[folder, name] = next(filter(None, map(self._file, places)), "")
            yield self._found[folder, name]

    def _places(self, folder: str, name: str) -> Iterator[str]:
        if name.startswith(("./", "../")) or name in (".", ".."):
            yield posixpath.join(folder, name)
            return
        while folder and folder not in self.configs:
            folder = folder.rpartition("/")[0]
        options = self.configs.get(folder, {})
        base = options.get("baseUrl", options.get("home", ""))
        for pattern, targets in options.get("paths", ()):
            start, star, end = pattern.partition("*")
            if name == pattern or (star and name.startswith(start) and name.endswith(end)):
                middle = name[len(start) : len(name) - len(end)]
                yield from (posixpath.join(base, target.replace("*", middle)) for target in targets)
        if "baseUrl" in options:
            yield posixpath.join(base, name)
        package = "/".join(name.split("/")[: 2 if name[:1] == "@" else 1])
        if package in self.packages:
            home, entry = self.packages[package]
            inner = name[len(package) + 1 :]
            yield from (posixpath.join(home, at) for at in (inner or entry, f"src/{inner}"))

    def _file(self, place: str) -> str:
        place = posixpath.normpath(place)
        stem, suffix = posixpath.splitext(place)
        for base in (place, stem) if suffix in SUFFIXES else (place,):  # `a.js` may mean `a.ts`
            for ending in ENDINGS:
                if (path := (base + ending).removeprefix("./")) in self.files:
                    return path
        return ""

    def _options(self, path: str, seen: set[str]) -> dict[str, Any]:
        """`baseUrl`, `paths` and their `home`, through what a config extends or refers to."""
        seen.add(path)
        config, folder = self._json(path), posixpath.dirname(path)
        options: dict[str, Any] = {}
        referred = [_dict(entry).get("path") for entry in _list(config.get("references"))]
        for other in (*referred, *_list(config.get("extends"))):
            parent = self._file(posixpath.join(folder, str(other)))
            if parent.endswith(".json") and parent not in seen and len(seen) < 50:
                options.update(self._options(parent, seen))
        own = _dict(config.get("compilerOptions"))
        if "baseUrl" in own:
            options["baseUrl"] = posixpath.join(folder, str(own["baseUrl"]))
        if "paths" in own:
            paths = [(key, list(map(str, _list(to)))) for key, to in _dict(own["paths"]).items()]
            paths.sort(key=lambda entry: -len(entry[0].partition("*")[0]))
            options.update(paths=paths, home=folder)
        return options

    def _json(self, path: str) -> dict[str, Any]:
        text = self.files.text(path)
        for noise in (COMMENT, r",(?=\s*[]}])"):
            text = re.sub(f"({STRING})|{noise}", r"\1", text, flags=re.DOTALL)
        try:
            return _dict(json.loads(text))
        except (ValueError, RecursionError):
            self.files.unread.add(path)
            return {}


def _dict(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []
