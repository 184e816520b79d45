"""What plugins report."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from reporeins.api.changes import Change, Edit

Fidelity = Literal["native", "emulated", "advisory", "lost"]


class Signal(NamedTuple):
    """One thing that detection found."""

    kind: Literal["harness", "stack", "profile", "command", "name"]
    name: str
    """The harness, stack or profile id; the project's name; or a command's role, such as `test`."""
    evidence: str
    value: str = ""
    """For a command, its line, to be run in `folder`."""
    folder: str = ""
    """The package that it was found in; empty for the root."""
    toolchain: str = ""
    """A command covers this toolchain's packages below its folder; if empty, all of them."""


class Delivery(NamedTuple):
    """How one item reaches one harness."""

    item: str
    """`rules/style`, `agents/reviewer`..., or `hooks` for the runtime as a whole."""
    fidelity: Fidelity
    note: str = ""
    """For anything short of native: how it gets there, or what is not enforced."""
    loaded: str = ""
    """The text that the item adds to every session, AGENTS.md's block aside."""


class Output(NamedTuple):
    """A harness's answer to `reporeins_compile`.

    Core writes the AGENTS.md block (always-on rules, listed documents) for every harness and
    records those as native unless `deliveries` says otherwise. Any other item that `deliveries`
    leaves out counts as lost.
    """

    changes: Sequence[Change] = ()
    deliveries: Sequence[Delivery] = ()
    scoped_rules: Literal["native", "runtime", "index"] = "native"
    """Who delivers glob-scoped rules: the client, our hook, or a pointer in the AGENTS.md block."""
    nested_instructions: Literal["native", "unread", "runtime"] = "native"
    """Who delivers nested AGENTS.md files. `unread`: the client on a read, our hook otherwise."""
    steps: Sequence[str] = ()
    """What the user must do once before the client obeys, such as trusting the folder."""
    overhead: int = 0
    """Tokens in every session that are no item's: a pointer file, the client's headings for it."""


class Finding(NamedTuple):
    """Something wrong, and what to do about it."""

    code: str
    severity: Literal["critical", "warning", "info"]
    message: str
    file: str = ""
    line: int = 0
    remedy: str = ""
    fix: Sequence[Edit] = ()
    """The edits that `doctor --fix` applies."""


class Score(NamedTuple):
    """One measured axis, from 0 to 1."""

    axis: str
    value: float
    evidence: str = ""
