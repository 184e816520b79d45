"""Serves whatever the project's plugins offer under the topic `tools`."""

import json
from typing import Any

from anyio import to_thread
from mcp import stdio_server, types
from mcp.server.lowlevel import Server

from reporeins_runtime.errors import Refusal, did_you_mean
from reporeins_runtime.workspace import Workspace


def offered_tools(root: str) -> dict[str, dict[str, Any]]:
    """Read afresh, so that a compile while the server runs takes effect."""
    workspace = Workspace(root)
    return {tool["name"]: tool for offer in workspace.offered("tools") for tool in offer(workspace)}


def call(root: str, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
    try:
        tools = offered_tools(root)
        if name not in tools:
            raise Refusal(f"there is no tool '{name}'", remedy=did_you_mean(name, list(tools)))
        answer = tools[name]["call"](arguments)
    except Refusal as refusal:
        return types.CallToolResult(content=[types.TextContent(text=str(refusal))], is_error=True)
    text = types.TextContent(text=json.dumps(answer, ensure_ascii=False))
    return types.CallToolResult(content=[text], structured_content=answer)


async def serve(root: str) -> None:
    tools = [
        types.Tool(
            name=name,
            description=tool["description"],
            input_schema=tool["schema"],
            annotations=types.ToolAnnotations(read_only_hint=not tool["writes"]),
        )
        for name, tool in offered_tools(root).items()
    ]

    async def list_tools(context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(
        context: object, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        return await to_thread.run_sync(call, root, params.name, params.arguments or {})

    server = Server("reporeins", on_list_tools=list_tools, on_call_tool=call_tool)
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
