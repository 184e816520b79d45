"""Fixtures that run a real client against the scripted model.

def test_my_rule_arrives(make_repo, run_client):
    repo = make_repo({".reporeins/rules/style.md": "Use tabs.\\n"})
    repo.init(harness="mine")
    assert "Use tabs." in run_client("mine", repo).requests[0].text
"""

import os
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import pytest

from reporeins.api import live
from reporeins.plugins import Plugins
from reporeins.testing.repo import Repo


def unavailable(reason: str) -> NoReturn:
    """Skip the test, or fail it under `REPOREINS_REQUIRE_LIVE=1`."""
    if os.environ.get("REPOREINS_REQUIRE_LIVE") == "1":
        pytest.fail(f"live tests are required, but {reason}", pytrace=False)
    pytest.skip(reason)


@pytest.fixture
def find_client() -> Callable[[str], live.Client]:
    """Finds a harness's client on PATH. Override it in `conftest.py` to supply pinned ones."""

    def find(name: str) -> live.Client:
        driver = live.driver_of(Plugins.load().harnesses[name])
        return (driver and live.find(driver)) or unavailable(f"no headless {name} is installed")

    return find


@pytest.fixture
def run_client(find_client: Callable[[str], live.Client]) -> Callable[..., live.Result]:
    """Runs one scripted session, which must end well. Further options are those of `Job`."""

    def run(
        name: str, repo: Repo, script: Sequence[live.Step] = (), prompt: str = "Go.", **options: Any
    ) -> live.Result:
        if not live.can_isolate():
            unavailable("this system gives no network namespaces")
        result = live.run(find_client(name), live.Job(repo.root, prompt, script, **options))
        assert not result.error, f"{result.error}\n{result.stderr}"
        return result

    return run
