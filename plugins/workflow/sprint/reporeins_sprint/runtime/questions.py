"""Decisions that are a human's to make. They are committed, so they outlast a worktree."""

from __future__ import annotations

from reporeins_runtime.errors import Refusal
from reporeins_runtime.records import Folder
from reporeins_runtime.secrets import mask
from reporeins_runtime.workspace import Workspace

from .tasks import COMMAND
from .worktrees import Worktrees

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reporeins_runtime.records import Record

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


def in_slices(workspace: Workspace) -> list[dict[str, str]]:
    """The open questions that only a slice's worktree has, each with its `worktree`."""
    try:
        worktrees = Worktrees(workspace.root)
    except Refusal:  # without git there are no slices
        return []
    here = Folder(workspace, FOLDER)
    return [
        {**question, "worktree": root}
        for root in map(worktrees.project, worktrees.names)
        for question in unanswered(Workspace(root))[0]
        if here.get(question["id"]) is None
    ]


def view(record: Record) -> dict[str, str]:
    return {"id": record.id, **{key: record.text(key) for key in ("question", "task", "answer")}}
