"""Entries of JSON and TOML files, and MCP servers in the format that most clients share."""

import json
import re
import shlex
from collections.abc import Callable
from typing import Any

from attrs import evolve

from reporeins import editors
from reporeins.api import Refusal
from reporeins.api.items import McpServer
from reporeins.api.native.found import Found, Reading, left
from reporeins.api.render.mcp import through_shell, variables
from reporeins.api.tree import Tree

EDITOR_VARIABLE = re.compile(r"\$\{(workspaceFolder|userHome|input:[^}]+)\}")
UNPORTABLE = re.compile(r"\$\{(workspace\w+|pathSeparator|/|cwd|(?:config|command):[^}]*)\}")


def entries(tree: Tree, path: str, key: str, convert: Callable[[Found], Found | None]) -> Reading:
    """The members of the table at a top-level key, each with its value in `native`."""
    try:
        content = tree.load(path)
        table = content and editors.open_document(path, content.data, {}).get((key,))
    except Refusal as error:
        yield left(path, error.cause, error.line, error.remedy)
        return
    for name, value in table.items() if isinstance(table, dict) else ():
        try:
            if not isinstance(value, dict):
                raise Refusal("is not a table of settings")
            native = json.loads(json.dumps(value, default=str))
            if found := convert(Found(path=path, key=(key, name), name=name, native=native)):
                yield found
        except Refusal as error:
            yield left(path, f"{key}.{name} {error.cause}", error.line, error.remedy)


def servers(tree: Tree, path: str) -> Reading:
    return entries(tree, path, "mcpServers", server)


def server(found: Found, variable: str = "") -> Found:
    """A server. `variable` is a regex for the client's references, with the name as its group."""
    if found.is_on("disabled") or found.get("enabled") is False:
        raise Refusal("is switched off, and importing it would start it in other clients")
    found = found.implied(type="http" if found.get("url") else "stdio", enabled=True)
    found = found.taking("command", "args", "env", "url", "headers")
    fields = {name: value for name, value in found.fields.items() if value != []}
    if variable:
        fields = respelt(fields, lambda text: re.sub(variable, r"${\1}", text))
    return evolve(found, kind="mcp", fields=fields)


def editor_server(found: Found) -> Found:
    """A server of an editor that has variables of its own, which the other clients get plainly."""

    def portable(variable: re.Match[str]) -> str:
        name = re.sub(r"\W", "_", variable[1].removeprefix("input:")).upper()
        return {"workspaceFolder": ".", "userHome": "${HOME}"}.get(variable[1], f"${{{name}}}")

    found = evolve(server(found, r"\$\{env:(\w+)\}"), reference="${env:%s}")
    fields = respelt(found.fields, lambda text: EDITOR_VARIABLE.sub(portable, text))
    if odd := UNPORTABLE.search(json.dumps(fields)):
        raise Refusal(f"uses {odd[0]}, which only the editor expands")
    if own := EDITOR_VARIABLE.search(json.dumps([found.fields, found.native])):
        return evolve(found, fields=fields, native={}, stays=f"only the editor expands {own[0]}")
    return found


def respelt(value: Any, spell: Callable[[str], str]) -> Any:
    """Plain data with each of its texts changed."""
    if isinstance(value, dict):
        return {key: respelt(inner, spell) for key, inner in value.items()}
    if isinstance(value, list):
        return [respelt(inner, spell) for inner in value]
    return spell(value) if isinstance(value, str) else value


def outside_shell(found: Found) -> Found:
    """The server that `render.through_shell` started through `sh`; any other as it is."""
    match found.get("command"), found.get("args"):
        case "sh", ["-c", str(script)] if script.startswith(("export ", "exec ")):
            try:
                lexer = shlex.shlex(script, posix=True, punctuation_chars=";")
                lexer.whitespace_split, lexer.commenters = True, ""
                words = list(lexer)
                start = words.index("exec")
                env = dict(word.split("=", 1) for word in words[1 : max(start - 1, 1)])
                program, *args = words[start + 1 :]
            except ValueError:
                return found
            inner = McpServer(command=program, args=tuple(args), env=env)
            if through_shell(inner)["args"] == ["-c", script]:
                return found.keeping(command=program, args=args, env=_merged(found, inner))
    return found


def _merged(found: Found, inner: McpServer) -> dict[str, Any]:
    """Its environment, less the variables that were passed on only for the shell to expand."""
    passed = {name: f"${{{name}}}" for name in variables(inner)}
    outer = env if isinstance(env := found.get("env"), dict) else {}
    return {name: value for name, value in outer.items() if passed.get(name) != value} | inner.env
