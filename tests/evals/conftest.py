import pytest

from tests.evals.kit import stand_in_path


@pytest.fixture
def repo(make_repo, monkeypatch, tmp_path):
    """A project whose client is the stand-in."""
    repo = make_repo({"app.py": "", ".reporeins/rules/tip.md": "Create done.txt.\n"})
    monkeypatch.setenv("PATH", stand_in_path(tmp_path / "bin"))
    repo.init(harness="claude", stack="none")
    return repo
