"""Registers the MCP server."""

from reporeins.api import Command, hookimpl


@hookimpl
def reporeins_commands() -> list[Command]:
    summary = "Serve the backlog to an MCP client, over stdio."
    return [Command("mcp", summary, "reporeins_mcp.command:mcp")]
