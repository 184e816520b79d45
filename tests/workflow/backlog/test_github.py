import json
import os

import pytest

from tests.workflow.github import stand_in_gh
from tests.workflow.tracked import refused


@pytest.fixture
def issues(tmp_path, monkeypatch, project):
    """Puts a stand-in for `gh` first on PATH, and reads its issues."""
    store = stand_in_gh(tmp_path / "bin")
    monkeypatch.setenv("PATH", f"{store.parent}{os.pathsep}{os.environ['PATH']}")
    return lambda: json.loads(store.read_text())["issue"]


def test_states_become_labels(project, issues):
    repo = project(config="backlog: {github: acme/app}\n")
    name = repo.add("Fix $(login)", "--evidence", "private log", "--acceptance", "It works")
    repo.backlog("sync", "--dry-run").ok()
    assert issues() == []
    repo.backlog("sync").ok()
    assert repo.backlog("sync", "--json").json == []
    (issue,) = issues()
    assert issue["title"] == "Fix $(login)"
    assert "It works" in issue["body"]
    assert "private" not in json.dumps(issue)
    repo.backlog("archive", name).ok()
    repo.backlog("sync").ok()
    (issue,) = issues()
    assert issue["state"] == "CLOSED"
    assert [label["name"] for label in issue["labels"]] == ["theirs", "state:closed"]


def test_sync_needs_a_repository_that_answers(project, issues):
    refused(project().backlog("sync"), "no GitHub repository")
    refused(project(config="backlog: {github: acme/gone}\n").backlog("sync"), "Could not resolve")
