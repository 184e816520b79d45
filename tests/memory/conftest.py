import io
import time

import pytest


@pytest.fixture
def repo(make_repo):
    repo = make_repo({"src/app.py": "print()\n"})
    repo.init(harness="claude")
    return repo


@pytest.fixture
def memory(repo):
    """Runs a verb that must succeed, and gives its JSON."""
    return lambda *args, **options: repo.run("memory", *args, "--json", **options).ok().json


@pytest.fixture
def activate(memory):
    def activate(text, area="testing"):
        for evidence in "abc":
            instinct = memory("instinct", "add", text, "--evidence", evidence, "--area", area)
        return instinct["id"]

    return activate


@pytest.fixture
def wait_days(monkeypatch):
    def wait(days):
        later = time.time() + days * 86_400
        monkeypatch.setattr(time, "time", lambda: later)

    return wait


@pytest.fixture
def approve(repo, monkeypatch):
    """Runs `memory approve` as if at a terminal."""

    class Terminal(io.StringIO):
        def isatty(self):
            return True

    def approve(typed="yes"):
        with monkeypatch.context() as patch:
            shell = type("Shell", (), {"stdin": Terminal(typed + "\n"), "stderr": io.StringIO()})
            patch.setattr("reporeins_runtime.human.sys", shell)
            return repo.run("memory", "approve")._replace(err=shell.stderr.getvalue())

    return approve
