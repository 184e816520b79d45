"""OpenCode's native backlog tools, in both of its versions."""

import pytest

from reporeins.api.live import Call, Mcp
from reporeins_opencode.driver import OpenCode


@pytest.mark.parametrize("name", ["opencode1", "opencode2"])
def test_native_tools_change_the_backlog_and_obey_it(name, make_repo, run_client, monkeypatch):
    # No step stands for a native tool, so an MCP step carries its name and arguments.
    monkeypatch.setattr(OpenCode, "calls", lambda _, s, *rest, **named: [Call(s.tool, s.arguments)])
    repo = make_repo()
    repo.init(harness="opencode")
    task = repo.run("backlog", "add", "Old task", "--json").ok().json["id"]
    script = [
        Mcp("", "backlog_add", {"title": "New $(task)", "priority": "P1", "evidence": "seen"}),
        Mcp("", "backlog_take", {"task": task, "handoff": "mine"}),
        Mcp("", "backlog_move", {"task": task, "state": "merged", "handoff": ""}),
        Mcp("", "backlog_list", {}),
    ]

    result = run_client(name, repo, script)

    tasks = repo.run("backlog", "list", "--json").json
    found = [(task["title"], task["state"]) for task in tasks]
    assert found == [("New $(task)", "ingested"), ("Old task", "implementing")]
    assert "cannot go from implementing to merged" in result.output(script[2])
    assert "New $(task)" in result.output(script[3])
