"""What one shell knows: its folder, its variables, and how it was reached."""

from __future__ import annotations

import os

from .model import UNKNOWN, Call
from .paths import folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .syntax import Node


def temp_folder() -> str:
    return os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"


class Scope:
    def __init__(self, cwd: str | None) -> None:
        self.cwd = cwd
        self.variables: dict[str, list[str]] = {}
        """A scalar is a list of one. `@` holds the arguments."""
        self.exported: dict[str, str] = {}
        """Replaced, never changed, since calls share it."""
        self.functions: dict[str, Node] = {}
        self.pushed: tuple[str | None, ...] = ()
        self.wrappers: tuple[str, ...] = ()
        self.remote = False
        self.mounts: tuple[str, ...] | None = None
        self.stdin: str | None = None
        self.upstream: Call | None = None

    @classmethod
    def under(cls, call: Call) -> Scope:
        """The scope of what a call starts."""
        scope = cls(call.cwd)
        scope.variables = {name: [value] for name, value in call.env.items()}
        scope.exported, scope.remote, scope.mounts = call.env, call.remote, call.mounts
        scope.wrappers = (*call.wrappers, call.argv[0])
        scope.stdin, scope.upstream = call.stdin, call.upstream
        return scope

    def copy(self) -> Scope:
        scope = Scope(None)
        scope.__dict__.update(self.__dict__)
        scope.variables = dict(self.variables)
        return scope

    def call(self, argv: list[str]) -> Call:
        call = Call(
            argv, self.cwd, self.exported, self.stdin, self.upstream, self.wrappers, self.remote
        )
        call.mounts = self.mounts
        return call

    def get(self, name: str) -> list[str] | None:
        """None unless the command line has set it or it is a well-known one."""
        if name in self.variables:
            return self.variables[name]
        if name.isdigit() and "@" in self.variables:
            return self.variables["@"][int(name[:9]) - 1 :][:1]
        if name == "IFS":
            return [" "]
        if name == "PWD":
            return [self.cwd or UNKNOWN]
        if name in ("HOME", "USERPROFILE"):
            return [os.path.expanduser("~")]
        return [temp_folder()] if name in ("TMPDIR", "TMP", "TEMP") else None

    def set(self, name: str, values: list[str], export: bool = False) -> None:
        self.variables[name] = values
        if export or name in self.exported:
            self.exported = {**self.exported, name: " ".join(values)}

    def change_folder(self, program: str, target: str | None) -> None:
        """`cd`, `pushd` or `popd`."""
        before = self.cwd
        if program == "popd":
            self.cwd, self.pushed = (self.pushed or (before,))[-1], self.pushed[:-1]
        else:
            known = self.get("OLDPWD" if target == "-" else "HOME") or [UNKNOWN]
            self.cwd = folder(known[0] if target is None or target == "-" else target, before)
            if program == "pushd":
                self.pushed = (*self.pushed[-64:], before)
        self.variables["OLDPWD"] = [before or UNKNOWN]

    def merge(self, branch: Scope) -> None:
        """Forget whatever depends on whether a branch ran."""
        if branch.cwd != self.cwd:
            self.cwd = None
        for name, value in branch.variables.items():
            if self.variables.setdefault(name, value) != value:
                self.variables[name] = [UNKNOWN]
        self.exported, self.functions = branch.exported, branch.functions
