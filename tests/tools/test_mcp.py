import sys

import pytest

from tests.workflow.tracked import project, refused  # noqa: F401


def test_the_official_client_drives_the_backlog(project):  # noqa: F811
    mcp, anyio = pytest.importorskip("mcp"), pytest.importorskip("anyio")
    repo = project()
    arguments = ["-m", "reporeins", "mcp", "--dir", str(repo.root)]

    async def session():
        server = mcp.StdioServerParameters(command=sys.executable, args=arguments)
        async with mcp.stdio_client(server) as streams, mcp.ClientSession(*streams) as client:
            await client.initialize()
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert tools["backlog_list"].annotations.read_only_hint
            assert "backlog_approve" not in tools
            added = await client.call_tool("backlog_add", {"title": "Über", "priority": "P1"})
            name = added.structured_content["task"]["id"]
            await client.call_tool("backlog_take", {"task": name})
            for tool, given, cause in (
                ("backlog_move", {"task": name, "state": "merged"}, "cannot go"),
                ("backlog_add", {"title": "x", "state": "merged"}, "not a known field"),
                ("backlog_lst", {}, "backlog_list"),
            ):
                answer = await client.call_tool(tool, given)
                assert answer.is_error
                assert cause in answer.content[0].text

    anyio.run(session)
    assert [(task["title"], task["state"]) for task in repo.tasks()] == [("Über", "implementing")]


def test_without_the_sdk_it_says_what_to_install(make_repo, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    monkeypatch.delitem(sys.modules, "reporeins_mcp.server", raising=False)
    refused(make_repo().run("mcp"), "pip install")
