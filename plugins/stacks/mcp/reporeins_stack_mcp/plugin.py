"""What shows Model Context Protocol servers and clients in a repository."""

from reporeins.api.stacks import Stack

stack = Stack(
    "mcp",
    __file__,
    clues=(
        "npm+dev:@modelcontextprotocol/sdk",
        "npm+dev:@modelcontextprotocol/server",
        "npm+dev:@modelcontextprotocol/client",
        "npm+dev:fastmcp",
        "pypi+dev:mcp",
        "pypi+dev:fastmcp",
        "golang:github.com/modelcontextprotocol/go-sdk",
        "golang:github.com/mark3labs/mcp-go",
        "cargo:rmcp",
        "nuget:modelcontextprotocol*",
        "maven:io.modelcontextprotocol*",
    ),
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
