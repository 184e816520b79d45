"""What a call would print, where its arguments tell."""

from __future__ import annotations

import os

from ..quickre import regex
from .model import UNKNOWN, Call, Glob
from .options import Options
from .paths import basename, resolve
from .scope import temp_folder
from .words import unescape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .walker import Walker

GREP_VALUED = (
    "-e -f -m -A -B -C -g -t -T -d --regexp --file --max-count --include --exclude --exclude-dir "
    "--glob --type --context"
)
_FILTERS = (
    "sort",
    "uniq",
    "head",
    "tail",
    "grep",
    "egrep",
    "tee",
    "cat",
    "where-object",
    "select-object",
)
_MAX_FILTERS = 8


def printed(call: Call, walker: Walker) -> str | None:
    """Its literal output."""
    name, args = call.argv[0], call.argv[1:]
    if name in ("echo", "write-output"):
        text: str | None = _echo(args)
    elif name in (":", "true"):
        text = ""
    elif name == "printf":
        text = _printf(args[args[:1] == ["--"] :], walker)
    elif name == "tee" or (name == "cat" and args in ([], ["-"])):
        text = call.stdin
    elif name == "cat":
        text = walker.text_of(args[0], call) if len(args) == 1 else None
    elif name == "base64" and call.stdin and Options(args).has("-d", "-D", "--decode"):
        text = _decode(call.stdin)
    else:
        path = _path(call)
        text = path and path + "\n"
    walker.spend(len(text or "") // 4)
    return text


def _echo(args: list[str]) -> str:
    count = next((i for i, a in enumerate(args) if a[:1] != "-" or a.strip("-neE")), len(args))
    flags, text = "".join(args[:count]), " ".join(args[count:])
    return (unescape(text) if "e" in flags else text) + ("" if "n" in flags else "\n")


def _printf(args: list[str], walker: Walker) -> str | None:
    if not args or args[0] == "-v":
        return None

    pieces = regex(r"(%[-+ #\d.]{0,9}[a-zA-Z%])").split(unescape(args[0]))
    waiting, out = args[:0:-1], []
    while True:
        count = len(waiting)
        walker.spend(len(args[0]))
        for index, piece in enumerate(pieces):
            if index % 2:
                value = "%" if piece == "%%" else waiting.pop() if waiting else ""
                out.append(unescape(value) if piece == "%b" else value)
            else:
                out.append(piece)
        if len(waiting) in (0, count):
            return "".join(out)


def _decode(text: str) -> str | None:
    import binascii

    try:
        return binascii.a2b_base64(text).decode()
    except ValueError:
        return None


def _path(call: Call) -> str | None:
    """The output of programs that print one path."""
    name = call.argv[0]
    if name in ("pwd", "get-location"):
        return call.cwd
    if name == "which" or call.argv[:2] in (["command", "-v"], ["type", "-p"], ["type", "-P"]):
        return f"/usr/bin/{call.argv[-1]}"
    if name == "join-path":
        return "/".join(arg for arg in call.argv[1:] if not arg.startswith("-"))
    if name == "mktemp":
        options = Options(call.argv[1:], "-p --suffix")
        template = options.operands[0] if options.operands else "tmp.XXXXXXXXXX"
        here = options.operands and not options.has("-t", "-p", "--tmpdir")
        parent = options.value("-p", "--tmpdir") or temp_folder()
        return resolve(template if here else os.path.join(parent, template), call.cwd)
    if name in ("realpath", "readlink", "dirname", "basename") and len(call.argv) > 1:
        word = call.argv[-1]
        if name == "dirname":
            return None if UNKNOWN in basename(word) else os.path.dirname(word.rstrip("/")) or "."
        if name == "basename":
            return basename(word) if len(call.argv) == 2 else None
        return resolve(word, call.cwd)
    if call.argv == ["git", "rev-parse", "--show-toplevel"] and call.cwd and not call.remote:
        top = call.cwd
        while not os.path.exists(os.path.join(top, ".git")):
            if top == os.path.dirname(top):
                return None
            top = os.path.dirname(top)
        return top
    return None


def listed(call: Call) -> list[str]:
    """Globs that cover the paths that it would list; empty where it is no listing."""
    wanted: list[str] = []
    for _ in range(_MAX_FILTERS):
        if call.argv[0] in _FILTERS and call.upstream:
            wanted = wanted or _wanted(call)
            call = call.upstream
    globs = _listing(call)
    if wanted and all(glob.endswith("/*") for glob in globs):
        return [Glob(glob[:-1] + name) for glob in globs for name in wanted]
    return globs


def _wanted(call: Call) -> list[str]:
    """The names that a `grep` in a pipeline keeps."""
    options = Options(call.argv[1:], GREP_VALUED)
    if "grep" not in call.argv[0] or options.has("-v", "--invert-match") or not options.operands:
        return []
    from .find import globs_like

    return globs_like(options.operands[0])[:9]


def _listing(call: Call) -> list[str]:
    name, args = call.argv[0], call.argv[1:]
    if name in ("find", "fd", "fdfind"):
        from .find import Find, as_find

        return Find(as_find(call.argv)).matches
    if name in ("get-childitem", "get-item"):
        from .parameters import children

        return children(call)
    if name == "ls":
        options = Options(args)
        return [
            word if isinstance(word, Glob) or options.has("-d") else _inside(word, "*", call)
            for word in options.operands or ["."]
        ]
    if name in ("grep", "rg"):
        options = Options(args, GREP_VALUED)
        if options.has("-l", "--files-with-matches", "--files"):
            places = options.operands[not options.has("-e", "--regexp", "--files") :] or ["."]
            names = options.values("--include", "-g", "--glob") or ["*"]
            return [_inside(place, f"**/{each}", call) for place in places for each in names[:9]]
    if name == "git" and (args[:1] == ["ls-files"] or "--name-only" in args):
        options = Options(args[1:])
        specs = (options.operands if args[0] == "ls-files" else options.after_dashes) or ["."]
        return [Glob(f"**/{s}") if "*" in s else _inside(s, "**/*", call) for s in specs]
    return []


def _inside(word: str, pattern: str, call: Call) -> str:
    """What is in a folder, or the word itself where it names a file."""
    path = resolve(word, call.cwd)
    return word if os.path.isfile(path) else Glob(f"{word.rstrip('/')}/{pattern}")
