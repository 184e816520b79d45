"""Sends harness-neutral events through a compiled project's hooks, in this process.

def test_my_guard(make_repo):
    repo = make_repo()
    repo.init(harness="claude")
    assert send(repo, command="git push").rules == ["git.push"]
    assert not send(repo, write={"src/app.py": "print()"}).stopped
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from reporeins.testing.repo import Repo
from reporeins_runtime import log
from reporeins_runtime.dispatch import handle
from reporeins_runtime.event import Event, FileChange, Verdict
from reporeins_runtime.policy import FAILED
from reporeins_runtime.workspace import Workspace

TOOLS = {"shell": "shell", "change": "edit", "read": "read", "delegate": "delegate"}


class Answer(NamedTuple):
    """The reply, and the verdicts behind it."""

    action: str
    message: str
    context: str
    verdicts: list[Verdict]

    @property
    def stopped(self) -> bool:
        return self.action in ("ask", "deny")

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(verdict.rule for verdict in self.verdicts))


def send(
    repo: Repo,
    kind: str = "before_tool",
    *,
    write: Mapping[str, str] | None = None,
    changes: Iterable[FileChange] = (),
    reads: Iterable[str] = (),
    cwd: str = ".",
    can_ask: bool = True,
    may_fail: bool = False,
    **fields: Any,
) -> Answer:
    """`fields` are `Event`'s, paths may be relative to the root, and `write` is whole files.

    A hook that cannot run fails the test, unless it `may_fail`.
    """
    root, workspace = repo.root, Workspace(str(repo.root))
    files = [FileChange(str(root / path), text) for path, text in (write or {}).items()]
    files += (FileChange(str(root / c.path), c.content, c.replacements, c.deleted) for c in changes)
    paths = [str(root / path) for path in reads]
    fields.setdefault("session", "test")
    event = Event(kind, workspace, cwd=str(root / cwd), changes=files, reads=paths, **fields)
    event.tool = fields.get("tool", TOOLS.get(event.on, ""))
    logged = _failures(workspace)
    reply = handle(event, can_ask)
    if not may_fail and _failures(workspace) > logged:
        raise AssertionError([e for e in log.read(workspace) if e["rule"] == FAILED][-1]["reason"])
    return Answer(reply.action, reply.message, reply.context, event.verdicts)


def _failures(workspace: Workspace) -> int:
    try:
        with open(workspace.local("state", log.FILES[-1]), "rb") as file:
            return file.read().count(f'"rule": "{FAILED}"'.encode())
    except OSError:
        return 0
