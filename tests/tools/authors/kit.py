"""Installs plugin packages for one test, offline."""

import sys

OFFLINE = ("--quiet", "--offline", "--no-cache", "--no-deps", "--no-build-isolation")
PYTHON = (sys.executable, "-P")
"""Without the working folder on the path, so that only the installed copy can be found."""


def install(repo, monkeypatch, *packages):
    """From their wheels, for the programs that `repo.spawn` starts from now on."""
    target = str(repo.root.with_name("site"))
    uv = [sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable, *OFFLINE]
    outcome = repo.spawn(*uv, "--target", target, *packages).ok()
    monkeypatch.setenv("PYTHONPATH", target)
    monkeypatch.setenv("PYTEST_ADDOPTS", f"--basetemp={repo.root.with_name('inner').as_posix()}")
    return outcome
