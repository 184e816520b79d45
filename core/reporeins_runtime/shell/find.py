"""What `find` would match, delete and run."""

from __future__ import annotations

from .model import Glob, TooDeep
from .options import Options

_RUNS = ("-exec", "-execdir", "-ok", "-okdir")
_VALUED = ("-newer", "-printf", "-fprint", "-user", "-group", "-lname", "-samefile")
_MAX_MATCHES = 1000


class Find:
    def __init__(self, args: list[str]) -> None:
        args = args[1:] if args[:1] in (["-L"], ["-H"], ["-P"], ["-E"]) else args
        count = next((i for i, arg in enumerate(args) if arg[:1] in "-(!"), len(args))
        self.commands: list[list[str]] = []
        self.deletes = False
        self._names: list[str] = []
        self._paths: list[str] = []
        self._depth = "**/"
        self._empty = False
        self._read(args[count:])
        roots = [root.rstrip("/") for root in args[:count]] or ["."]
        if len(roots) * (1 + len(self._paths)) * (1 + len(self._names)) > _MAX_MATCHES:
            raise TooDeep
        self.matches: list[str] = [Glob(f"{root}/{end}") for root in roots for end in self._ends()]
        """Globs. Tests other than those on names only narrow them, and are left out."""

    def _read(self, args: list[str]) -> None:
        words, negated, level, negated_level = iter(args), False, 0, 0
        # With an explicit action, the tests before a bare `-o` say what it does not apply to.
        acts = not {"-delete", "-prune", *_RUNS}.isdisjoint(args)
        for word in words:
            if word in _RUNS:
                self.commands.append([])
                for argument in words:
                    if argument == ";" or (argument == "+" and self.commands[-1][-1:] == ["{}"]):
                        break
                    self.commands[-1].append(argument)
            elif word in ("(", ")"):
                level += 1 if word == "(" else -1
                negated_level = negated_level or level * negated
                negated_level *= level >= negated_level
            elif word in (
                "-name",
                "-iname",
                "-path",
                "-ipath",
                "-wholename",
                "-maxdepth",
                "-regex",
            ):
                value = next(words, "*")
                if not negated and not negated_level:
                    self._test(word, value)
            elif word in _VALUED:
                next(words, "")
            elif (
                word in ("-o", "-or") and not level and acts and not (self.deletes or self.commands)
            ):
                self._names, self._paths = [], []
            self.deletes |= word == "-delete"
            self._empty |= word == "-empty" and not negated
            negated = word in ("!", "-not")

    def _test(self, test: str, value: str) -> None:
        if test == "-maxdepth":
            self._depth = "" if value == "1" else "**/"
        elif test == "-regex":
            self._names += globs_like(value)
        elif test.endswith("path") or test == "-wholename":
            self._paths.append(value.removeprefix("./").removeprefix("*/"))
        else:
            self._names.append(value)

    def _ends(self) -> list[str]:
        if self._empty:
            return []  # nothing is lost with an empty file or folder
        folders = [path[:-1] for path in self._paths if path.endswith("/*")]
        if self._names and folders:
            return [f"**/{folder}**/{name}" for folder in folders for name in self._names]
        return [self._depth + end for end in self._names or self._paths or ["*"]]


def as_find(argv: list[str]) -> list[str]:
    """The arguments of `find`, or the same search where the call is one of `fd`."""
    if argv[0] == "find":
        return argv[1:]
    runs = ("-x", "-X", "--exec", "--exec-batch")
    end = next((at for at, word in enumerate(argv) if word in runs), len(argv))
    options = Options(argv[1:end], "-e -t -d -E --extension --type --max-depth --exclude")
    pattern, *roots = options.operands or [""]
    names = [f"*.{ending}" for ending in options.values("-e", "--extension")]
    names = names or ([pattern] if options.has("-g", "--glob") else globs_like(pattern))
    command = argv[end + 1 :]
    run = ["-exec", *command, *["{}"][: "{}" not in command], ";"] if command else []
    return [*roots, *(word for name in names for word in ("-name", name)), *run]


def globs_like(regex: str) -> list[str]:
    """Roughly the names that a regular expression matches: one glob for each alternative."""
    plain = regex.replace("\\", "").replace(".*", "*").translate(dict.fromkeys(map(ord, "^$()/")))
    cores = (choice.strip("*") for choice in plain.split("|"))
    return ["*" if core in ("", ".") else f"*{core}*" for core in cores]
