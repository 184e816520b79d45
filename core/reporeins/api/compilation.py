"""The result of compiling, before anything is written."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from attrs import frozen

from reporeins.api.changes import Change
from reporeins.api.project import Build
from reporeins.api.results import Delivery, Finding, Output


class Step(NamedTuple):
    """One file that the writer will change."""

    path: str
    before: bytes | None
    after: bytes | None
    executable: bool = False
    local: bool = False
    backup: bool = False
    link: bool = False
    """The path is a link, which goes, and `before` is where it leads."""


class Kept(NamedTuple):
    """Something planned that the writer leaves as it is.

    `edited`: ours, changed by hand. `theirs`: the user's, with one of our names. `unreachable`:
    behind a link that leaves the repository, or inside a nested one.
    """

    why: Literal["edited", "theirs", "unreachable"]
    path: str
    item: str = ""
    key: str = ""
    """For an entry, its dotted key."""


@frozen
class Compilation:
    """What each harness gets, and how the disk differs from it."""

    build: Build
    outputs: Mapping[str, Output]
    """By harness id."""
    deliveries: Mapping[str, Sequence[Delivery]]
    """By harness id: one for every item."""
    instructions: str
    """The text of our block in AGENTS.md."""
    notices: Sequence[Finding]
    """What the source has that is ignored, such as an unknown field."""
    steps: Sequence[Step]
    kept: Sequence[Kept]
    changes: Sequence[Change]
    """All that core and the plugins want written: content, wiring and the runtime."""
