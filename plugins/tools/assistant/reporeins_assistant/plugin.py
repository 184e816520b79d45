"""Answers `--agent`."""

from typing import TYPE_CHECKING

from reporeins.api import hookimpl

if TYPE_CHECKING:
    from pathlib import Path

    from reporeins.api.assistants import Assistant, Request


@hookimpl
def reporeins_assistant(root: Path, request: Request) -> Assistant:
    from reporeins_assistant.dialogue import Dialogue

    return Dialogue(root, request)
