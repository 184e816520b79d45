"""The proof behind `doctor --live`: it passes a sound project, and sees each kind of damage."""

import json

import pytest

from reporeins.api import cli
from reporeins.api.live.proof import prove, rows
from reporeins.plugins import Plugins
from tests.live import project
from tests.live.clients import every_client

OURS = ("AGENTS.md", "lib/AGENTS.md", "rules/always", "skills/tidy")
AWKWARD = {
    ".gitignore": "/.*\n",
    "AGENTS.md": '\ufeff# Café\r\n<!-- a comment -->\r\nSay <b> & "so" in C:\\new.\r\n',
    ".reporeins/rules/twin.md": "Every session is told MARK-ALWAYS.\nAnd this one says more.\n",
    ".reporeins/rules/short.md": "Be brief.\n",
    ".reporeins/skills/odd/SKILL.md": project.item(
        "Body.", description='Don\'t use <T> & "it" früh'
    ),
}


@pytest.fixture
def proof_of(find_client):
    return lambda name, repo: prove(cli.load(repo.root), project.harness(name), find_client(name))


def codes(proof):
    return [finding.code for finding in proof.findings]


@every_client
def test_a_sound_project_passes_untouched_and_starts_no_server(name, make_repo, proof_of):
    repo = project.build(make_repo, Plugins.load().harnesses, AWKWARD)
    repo.run("compile", "--user").ok()
    before = repo.snapshot()

    proof = proof_of(name, repo)

    assert (proof.status, proof.findings, proof.canary) == ("passed", [], "stopped")
    due = OURS if name == "hermes" else (*OURS, "rules/python", "rules/sql", "agents/worker")
    assert {item: proof.items.get(item) for item in due} == dict.fromkeys(due, 1)
    assert {proof.items[item] for item in ("rules/twin", "rules/short", "skills/odd")} == {1}
    assert "rules/css" not in proof.items
    assert proof.tokens > len(repo.read("AGENTS.md")) // 5
    assert proof.version in project.harness(name).verified
    assert not project.server_started(repo)
    assert repo.snapshot() == before


def test_damage_shows_in_the_findings_and_the_table(make_repo, proof_of):
    repo = project.build(make_repo, ["claude"])
    repo.write("CLAUDE.md", project.FILES[".reporeins/rules/always.md"])
    repo.write(".claude/rules/python.md", "<!-- note -->\n" + repo.read(".claude/rules/python.md"))
    repo.write(".claude/settings.local.json", json.dumps({"disableAllHooks": True}))
    (repo.root / ".claude/skills/tidy/SKILL.md").unlink()

    proof = proof_of("claude", repo)

    assert codes(proof) == ["live.canary", "live.missing", "live.repeated", "live.early"]
    table = dict(rows([proof]))
    shown = ("AGENTS.md", "rules/always", "rules/python", "skills/tidy", "canary", "result")
    cells = ["once", "2 times", "once, early", "missing", "ran", "failed"]
    assert [table[row] for row in shown] == cells


def test_a_text_too_long_for_a_hook_is_named_and_no_failure(make_repo, proof_of):
    long = "".join(f"This is line {number} of a long file.\n" for number in range(400))

    proof = proof_of("claude", project.build(make_repo, ["claude"], {"lib/AGENTS.md": long}))

    assert (proof.status, codes(proof)) == ("passed", ["live.named"])
    assert dict(rows([proof]))["lib/AGENTS.md"] == "named only"


def test_hooks_that_the_user_has_not_wired_fail_with_the_step_to_take(make_repo, proof_of):
    proof = proof_of("hermes", project.build(make_repo, ["hermes"]))

    assert (proof.status, proof.canary) == ("failed", "ran")
    assert {finding.remedy for finding in proof.findings} == {"Run `reporeins compile --user`."}


def test_a_file_that_stops_the_client_is_a_failure_with_its_message(make_repo, proof_of):
    repo = project.build(make_repo, ["codex"])
    repo.write(".codex/config.toml", "model = 3\n" + repo.read(".codex/config.toml"))

    proof = proof_of("codex", repo)

    assert (proof.status, codes(proof)) == ("failed", ["live.failed"])
    assert "expected a string" in proof.reason


def test_linked_files_are_followed_and_stay_as_they_are(make_repo, proof_of):
    servers = {"mcpServers": {}}
    repo = make_repo({"team/servers.json": json.dumps(servers), "team/skills/.keep": ""})
    (repo.root / ".claude").mkdir()
    (repo.root / ".claude/skills").symlink_to(repo.root / "team/skills")
    (repo.root / ".mcp.json").symlink_to(repo.root / "team/servers.json")
    project.build(lambda files: make_repo(files, repo.root.name), ["claude"])
    before = repo.snapshot()

    assert proof_of("claude", repo).findings == []
    assert not project.server_started(repo)
    assert repo.snapshot() == before


def test_a_missing_client_is_not_checked(make_repo, monkeypatch, tmp_path):
    compilation = cli.load(project.build(make_repo, ["claude"]).root)
    monkeypatch.setenv("PATH", str(tmp_path))

    proof = prove(compilation, project.harness("claude"))

    assert (proof.status, proof.reason) == ("not checked", "`claude` is not on PATH")
    assert rows([proof])[-2:] == [["canary", "-"], ["result", "not checked"]]
