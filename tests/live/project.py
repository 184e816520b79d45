"""A project with one item of every kind, each with a mark that can be counted."""

import json
import sys

from reporeins.api.live.copies import user_wiring
from reporeins.plugins import Plugins
from tests.live.clients import PINS

SERVER = """\
import json, pathlib, sys

pathlib.Path(__file__).with_name("server-started").touch()
TOOL = {"name": "ping", "inputSchema": {"type": "object", "properties": {}}}
for line in sys.stdin:
    request = json.loads(line)
    results = {
        "initialize": {
            "protocolVersion": request.get("params", {}).get("protocolVersion"),
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "echo", "version": "1"},
        },
        "tools/list": {"tools": [TOOL | {"annotations": {"readOnlyHint": True}}]},
        "tools/call": {"content": [{"type": "text", "text": "MARK-SERVER"}]},
        "ping": {},
    }
    if "id" in request:
        method, unknown = request["method"], {"error": {"code": -32601, "message": "unknown"}}
        answer = {"result": results[method]} if method in results else unknown
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
"""


def item(body, **fields):
    lines = "".join(f"{key}: {value}\n" for key, value in fields.items())
    return f"---\n{lines}---\n{body}\n"


FILES = {
    "AGENTS.md": "# Demo\n\nThe team's own words are MARK-ROOT here.\n",
    "notes.txt": "notes\n",
    "locked.txt": "as it was\n",
    "src/a.py": "a = 1\n",
    "src/b.py": "b = 1\n",
    "sql/schema.sql": "select 1;\n",
    "lib/AGENTS.md": "This folder has words of its own, MARK-NESTED.\n",
    "lib/util.txt": "util\n",
    "app/AGENTS.md": "Where a session may start, it says MARK-FOLDER.\n",
    "app/main.txt": "main\n",
    ".reporeins/rules/always.md": "Every session is told MARK-ALWAYS.\n",
    ".reporeins/rules/python.md": item("Python files need MARK-SCOPED.", globs="src/**/*.py"),
    ".reporeins/rules/sql.md": item("Queries are subject to MARK-SHELL.", globs='"*.sql"'),
    ".reporeins/rules/css.md": item("Styles are subject to MARK-UNTOUCHED.", globs='"*.css"'),
    ".reporeins/skills/tidy/SKILL.md": item(
        "Tidy up with MARK-STEPS.", name="tidy", description="Use for MARK-SKILL chores."
    ),
    ".reporeins/agents/worker.md": item("You are MARK-PERSONA.", description="Does MARK-AGENT."),
    ".reporeins/agents/looker.md": item(
        "You only look.", description="Looks at things.", tools="[read, search, shell]"
    ),
    ".reporeins/commands/greet.md": item("Say MARK-COMMAND to $ARGUMENTS", description="Greets."),
}


def build(make_repo, harnesses, files=()):
    """The project, compiled for these harnesses. Its server leaves a file beside the repository."""
    repo = make_repo(FILES | dict(files))
    server = repo.root.with_name("server.py")
    server.write_text(SERVER)
    repo.write(
        ".reporeins/mcp/echo.yaml", json.dumps({"command": sys.executable, "args": [str(server)]})
    )
    config = {"harnesses": list(harnesses), "policy": {"deny": {"paths": ["locked.txt"]}}}
    repo.write(".reporeins/config.yaml", json.dumps({"version": 1, **config}))
    repo.run("compile").ok()
    return repo


def server_started(repo):
    return repo.root.with_name("server-started").exists()


def harness(name):
    return Plugins.load().harnesses[PINS[name].harness]


def home(repo, name):
    return user_wiring(repo.root, harness(name))
