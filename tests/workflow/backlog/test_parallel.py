import json
import signal
import subprocess
import sys

from reporeins_runtime.workspace import Workspace
from tests.workflow.tracked import Tracked, refused

DIES_MID_WRITE = """
import builtins, os, runpy, signal, sys
real = builtins.open

class Dying:
    def __init__(self, file): self.file = file
    def __enter__(self): return self
    def __exit__(self, *error): pass
    def write(self, text):
        self.file.write(text[: len(text) // 2])
        self.file.flush()
        os.kill(os.getpid(), signal.SIGKILL)

def opening(path, mode="r", *args, **options):
    file = real(path, mode, *args, **options)
    return Dying(file) if "w" in mode and "T-" in os.path.basename(path) else file

builtins.open = opening
sys.argv = sys.argv[1:]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def together(calls):
    """Start every `(repo, arguments)` at once, and give their exit codes."""
    launcher = [sys.executable, "-I", "-S", ".reporeins/run.py", "backlog"]
    running = [
        subprocess.Popen([*launcher, *args], cwd=repo.root, stdout=subprocess.DEVNULL)
        for repo, args in calls
    ]
    return [process.wait(120) for process in running]


def test_24_parallel_writers_lose_nothing(project):
    repo = project()
    name = repo.vendored("backlog", "add", "Shared", "--json").ok().json["id"]
    notes = [["handoff", name, f"note {n}", "--tokens", "1"] for n in range(16)]
    adds = [["add", f"Task {n}"] for n in range(8)]
    assert together((repo, args) for args in notes + adds) == [0] * 24
    assert len({task["title"] for task in repo.tasks()}) == 9
    task = repo.task(name)
    assert (len(set(task["handoffs"])), task["tokens"]) == (16, 16)


def test_a_kill_mid_write_leaves_the_task_whole_and_the_lock_free(project):
    repo = project()
    name = repo.add("Precious", "--body", "Long notes\n" * 100)
    file = repo.task(name)["file"]
    before = repo.read(file)
    arguments = (".reporeins/run.py", "backlog", "take", name)
    killed = repo.spawn(sys.executable, "-I", "-S", "-c", DIES_MID_WRITE, *arguments)
    assert killed.code == -signal.SIGKILL
    assert repo.read(file) == before
    assert [task["id"] for task in repo.tasks()] == [name]
    repo.advance(name, "reviewing")
    assert repo.task(name)["body"] == "Long notes\n" * 100
    assert "draft" not in repo.git("status", "--porcelain", "--untracked-files=all")


def test_worktrees_that_race_for_one_task_have_one_winner(project):
    repo = project()
    name = repo.add("Wanted")
    repo.commit()
    trees = [repo, repo.worktree("left"), repo.worktree("right")]
    for tree in trees:
        tree.vendored("backlog", "list").ok()  # so that none is slowed by compiling
    codes = together((tree, ["take", name]) for tree in trees)
    assert sorted(codes) == [0, 1, 1]
    winner, loser = trees[codes.index(0)], trees[codes.index(1)]
    assert loser.task(name)["worktree"] == str(winner.root)
    assert loser.backlog("next", "--json").json is None
    refused(loser.backlog("move", name, "reviewing"), str(winner.root))
    for tree, expected in ((winner, [name]), (loser, [])):
        workspace = Workspace(str(tree.root))
        assert [task["id"] for task in workspace.offered("current_tasks")[0](workspace)] == expected
    winner.advance(name, "queued")
    loser.backlog("take", name).ok()


def test_a_rival_that_moves_at_the_same_instant_is_seen(project, monkeypatch):
    from reporeins_backlog.runtime.claims import Claims

    repo = project()
    name = repo.add("Wanted")
    repo.commit()
    rival, publish = repo.worktree("rival"), Claims.publish

    def after_the_rival(*args):
        monkeypatch.setattr(Claims, "publish", publish)
        rival.vendored("backlog", "take", name).ok()
        return publish(*args)

    monkeypatch.setattr(Claims, "publish", after_the_rival)
    refused(repo.backlog("take", name), "rival")
    assert json.loads(repo.read(".reporeins/local/claims.json"))["claims"] == {}


def test_two_branches_merge_cleanly(project):
    repo = project({"TODO.md": "- [ ] From the old list\n"})
    repo.commit()
    other = Tracked(repo.clone().root)
    for side, title in ((repo, "Left"), (other, "Right")):
        side.backlog("take", side.add(title)).ok()
        side.backlog("migrate").ok()
        side.commit()
    repo.git("pull", "-q", "--no-rebase", "--no-edit", str(other.root), "main")
    assert sorted(task["title"] for task in repo.tasks()) == ["From the old list", "Left", "Right"]
    assert repo.gate("backlog") == []
