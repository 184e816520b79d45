"""The functions with which an inline program builds a path or a command."""

from __future__ import annotations

import os

from .expressions import Value
from .model import UNKNOWN, Glob
from .paths import folder, like

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .programs import Program

_SAME = ("str", "list", "sorted", "resolve", "absolute", "abspath", "realpath", "String", "fspath")
_JOINS = ("Path", "PurePath", "Pathname", "join", "joinpath", "resolve")
HOME = ("home", "homedir")
_TEMP = ("mkdtemp", "mkdtempSync", "gettempdir", "tmpdir", "mktmpdir", "TemporaryDirectory")
ENVIRONMENTS = ("environ", "env", "ENV", "$ENV")


def computed(program: Program, owner: Value, name: str, args: list[Value]) -> Value:
    scope = program.launch.scope
    first = args[0] if args else Value()
    if name in ("require", "__import__", "import"):
        return Value(name=first.text)
    if name in HOME or name in ("cwd", "getcwd"):
        return Value(*scope.get("HOME" if name in HOME else "PWD") or (), path=True)
    if name in _TEMP:
        return Value(os.path.join(*scope.get("TMPDIR") or (), "tmp.XXXXXXXXXX"), path=True)
    if name == "getenv" or (owner.name in ENVIRONMENTS and name == "get"):
        return Value(*scope.get(first.text) or ())
    if name == "chdir":
        scope.cwd = folder(first.text, scope.cwd)
    return _from_arguments(program, owner, name, args)


def _from_arguments(program: Program, owner: Value, name: str, args: list[Value]) -> Value:
    first = args[0] if args else Value()
    subject = owner if owner.texts else first
    if name in ("expanduser", "expand_path"):
        return Value(*map(_with_home, subject.texts), path=owner.path)
    if name in ("glob", "rglob", "iglob", "globSync", "iterdir"):
        pattern = ("**/" if name == "rglob" else "") + (first.text if args else "*")
        return Value(Glob(f"{owner.text}/{pattern}" if owner.texts else pattern), path=True)
    if name in ("walk", "listdir", "readdirSync"):
        return Value(Glob(f"{subject.text}/**/*" if name == "walk" else "*"))
    if name.lower() == "endswith" and isinstance(owner.text, Glob) and first.texts:
        owner.texts = [Glob(owner.text + ending) for ending in first.texts[:9]]
    elif name == "join" and (owner.texts or first.texts) and " " in (owner.text, first.text):
        return Value(" ".join((first if owner.text == " " else owner).texts or [UNKNOWN]))
    elif name == "format" and owner.texts:
        return Value(owner.text.replace("{}", first.text[:256], 1).replace("{}", UNKNOWN))
    elif name == "split" and subject.texts:
        return Value(*subject.text.split())
    elif name in _JOINS and args and (owner.path or not owner.texts):
        joined = program.join([owner, *args] if owner.path else args, "/")
        return Value(*joined.texts, path=name != "join")
    elif name in _SAME:
        return subject
    return Value(name="result")


def _with_home(text: str) -> str:
    return like(text, os.path.expanduser("~") + text[1:]) if text[:2] in ("~", "~/") else text
