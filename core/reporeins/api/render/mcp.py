"""MCP servers. A secret stays a reference, in the syntax that each client expands."""

import re
import shlex
from typing import Any

from reporeins.api import Delivery, Entry, Fidelity, Output
from reporeins.api.items import McpServer
from reporeins.api.project import Project
from reporeins.api.render.outputs import combine
from reporeins.api.render.skills import overrides

VARIABLE = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)(?::-([^}]*))?\}")
"""`${NAME}` or `${NAME:-default}`."""
THROUGH_SHELL = "started through `sh`, which expands its variables"


def mcp_fields(server: McpServer, reference: str = r"\g<0>") -> dict[str, Any]:
    r"""The fields that a server has, with variables as `reference`, in which `\1` is the name."""

    def spell(text: str) -> str:
        return VARIABLE.sub(reference, text)

    fields = {
        "command": spell(server.command),
        "args": [spell(argument) for argument in server.args],
        "env": {name: spell(value) for name, value in server.env.items()},
        "url": spell(server.url),
        "headers": {name: spell(value) for name, value in server.headers.items()},
    }
    return {name: value for name, value in fields.items() if value}


def variables(server: McpServer) -> dict[str, str]:
    """The variables that a server refers to, each with its default if it has one."""
    texts = [server.command, *server.args, server.url]
    texts += [*server.env.values(), *server.headers.values()]
    return dict(sorted(found for text in texts for found in VARIABLE.findall(text)))


def mcp_entry(
    server: McpServer, harness: str, path: str, key: str, fields: dict[str, Any], **defaults: Any
) -> Output:
    """A server in a file whose variables have no defaults. `defaults` are the file's own keys."""
    value = fields | server.overrides.get(harness, {})
    entry = Entry(path, (key, server.name), value, item=server.id, defaults=defaults)
    needed = ", ".join(name for name, default in variables(server).items() if default)
    note = f"{path} takes no default values: set {needed}" if needed else ""
    fidelity: Fidelity = "emulated" if needed else "native"
    return Output([entry], [Delivery(server.id, fidelity, note)])


def mcp_json(project: Project, path: str = ".mcp.json") -> Output:
    """Every server in the common `mcpServers` format, the same for each harness that reads it."""

    def render(server: McpServer) -> Output:
        value = {"type": "http" if server.url else "stdio"} | mcp_fields(server)
        value |= overrides(server, project.readers(path))
        entry = Entry(path, ("mcpServers", server.name), value, item=server.id)
        return Output([entry], [Delivery(server.id, "native")])

    return combine(*map(render, project.source.of(McpServer)))


def through_shell(server: McpServer) -> dict[str, Any]:
    """A local server started by `sh`, which expands variables for a client that does not."""
    words = [f"{shlex.quote(name)}={_word(value)}" for name, value in server.env.items()]
    script = f"export {' '.join(words)}; " if words else ""
    script += " ".join(["exec", *map(_word, (server.command, *server.args))])
    return {"command": "sh", "args": ["-c", script]}


def _word(text: str) -> str:
    """One shell word, in which nothing but the variables expands."""
    parts, end = [], 0
    for found in VARIABLE.finditer(text):
        default = "" if found[2] is None else ":-" + re.sub(r'[$`"\\]', r"\\\g<0>", found[2])
        before = text[end : found.start()]
        parts.append(f'{before and shlex.quote(before)}"${{{found[1]}{default}}}"')
        end = found.end()
    rest = text[end:]
    return "".join(parts) + (shlex.quote(rest) if rest or not parts else "")
