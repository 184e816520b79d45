"""A run is all or nothing, whatever stops it."""

import errno
import itertools
import os
import shutil
import subprocess
import sys

import pytest

from reporeins.testing import Repo

RULE = "---\nglobs: '*.py'\n---\n{}\n"
CHANGE = {
    ".reporeins/rules/changed.md": RULE.format("After."),
    ".reporeins/rules/added.md": RULE.format("Added."),
    ".reporeins/rules/always.md": "Always.\n",
    ".reporeins/mcp/db.yaml": "command: db\n",
}


class Killed(BaseException):
    """Nothing catches it, so no undo runs."""


def visible(repo):
    return {p: v for p, v in repo.snapshot().items() if not p.startswith(".reporeins/local")}


def copy(repo, name):
    return Repo(shutil.copytree(repo.root, repo.root.with_name(name)))


def fails_at(number, error, repo, command, monkeypatch):
    """Whether the run came as far as its write with that number."""
    calls = itertools.count()

    def failing(real):
        def call(path, *args, **options):
            writes = real is not open_file or args[0] & os.O_WRONLY
            if writes and "dir_fd" not in options and next(calls) == number:
                raise error
            return real(path, *args, **options)

        return call

    open_file = os.open
    with monkeypatch.context() as patch:
        for name in ("replace", "unlink", "open"):
            patch.setattr(os, name, failing(getattr(os, name)))
        try:
            outcome = repo.run(*command)
        except Killed:
            return True, None
    return next(calls) > number, outcome


@pytest.fixture
def pending(project):
    """A project whose next compile adds, changes and removes files, a block and an entry."""
    rules = {f".reporeins/rules/{n}.md": RULE.format("Before.") for n in ("changed", "removed")}
    repo = project({**rules, "AGENTS.md": "Mine.\n", ".toy/settings.json": "{}\n"}, git=False)
    (repo.root / ".reporeins/rules/removed.md").unlink()
    for path, text in CHANGE.items():
        repo.write(path, text)
    return repo


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left on device"), Killed()])
def test_a_failure_at_every_write_is_completed_by_the_next_run(pending, monkeypatch, error):
    finished = copy(pending, "finished")
    finished.run("compile").ok()
    states = (visible(pending), visible(finished))
    for number in itertools.count():
        repo = copy(pending, f"try{number}")
        reached, outcome = fails_at(number, error, repo, ["compile"], monkeypatch)
        if not reached:
            break
        if outcome:
            assert "No space left" in outcome.err
            assert visible(repo) in states
        repo.run("compile").ok()
        assert visible(repo) == states[1]
    assert number > 10


@pytest.mark.parametrize("number", [0, 3, 40, 90, 130])
def test_a_killed_init_can_be_finished_and_undone(toy, make_repo, monkeypatch, number):
    repo = make_repo({"AGENTS.md": "Mine.\n"}, git=False)
    before = repo.snapshot()
    fails_at(number, Killed(), repo, ["init", "--yes"], monkeypatch)
    repo.init()
    repo.run("check", "--full").ok()
    repo.run("uninstall", "--yes").ok()
    assert repo.snapshot() == before


def test_runs_at_once_take_turns(make_repo):
    repo = make_repo({".reporeins/config.yaml": "harnesses: [claude]\n"})
    command = [sys.executable, "-m", "reporeins", "compile"]
    runs = [subprocess.Popen(command, cwd=repo.root, stdout=subprocess.PIPE) for _ in range(3)]
    outputs = [run.communicate()[0] for run in runs]
    assert [run.returncode for run in runs] == [0, 0, 0]
    assert sum(b"Up to date" in output for output in outputs) == 2
    repo.run("check", "--full").ok()
