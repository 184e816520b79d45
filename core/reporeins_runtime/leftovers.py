"""Debugging aids that were left in code."""

from __future__ import annotations

from .advice import MAX_LINE, suffix_of
from .quickre import regex

_LANGUAGES = {
    "python": "py",
    "script": "js jsx mjs cjs ts tsx mts cts vue svelte astro",
    "ruby": "rb rake",
    "php": "php",
    "rust": "rs",
    "go": "go",
    "jvm": "java kt scala",
    "dotnet": "cs",
    "elixir": "ex exs",
}
_PRINTING_FOLDERS = ("bin", "cli", "scripts", "tools", "examples")
_START = r"(?:^|[;{]|\)\s)\s*"
_MARKED = r"""\(\s*f?["'`](?:\[?(?:DEBUG|debug|XXX)\b|(?:HERE|here|got here)\W*["'`]|>>>)"""

# What halts a program or silently skips the other tests.
_HALTS = {
    "python": r"(?:^|[;:])\s*(?:breakpoint|(?:i?pdb|pudb)\.set_trace)\(\)\s*(?:$|[;#])",
    "script": _START + r"(?:debugger\s*(?:$|[;}/])|(?:describe|it|test|context)\.only[(.])",
    "ruby": r"(?:^|;)\s*(?:binding\.(?:pry|irb|break)|byebug|debugger)\s*(?:$|[;#]|if )",
    "php": _START + r"(?:dd|xdebug_break)\(",
    "go": _START + r"runtime\.Breakpoint\(\)",
    "dotnet": _START + r"(?:System\.Diagnostics\.)?Debugger\.(?:Break|Launch)\(\)",
    "elixir": r"\bIEx\.pry\b",
}
# What only prints. A plain `print` is a program's output as often as not, so it needs a mark.
_PRINTS = {
    "python": r"^\s*(?:ic\(|print\(f[\"']\{[\w.]+ ?= ?\}|p?print" + _MARKED + ")",
    "script": _START + r"console\.(?:log|debug|dir|trace)\(",
    "ruby": r"^\s*(?:pp? [@\w][\w.]*$|puts [\w.@]+\.inspect)",
    "php": _START + r"(?:var_dump|dump)\(",
    "rust": r"\bdbg!\(",
    "go": r"\bspew\.Dump\(|\bfmt\.Print(?:ln|f)?" + _MARKED,
    "jvm": r"\.printStackTrace\(\)|\bprintln" + _MARKED,
    "dotnet": r"\bConsole\.WriteLine" + _MARKED,
    "elixir": r"\bIO\.inspect\b",
}


def language_of(path: str) -> str:
    suffix = suffix_of(path)
    return next((name for name, known in _LANGUAGES.items() if suffix in known.split()), "")


def halts(path: str, text: str) -> list[tuple[int, str]]:
    """Breakpoints and focused tests, each as its line's index and text."""
    return _matching(_HALTS.get(language_of(path)), text)


def prints(path: str, text: str) -> list[tuple[int, str]]:
    """Debug output, likewise. A script or a command line tool prints because that is its job."""
    *folders, name = path.split("/")
    is_program = text.startswith("#!") or name.partition(".")[0] == "cli"
    if is_program or any(folder in _PRINTING_FOLDERS for folder in folders):
        return []
    return _matching(_PRINTS.get(language_of(path)), text)


def _matching(pattern: str | None, text: str) -> list[tuple[int, str]]:
    if not pattern:
        return []
    search = regex(pattern).search
    found = []
    in_string = False
    for index, line in enumerate(text.split("\n")):
        match = None if in_string or len(line) > MAX_LINE else search(line.rstrip())
        if match and _is_code(line[: match.start() + 1]) and not _is_excused(line):
            found.append((index, line.strip()))
        in_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
    return found


def _is_code(before: str) -> bool:
    """Whether what follows `before` on a line is outside comments and strings."""
    quoted = any(before.count(quote) % 2 for quote in "\"'`")
    commented = any(mark in before for mark in ("//", "/*", "# ")) or before.lstrip()[:1] == "*"
    return not quoted and not commented


def _is_excused(line: str) -> bool:
    return any(mark in line for mark in ("noqa", "eslint-disable", "rubocop:disable", "nolint"))
