"""The files that common programs read, write and delete."""

from __future__ import annotations

from .model import Call, Effect
from .options import Options
from .outputs import GREP_VALUED
from .paths import touches

# program: (what it does to each operand, its flags that take a value, operands to pass over)
_PLAIN = {
    "rm": ("delete", "", 0),
    "unlink": ("delete", "", 0),
    "rmdir": ("delete", "", 0),
    "shred": ("delete", "-n -s --iterations --size", 0),
    "srm": ("delete", "", 0),
    "rimraf": ("delete", "", 0),
    "del-cli": ("delete", "", 0),
    "trash": ("move", "", 0),
    "trash-put": ("move", "", 0),
    "truncate": ("write", "-s -r --size --reference", 0),
    "touch": ("create", "-d -r -t --date --reference", 0),
    "mkdir": ("create", "-m --mode", 0),
    "chown": ("mode", "", 1),
    "chgrp": ("mode", "", 1),
    "chattr": ("mode", "", 0),
    "setfacl": ("mode", "-m -x", 0),
    "head": ("read", "-n -c", 0),
    "tail": ("read", "-n -c", 0),
    "cut": ("read", "-d -f -c -b", 0),
    "jq": ("read", "--arg --argjson --indent", 1),
    "source": ("read", "", 0),
    ".": ("read", "", 0),
}
_READERS = "cat tac less more bat nl wc od xxd hexdump strings base64 diff cmp uniq"
_EDITORS = "ed ex vi vim nvim nano emacs dos2unix unix2dos"
_PLAIN.update(dict.fromkeys(_READERS.split(), ("read", "", 0)))
_PLAIN.update(dict.fromkeys(_EDITORS.split(), ("edit", "-c -S -u --cmd", 0)))
_PLAIN.update(dict.fromkeys(("grep", "egrep", "fgrep", "rg", "ag"), ("read", GREP_VALUED, 1)))
_ALWAYS_RECURSIVE = ("rimraf", "del-cli", "trash", "trash-put")
_CMD = ("del", "erase", "rd")

# program: the function of `writers` that works out its effects
_WRITERS = {
    name: function
    for function, names in {
        "copy": "cp mv install ln rsync scp",
        "tee": "tee sponge",
        "in_place": "sed perl ruby awk yq tomlq sd",
        "by_key": "dasel crudini json toml",
        "download": "curl wget sort ssh-keygen",
        "dd": "dd",
        "chmod": "chmod",
        "git": "git",
        "patch": "patch",
        "archive": "tar unzip gzip gunzip bzip2 xz",
    }.items()
    for name in names.split()
}


def effects_of(call: Call) -> list[Effect]:
    name = call.argv[0]
    if name in _WRITERS:
        from . import writers

        found: list[Effect] = getattr(writers, _WRITERS[name])(call)
        return found
    if (
        name.endswith(("-item", "-content", "-file", "-object"))
        or name in _CMD
        or (name == "rmdir" and {"/s", "/S"} & {*call.argv})
    ):
        from .cmdlets import cmdlet_effects

        return cmdlet_effects(call)
    if name not in _PLAIN:
        return []
    action, valued, skipped = _PLAIN[name]
    options = Options(call.argv[1:], valued)
    if options.has("--help", "--version"):
        return []
    if skipped and options.has("-e", "--regexp", "--reference"):
        skipped = 0
    recursive = name in _ALWAYS_RECURSIVE or (
        action in ("delete", "mode", "read") and options.has("-r", "-R", "--recursive")
    )
    words = [word for word in options.operands[skipped:] if not word.startswith("+")]
    emptied = name == "truncate" and options.value("-s", "--size") == "0"
    return touches(action, words, call, recursive, "" if emptied else None)
