"""The test kit, a pytest plugin. Turn it on with `pytest_plugins = ["reporeins.testing"]`.

def test_my_stack(make_repo):
    repo = make_repo({"go.mod": "module demo\\n"})
    repo.init(harness="claude")
    assert "go test" in repo.read("AGENTS.md")
"""

import importlib
import itertools
import os
import textwrap
from collections.abc import Callable, Mapping
from pathlib import Path

import pytest

from reporeins import installed
from reporeins.testing.live import find_client, run_client, unavailable
from reporeins.testing.repo import Outcome, Repo

__all__ = ["Outcome", "Repo", "add_plugin", "find_client", "make_repo", "run_client", "unavailable"]
pytest.register_assert_rewrite("reporeins.testing.conformance")
_serial = itertools.count()
KEPT_VARIABLES = {
    "HOME",
    "USERPROFILE",
    "PATH",
    "PATHEXT",
    "SYSTEMROOT",
    "COMSPEC",
    "TEMP",
    "TMP",
    "TMPDIR",
    "LANG",
}
"""The rest could tell a harness's terminal, or point git at another repository."""


@pytest.fixture
def make_repo(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Callable[..., Repo]:
    """Builds a git repository from a dict of paths and contents, in a bare environment."""
    home = tmp_path / "home"
    home.mkdir(exist_ok=True)
    (home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    for name in set(os.environ) - KEPT_VARIABLES:
        if not name.startswith(("REPOREINS_", "PYTEST_", "LC_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    numbers = itertools.count(1)

    def make(
        files: Mapping[str, str | bytes] | None = None, name: str = "", git: bool = True
    ) -> Repo:
        repo = Repo(tmp_path.resolve() / (name or f"repo{next(numbers)}"))
        repo.root.mkdir(parents=True, exist_ok=True)
        for path, content in (files or {}).items():
            repo.write(path, content)
        if git:
            repo.git("init", "-q", "-b", "main")
        return repo

    return make


@pytest.fixture
def add_plugin(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> Callable[[str, str], None]:
    """Installs a plugin, given its name and its module's source, for `Repo.run` in this test."""
    folder = tmp_path / "plugins"
    folder.mkdir(exist_ok=True)
    monkeypatch.syspath_prepend(folder)

    def add(name: str, source: str) -> None:
        module = f"inline_plugin_{next(_serial)}"
        (folder / f"{module}.py").write_text(textwrap.dedent(source), encoding="utf-8")
        importlib.invalidate_caches()
        monkeypatch.setitem(installed.entry_points(), name, installed.EntryPoint(module))

    return add
