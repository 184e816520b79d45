import json

import pytest

from tests.tools.export_source import SOURCE

EXPORT = "export", "claude-plugin"


def manifest(repo):
    return json.loads(repo.read("claude-plugin/.claude-plugin/plugin.json"))


def test_an_export_follows_the_source_and_keeps_what_is_the_users(make_repo):
    server = "command: tracker\nenv: {API_TOKEN: '${API_TOKEN}'}\n"
    repo = make_repo(SOURCE | {".reporeins/mcp/tracker.yaml": server})
    (repo.root / ".reporeins/skills/release/tag.sh").chmod(0o755)
    before = repo.snapshot()
    repo.run(*EXPORT, "--dry-run").ok()
    assert repo.snapshot() == before

    assert "lost hooks/stop" in repo.run(*EXPORT, cwd=".reporeins/rules").ok().out
    after = repo.snapshot()
    assert {path: after[path] for path in after if "claude-plugin" not in path} == before
    assert (
        after["claude-plugin/skills/release/tag.sh"] == before[".reporeins/skills/release/tag.sh"]
    )
    assert "${API_TOKEN}" in repo.read("claude-plugin/.mcp.json")
    assert not repo.exists("claude-plugin/agents/reviewer.md")
    first = manifest(repo)
    repo.run(*EXPORT).ok()
    assert repo.snapshot() == after

    (repo.root / ".reporeins/commands/greet.md").unlink()
    repo.write("claude-plugin/README.md", "Mine.\n")
    repo.write("claude-plugin/agents/auditor.md", "Edited.\n")
    assert repo.run(*EXPORT).code == 1
    assert not repo.exists("claude-plugin/commands")
    assert repo.read("claude-plugin/README.md") == "Mine.\n"
    assert repo.read("claude-plugin/agents/auditor.md") == "Edited.\n"
    assert manifest(repo)["version"] != first["version"]


def test_catalog_items_come_on_request_unless_they_need_the_project(make_repo):
    repo = make_repo({".reporeins/config.yaml": "name: shop\n"})
    assert "no items of its own" in repo.run(*EXPORT).err
    assert "only where reporeins is set up" in repo.run(*EXPORT, "--catalogs").ok().out
    packed = {p: file[0] for p, file in repo.snapshot().items() if file is not True}
    assert any(path.startswith("claude-plugin/agents/") for path in packed)
    assert not [path for path, content in packed.items() if b".reporeins/" in content]


def test_a_literal_secret_or_the_projects_own_folder_is_refused(make_repo):
    token = "ghp_" + "u8Jq2LmX0cVb7RtYw4NzKe9HsDa1PfGo5iUx"
    repo = make_repo(SOURCE | {".reporeins/mcp/hub.yaml": f"command: hub\nenv: {{T: {token}}}\n"})
    before = repo.snapshot()
    refusal = repo.run(*EXPORT).err
    assert "a GitHub token" in refusal
    assert token not in refusal
    assert "holds the project" in repo.run(*EXPORT, "--out", ".").err
    assert repo.snapshot() == before


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"mcp/db.yaml": "command: db\nenv: {DB_PASSWORD: plum-tree}\n"}, "${DB_PASSWORD}"),
        ({"skills/s/SKILL.md": "Text.\n", "skills/s/.env": "A=plum-tree\n"}, "is ignored by git"),
    ],
)
def test_a_password_or_an_ignored_file_stops_the_export(make_repo, files, words):
    repo = make_repo({f".reporeins/{path}": text for path, text in files.items()})
    repo.write(".gitignore", ".env\n")
    repo.write(".reporeins/config.yaml", "harnesses: [claude]\n")
    assert words in repo.run("export", "claude-plugin").err
    assert not repo.exists("claude-plugin")
