"""The one place where a credential may go: a `.env` file that git ignores."""

from __future__ import annotations

import os
from functools import cache

from reporeins_runtime.programs import output
from reporeins_runtime.rulebook import word_set
from reporeins_runtime.secrets import mask
from reporeins_runtime.shell.model import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.shell.model import Call, Effect, Script

_TEMPLATES = word_set("example sample template dist defaults tpl")
_ONLY_PASS_TEXT_ON = word_set(
    """: echo printf cat tee sponge sed gsed perl sd grep test [ [[ sh bash zsh sudo pwsh powershell
    write-output set-content add-content out-file"""
)


def is_env_file(path: str) -> bool:
    name = os.path.basename(path).lower()
    named = name.startswith(".env.") or name.endswith(".env") or name in (".envrc", ".dev.vars")
    return named and _TEMPLATES.isdisjoint(name.split("."))


def is_store(path: str) -> bool:
    """Outside a repository nothing can be committed, so there the name is enough."""
    if UNKNOWN in path or not is_env_file(path):
        return False
    folder = path = os.path.realpath(path)
    while not os.path.isdir(folder):
        folder = os.path.dirname(folder)
    if output(folder, "git", "check-ignore", "--", path, check=False):
        return True
    return not output(folder, "git", "rev-parse", "--git-dir", check=False)


class Flow:
    """Where one command line takes a value."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self._is_store = cache(is_store)

    def only_stores(self, value: str) -> bool:
        writes = self._writes(value)
        return (
            bool(writes)
            and not (self.script.unparsed or self.script.too_deep)
            and all(call.argv[0] in _ONLY_PASS_TEXT_ON for call in self._carriers(value))
            and all(not write.call.remote and self._is_store(write.path) for write in writes)
        )

    def leak(self, value: str) -> tuple[str, str]:
        """The file and the masked command that get it, where there is one of each at most."""
        paths = {write.path for write in self._writes(value) if UNKNOWN not in write.path}
        calls = [mask(call.text) for call in self._carriers(value)]
        return paths.pop() if len(paths) == 1 else "", calls[0] if len(calls) == 1 else ""

    def _writes(self, value: str) -> list[Effect]:
        return [effect for effect in self.script.effects if value in (effect.content or "")]

    def _carriers(self, value: str) -> list[Call]:
        return [
            call
            for call in self.script.calls
            if any(value in text for text in (*call.argv, call.stdin or "", *call.env.values()))
        ]
