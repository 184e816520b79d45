"""An MCP server for the operations that other plugins offer as tools."""
