"""The `commit` key of `config.yaml`."""

from typing import Literal

from attrs import frozen


@frozen
class Commit:
    """What the commit guard asks of a commit."""

    max_file_kb: int = 1000
    messages: Literal["auto", "conventional", "any"] = "auto"
    """`auto` follows the project's history."""
    types: tuple[str, ...] = (
        *("feat", "fix", "docs", "style", "refactor", "perf"),
        *("test", "build", "ci", "chore", "revert"),
    )
