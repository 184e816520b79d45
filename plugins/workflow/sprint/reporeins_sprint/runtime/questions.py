"""Decisions that are a human's to make. They are committed, so they outlast a worktree."""

from __future__ import annotations

from reporeins_runtime.errors import Refusal
from reporeins_runtime.records import Folder
from reporeins_runtime.secrets import mask

from .tasks import COMMAND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.records import Record
    from reporeins_runtime.workspace import Workspace

FOLDER = ".reporeins/backlog/questions"


def draft(workspace: Workspace, text: str, task: str) -> Record:
    if not text.strip():
        raise Refusal("the question is empty")
    record = Folder(workspace, FOLDER).new("Q-")
    record.set(question=mask(text), task=task)
    return record


def find(workspace: Workspace, name: str) -> Record:
    record = Folder(workspace, FOLDER).get(name)
    if record is None:
        raise Refusal(f"there is no question '{name}'", remedy=f"See `{COMMAND} status`.")
    return record


def settle(record: Record, answer: str) -> None:
    if not answer.strip():
        raise Refusal("the answer is empty")
    record.set(answer=mask(answer))


def unanswered(workspace: Workspace) -> tuple[list[dict[str, str]], list[Refusal]]:
    records, damaged = Folder(workspace, FOLDER).all()
    return [view(record) for record in records if not record.text("answer")], damaged


def view(record: Record) -> dict[str, str]:
    return {"id": record.id, **{key: record.text(key) for key in ("question", "task", "answer")}}
