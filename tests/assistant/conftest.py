import pytest

from tests.evals.kit import stand_in_path


@pytest.fixture(autouse=True)
def stand_in(make_repo, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", stand_in_path(tmp_path / "bin"))
