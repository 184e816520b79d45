"""`init --agent` in real clients."""

import os

import pytest

from tests.assistant.kit import FILES, PROPOSAL, RULE, agent, says
from tests.live.clients import PINS


@pytest.mark.parametrize("name", ["claude", "codex"])
def test_the_client_reads_the_repository_and_proposes(name, make_repo, find_client, monkeypatch):
    find_client(name)
    monkeypatch.setenv("PATH", f"{PINS[name].bin}{os.pathsep}{os.environ['PATH']}")
    repo = make_repo(FILES)
    found = {"when": {"seen": "ApiError(404)", "then": [says(PROPOSAL)]}}
    steps = agent(repo, {"read": "api/orders.py"}, found)
    repo.run("init", "--yes", f"--harness={name}", "--stack=none", *steps).ok()
    assert RULE["text"] in repo.read(".reporeins/rules/api-errors.md")
