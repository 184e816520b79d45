"""What a scripted model does, in no client's terms. Paths are relative to the root."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import Factory, frozen

from reporeins_runtime.errors import Refusal, did_you_mean


@frozen
class Say:
    """Answer with text, which ends the turn."""

    text: str


@frozen
class Shell:
    """Run a command in the folder where the client was started."""

    command: str


@frozen
class Read:
    """Open a file, through the shell where the client has no tool for it."""

    path: str


@frozen
class Write:
    """Create a file."""

    path: str
    content: str

    def patch(self, path: str) -> str:
        return _patch(f"Add File: {path}", _marked("+", self.content))


@frozen
class Edit:
    """Replace whole lines of a file. Some clients insist on a `Read` first."""

    path: str
    old: str
    new: str

    def patch(self, path: str) -> str:
        lines = f"@@\n{_marked('-', self.old)}{_marked('+', self.new)}"
        return _patch(f"Update File: {path}", lines)


@frozen
class UseSkill:
    """Load a skill's body."""

    name: str


@frozen
class Mcp:
    """Call a tool of an MCP server."""

    server: str
    tool: str
    arguments: Mapping[str, Any] = Factory(dict)


@frozen
class Delegate:
    """Start an agent, which follows its own steps, and wait for it."""

    agent: str
    steps: Sequence[Step] = ()
    prompt: str = "Do your part."


@frozen
class When:
    """Branch on whether this text has reached the model."""

    seen: str
    then: Sequence[Step] = ()
    otherwise: Sequence[Step] = ()


@frozen
class Fail:
    """Answer this request and every retry with an HTTP error; 429 is a rate limit."""

    status: int = 429


Action = Shell | Read | Write | Edit | UseSkill | Mcp | Delegate
Step = Action | Say | When | Fail

_KINDS: dict[str, Any] = {
    "say": Say,
    "shell": Shell,
    "read": Read,
    "write": Write,
    "edit": Edit,
    "skill": UseSkill,
    "mcp": Mcp,
    "delegate": Delegate,
    "when": When,
    "fail": Fail,
}
_NESTED = ("steps", "then", "otherwise")


def load_script(data: object, file: str = "") -> list[Step]:
    """Steps from parsed YAML or JSON: `[{shell: ls}, {write: {path: a, content: b}}]`."""
    if not isinstance(data, list):
        raise Refusal("a script must be a list of steps", file)
    return [_load_step(entry, file) for entry in data]


def _load_step(entry: object, file: str) -> Step:
    if not isinstance(entry, dict) or len(entry) != 1:
        raise Refusal(f"a step must have one key, as in `shell: ls`, not {entry!r}", file)
    ((kind, value),) = entry.items()
    if kind not in _KINDS:
        raise Refusal(f"unknown step '{kind}'", file, remedy=did_you_mean(str(kind), [*_KINDS]))
    fields = [field.name for field in _KINDS[kind].__attrs_attrs__]
    given = value if isinstance(value, dict) else {fields[0]: value}
    for name, part in given.items():
        expected = {"status": int, "arguments": dict}.get(name, list if name in _NESTED else str)
        if not isinstance(part, expected):
            raise Refusal(f"`{name}` of step '{kind}' must be a {expected.__name__}", file)
    nested = {name: load_script(given[name], file) for name in _NESTED if name in given}
    try:
        step: Step = _KINDS[kind](**given | nested)
    except TypeError:
        raise Refusal(f"step '{kind}' takes {', '.join(fields)}", file) from None
    return step


def _marked(mark: str, text: str) -> str:
    return "".join(f"{mark}{line}\n" for line in text.splitlines())


def _patch(header: str, lines: str) -> str:
    return f"*** Begin Patch\n*** {header}\n{lines}*** End Patch\n"
