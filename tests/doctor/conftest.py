import pytest

from reporeins.api.checks import canary


@pytest.fixture
def unfired(monkeypatch):
    """Saves starting the runtime, in tests of the other checks. The wiring is still compared."""
    monkeypatch.setattr(canary, "_run", lambda *arguments: "")
