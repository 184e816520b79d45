"""What PowerShell's cmdlets and cmd's built-in commands do to files."""

from __future__ import annotations

from .model import UNKNOWN, Call, Effect
from .outputs import listed
from .parameters import Parameters, as_path
from .paths import touches
from .writers import transfer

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
        paths = [as_path(word) for word in words if not word.lower().startswith(_PROVIDERS)]
        return touches(action, paths, call, recursive)
    if action is None:
        return []
    values = given.get("value", "inputobject") or words[1:]
    content = "" if name == "clear-content" else "\n".join(values) if values else call.stdin
    if "append" in given.named:
        action = "append"
    elif name == "new-item" and (values or "force" in given.named):
        action = "create" if "directory" in str(given.get("itemtype", "type")).lower() else "write"
    return touches(action, [as_path(word) for word in words[:1]], call, content=content)


def _transfer(call: Call, given: Parameters) -> list[Effect]:
    words = [as_path(word) for word in given.paths + given.get("destination", "newname")]
    if len(words) == 1 and call.upstream:
        words = (listed(call.upstream) or [UNKNOWN]) + words
    if len(words) < 2:
        return []
    *sources, target = words
    if call.argv[0] == "rename-item":
        target = f"{sources[0]}/../{target}"
    moves = call.argv[0] != "copy-item"
    return transfer(call, sources, target, moves, moves or "recurse" in given.named)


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
