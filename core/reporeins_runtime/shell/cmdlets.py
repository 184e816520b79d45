"""What PowerShell's cmdlets and cmd's built-in commands do to files."""

from __future__ import annotations

from .expand import is_wild
from .model import UNKNOWN, Call, Effect, Glob
from .outputs import listed
from .paths import touches
from .writers import transfer

_VALUED = (
    "path literalpath filepath destination newname name value inputobject filter include exclude "
    "itemtype type encoding erroraction ea depth totalcount tail"
)
_SWITCHES = "recurse force whatif append"
_ACTIONS = {
    "get-content": "read",
    "set-content": "write",
    "add-content": "append",
    "clear-content": "write",
    "out-file": "write",
    "tee-object": "write",
    "new-item": "create",
    "remove-item": "delete",
    "del": "delete",
    "erase": "delete",
    "rd": "delete",
    "rmdir": "delete",
}
_PROVIDERS = ("env:", "alias:", "variable:", "function:")


class Parameters:
    """Arguments by parameter name, which PowerShell lets one shorten and write in any case."""

    def __init__(self, call: Call) -> None:
        self.named: dict[str, list[str]] = {}
        self.positional: list[str] = []
        words = iter(call.argv[1:])
        for word in words:
            flag, colon, value = word[1:].lower().partition(":")
            if len(word) == 2 and word[0] == "/" and flag.isalpha():  # a switch of cmd's
                self.named["recurse" if flag == "s" else flag] = []
            elif word.startswith("-") and flag:
                known = (f"{_SWITCHES} {_VALUED}").split()
                name = next((name for name in known if name.startswith(flag)), flag)
                if name in _VALUED.split():
                    self.named[name] = [word.partition(":")[2] if colon else next(words, "")]
                elif value != "$false":
                    self.named["recurse" if flag in ("rf", "fr") else name] = []
            elif word not in ("$true", "$false"):
                self.positional.append(word)

    def get(self, *names: str) -> list[str]:
        return [value for name in names for value in self.named.get(name, ())]

    @property
    def paths(self) -> list[str]:
        return self.get("path", "literalpath", "filepath") + self.positional


def _path(word: str) -> str:
    word = word.replace("\\", "/")
    return Glob(word) if is_wild(word) else word


def cmdlet_effects(call: Call) -> list[Effect]:
    name, given = call.argv[0], Parameters(call)
    if "whatif" in given.named:
        return []
    words, recursive = given.paths, "recurse" in given.named
    if name in ("move-item", "copy-item", "rename-item"):
        return _transfer(call, given)
    action = _ACTIONS.get(name)
    if action == "delete":
        piped = (listed(call.upstream) or [UNKNOWN]) if call.upstream else []
        names = given.get("include", "filter")
        words = [f"{w}/{'**/' * recursive}{n}" for w in words for n in names] or words or piped
        paths = [_path(word) for word in words if not word.lower().startswith(_PROVIDERS)]
        return touches(action, paths, call, recursive)
    if action is None:
        return []
    values = given.get("value", "inputobject") or words[1:]
    content = "" if name == "clear-content" else "\n".join(values) if values else call.stdin
    if "append" in given.named:
        action = "append"
    elif name == "new-item" and (values or "force" in given.named):
        action = "create" if "directory" in str(given.get("itemtype", "type")).lower() else "write"
    return touches(action, [_path(word) for word in words[:1]], call, content=content)


def _transfer(call: Call, given: Parameters) -> list[Effect]:
    words = [_path(word) for word in given.paths + given.get("destination", "newname")]
    if len(words) == 1 and call.upstream:
        words = (listed(call.upstream) or [UNKNOWN]) + words
    if len(words) < 2:
        return []
    *sources, target = words
    if call.argv[0] == "rename-item":
        target = f"{sources[0]}/../{target}"
    moves = call.argv[0] != "copy-item"
    return transfer(call, sources, target, moves, moves or "recurse" in given.named)


def children(call: Call) -> list[str]:
    """What `Get-ChildItem` or `Get-Item` lists."""
    given = Parameters(call)
    places, names = given.paths or ["."], given.get("filter", "include")
    if call.argv[0] == "get-item":
        return [_path(place) for place in places]
    if names:
        places, names = places[:1], names + places[1:]  # the rest of a list such as `*.a,*.b`
    depth = "**/" if "recurse" in given.named else ""
    return [
        _path(place if is_wild(place) and not names else f"{place}/{depth}{name}")
        for place in places
        for name in names or ["*"]
    ]


def command_line(call: Call) -> str | None:
    """The text that `pwsh -Command` or `cmd /c` would run."""
    args = call.argv[1:]
    for index, word in enumerate(args):
        flag, rest = word.lower().lstrip("-/"), args[index + 1 :]
        if word[:1] not in "-/" or not flag:
            continue
        if "command".startswith(flag) or flag == "k":
            quoted = [f'"{w}"' if " " in w and len(rest) > 1 else w for w in rest]
            return call.stdin if rest == ["-"] else " ".join(quoted)
        if rest and (flag == "ec" or "encodedcommand".startswith(flag)):
            import binascii

            try:
                return binascii.a2b_base64(rest[0]).decode("utf-16-le")
            except ValueError:
                return None
        if "file".startswith(flag):
            return None
    return call.stdin or (args[-1] if args and call.argv[0] == "powershell" else None)


def process_line(call: Call) -> str:
    """The command that `Start-Process` starts."""
    own = ("-filepath", "-argumentlist", "-wait", "-nonewwindow", "-passthru")
    return " ".join(word for word in call.argv[1:] if word.lower() not in own)
