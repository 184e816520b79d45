"""Reads the arguments of a PowerShell cmdlet, and the paths that they name."""

from __future__ import annotations

from .expand import is_wild
from .model import Call, Glob

_VALUED = (
    "path literalpath filepath destination newname name value inputobject filter include exclude "
    "itemtype type encoding erroraction ea depth totalcount tail"
)
_SWITCHES = "recurse force whatif append"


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


def as_path(word: str) -> str:
    word = word.replace("\\", "/")
    return Glob(word) if is_wild(word) else word


def children(call: Call) -> list[str]:
    """What `Get-ChildItem` or `Get-Item` lists."""
    given = Parameters(call)
    places, names = given.paths or ["."], given.get("filter", "include")
    if call.argv[0] == "get-item":
        return [as_path(place) for place in places]
    if names:
        places, names = places[:1], names + places[1:]  # the rest of a list such as `*.a,*.b`
    depth = "**/" if "recurse" in given.named else ""
    return [
        as_path(place if is_wild(place) and not names else f"{place}/{depth}{name}")
        for place in places
        for name in names or ["*"]
    ]
