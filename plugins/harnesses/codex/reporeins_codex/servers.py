"""MCP servers for Codex, which expands no variables but can pass some on by name."""

from typing import Any

from reporeins.api import Delivery, Entry, Output, render
from reporeins.api.items import McpServer

CONFIG = ".codex/config.toml"
UNSPELLED = "Codex takes a variable only as a whole header or a bearer token"


def server_entry(server: McpServer) -> Output:
    fields = _remote(server) if server.url else _local(server)
    if fields is None:
        return Output(deliveries=[Delivery(server.id, "lost", UNSPELLED)])
    value = {name: part for name, part in fields.items() if part}
    entry = Entry(CONFIG, ("mcp_servers", server.name), value | server.overrides.get("codex", {}))
    delivery = Delivery(server.id, "native")
    if not server.url and fields["args"] != list(server.args):
        delivery = Delivery(server.id, "emulated", render.THROUGH_SHELL)
    return Output([entry._replace(item=server.id)], [delivery])


def _local(server: McpServer) -> dict[str, Any]:
    env = {name: value for name, value in server.env.items() if value != f"${{{name}}}"}
    fields = {"command": server.command, "args": list(server.args), "env": env}
    if any(map(render.VARIABLE.search, (server.command, *server.args, *env.values()))):
        fields = render.through_shell(server)
    return fields | {"env_vars": list(render.variables(server))}


def _remote(server: McpServer) -> dict[str, Any] | None:
    fields: dict[str, Any] = {"url": server.url, "http_headers": {}, "env_http_headers": {}}
    for name, value in server.headers.items():
        found = render.VARIABLE.search(value)
        if found is None:
            fields["http_headers"][name] = value
        elif value == f"${{{found[1]}}}":
            fields["env_http_headers"][name] = found[1]
        elif name.lower() == "authorization" and value == f"Bearer ${{{found[1]}}}":
            fields["bearer_token_env_var"] = found[1]
        else:
            return None
    return None if render.VARIABLE.search(server.url) else fields
