"""What a plugin that answers `--agent` is given, and what it gives."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from reporeins.api import Edit

MAX_COST = 2.0


class Request(NamedTuple):
    """What the command line says."""

    yes: bool
    dry_run: bool
    harness: str = ""
    model: str = ""
    max_cost: float = MAX_COST
    script: str = ""


class Assistant(Protocol):
    """Asks a model, checks its answer and shows it to the user. It writes nothing."""

    def propose(self, edits: Sequence[Edit]) -> list[Edit]:
        """`init`'s edits, with the additions that the user has accepted."""

    def settle(self, path: str, marked: bytes) -> bytes | None:
        """A source file's accepted content, given its merge with git's diff3 markers; or None."""
