"""Checks the `reporeins ...` lines in a text against the installed command line."""

import re
from collections.abc import Iterator

from reporeins.api.usage import Usage, usage
from reporeins_runtime.errors import did_you_mean
from reporeins_runtime.markdown import prose

SPAN = re.compile(r"`([^`\n]+)`")
WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s"'])+""")
SEPARATORS = ("&&", "||", ";", "|")
VENDORED = ".reporeins/run.py"
NAME = re.compile(r"[a-z][a-z-]*")
"""Any other word, such as `NAME` or `<verb>`, stands for something that the reader fills in."""


def faults(text: str) -> Iterator[tuple[int, str, str]]:
    """Line, cause and remedy of each command or option, in code, that does not exist."""
    plain = dict(prose(text))
    for number, line in enumerate(text.split("\n"), 1):
        if "reporeins" in line:
            for code in SPAN.findall(plain[number]) if number in plain else [line]:
                for program, *words in _calls(code):
                    if fault := _fault(words, vendored=program != "reporeins"):
                        yield number, *fault


def _calls(code: str) -> Iterator[list[str]]:
    calls: list[list[str]] = [[]]
    for word in WORD.findall(code):
        if word.startswith(("#", ">")):
            break
        if word in SEPARATORS:
            calls.append([])
        elif calls[-1] or not re.fullmatch(r"\$|py(thon3?)?", word):
            calls[-1].append(word)
    return (call for call in calls if call and call[0] in ("reporeins", VENDORED))


def _fault(words: list[str], vendored: bool) -> tuple[str, str] | None:
    command, rest = usage(), iter(words)
    for word in (word.strip("[]") for word in rest):
        if word == "--":
            break
        if re.match(r"--?[a-z]", word):
            flag, joined, _ = word.partition("=")
            options = {name: p.value for p in command.parameters for name in p.flags}
            if flag not in (*options, "-h", "--help"):
                return f"{_title(command)} has no option {flag}", did_you_mean(flag, [*options])
            if options.get(flag) and not joined:
                next(rest, "")
        elif word in command.commands:
            command = command.commands[word]
        elif command.commands and all(p.flags for p in command.parameters):
            if not NAME.fullmatch(word):
                return None
            remedy = did_you_mean(word, [*command.commands])
            return f"{_title(command)} has no command '{word}'", remedy
    if vendored and not any(inner.vendored for inner in command.walk()):
        return f"{VENDORED} does not have `{command.name}`", f"Write {_title(command)}."
    return None


def _title(command: Usage) -> str:
    return f"`{' '.join(['reporeins', *command.name.split()])}`"
