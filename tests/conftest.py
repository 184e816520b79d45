import pytest

from tests.live import clients


@pytest.fixture
def find_client():
    """Every test gets the pinned clients, never those on PATH."""
    return clients.installed
