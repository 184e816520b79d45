"""An exported plugin, installed from its marketplace by real Claude Code."""

import json
import sys

from attrs import evolve

from reporeins.api import live
from tests.live.project import SERVER
from tests.tools.export_source import SOURCE

INSTALL_THEN_RUN = """#!/bin/sh -e
{
"$CLIENT" plugin validate --strict "$PLUGIN"
"$CLIENT" plugin validate --strict "$PLUGIN/.claude-plugin/plugin.json"
"$CLIENT" plugin marketplace add "$PLUGIN"
"$CLIENT" plugin install my-shop@my-shop
} >&2 </dev/null
exec "$CLIENT" "$@"
"""


def test_the_plugin_validates_installs_and_reaches_the_model(make_repo, find_client, tmp_path):
    client, source, elsewhere = find_client("claude"), make_repo(SOURCE), make_repo()
    server, starter = tmp_path / "server.py", tmp_path / "claude"
    server.write_text(SERVER)
    definition = {"command": sys.executable, "args": [str(server)]}
    source.write(".reporeins/mcp/echo.yaml", json.dumps(definition))
    source.run("export", "claude-plugin").ok()
    starter.write_text(INSTALL_THEN_RUN)
    starter.chmod(0o755)
    audit = live.Delegate("my-shop:auditor")
    env = {"CLIENT": client.path, "PLUGIN": str(source.root / "claude-plugin")}
    script = [live.UseSkill("my-shop:rule-tabs"), live.UseSkill("my-shop:doc-prices"), audit]
    job = live.Job(elsewhere.root, "Ada", script, command="my-shop:greet", env=env)

    result = live.run(evolve(client, path=str(starter)), job)

    assert not result.error, result.stderr
    first, *_, last = result.thread()
    once = ("Greet Ada warmly", "haiku. See skill my-shop:doc-prices", "quince", "Cuts a release")
    assert [first.text.count(text) for text in once] == [1, 1, 1, 1]
    assert "before you edit **/*.py: Indentation" in first.text
    assert "Use tabs." not in first.text
    assert [last.text.count(text) for text in ("Use tabs.", "Half to even.")] == [1, 1]
    assert "mcp__plugin_my-shop_echo__" in last.text
    auditor = result.thread(audit)[0]
    assert [auditor.text.count(t) for t in ("Count twice.", "Tag it first.", "haiku. See")] == [
        1,
        1,
        1,
    ]
    assert "Write" not in auditor.tools
