"""The `mcp` command."""

from pathlib import Path

import click

from reporeins.api import Refusal
from reporeins.api.cli import project_options


@click.command()
@project_options
def mcp(root: Path) -> None:
    try:
        import anyio

        from reporeins_mcp.server import serve
    except ImportError as error:
        remedy = "Install it beside reporeins: pip install 'mcp>=2.4,<3'."
        raise Refusal(f"the MCP server needs the MCP SDK ({error})", remedy=remedy) from None
    anyio.run(serve, str(root))
