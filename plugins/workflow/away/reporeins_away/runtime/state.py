"""The period of absence, and the questions that wait. Both belong to this checkout."""

from __future__ import annotations

import os
import time

from reporeins_runtime.store import Lock, read_text, write_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.workspace import Workspace

COMMAND = "python3 .reporeins/run.py away"
LONGEST = 12 * 3600
QUESTIONS = ".reporeins/local/away.md"
HEADING = "<!-- reporeins away, format 1 -->\n# Questions from while you were away\n\n"


class Absence:
    """A period that cannot be read counts as none, so the agent asks as usual."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.path = workspace.local("state", "away")
        self.until = 0
        self.renewable = True
        """Whether the user has written since it began."""
        try:
            with open(self.path, "rb") as file:
                version, until, renewable = map(int, file.read(100).split())
        except (OSError, ValueError):
            return
        if version == 1 and 0 < until <= time.time() + LONGEST:
            self.until, self.renewable = until, bool(renewable)

    @property
    def active(self) -> bool:
        return time.time() < self.until

    @property
    def ends(self) -> str:
        return time.strftime("%H:%M %Z", time.localtime(self.until))

    def save(self) -> None:
        write_text(self.path, f"1 {self.until} {int(self.renewable)}\n")

    def end(self) -> None:
        self.until = 0
        _remove(self.path)

    def questions(self) -> list[str]:
        lines = (read_text(self.workspace.path(QUESTIONS)) or "").split("\n")
        return [line[2:] for line in lines if line.startswith("- ")]

    def queue(self, question: str) -> None:
        path = self.workspace.path(QUESTIONS)
        with Lock(self.workspace.local("locks", "away")):
            if question not in self.questions():
                text = read_text(path) or HEADING
                write_text(path, text.removesuffix("\n") + f"\n- {question}\n")

    def forget(self) -> None:
        with Lock(self.workspace.local("locks", "away")):
            _remove(self.workspace.path(QUESTIONS))


def _remove(path: str) -> None:
    import contextlib

    with contextlib.suppress(FileNotFoundError):
        os.remove(path)


def instructions(absence: Absence) -> str:
    return (
        f"The user is away until {absence.ends}, so do not wait for answers. Queue each question "
        f'with `{COMMAND} ask "QUESTION"`. If the choice is easy to undo, make it and add '
        '`--assumed "CHOICE"`; otherwise leave that part and do the rest. Absence approves '
        "nothing: guards, architectural decisions and anything irreversible still need the user."
    )
