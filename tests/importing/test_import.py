import json
import os

import pytest

from reporeins.api import cli
from reporeins.writer.transaction import Transaction

SKILL = "---\nname: ship\ndescription: Ships it\n---\nRun the script.\n"
TOKEN = "ghp_" + "Zk3Vq8Lw1Xn5Tb7Yc2Rd9Hs4Jm6Pf0GaUeIo"


@pytest.fixture
def imported(make_repo):
    def run(files, harness, *flags, links=None):
        repo = make_repo(files)
        for path, target in (links or {}).items():
            (repo.root / path).parent.mkdir(parents=True, exist_ok=True)
            os.symlink(target, repo.root / path)
        repo.init(harness=harness)
        out = repo.run("import", "--yes", *flags).ok().out
        repo.run("check", "--full").ok()
        return repo, out

    return run


def servers(**entries):
    return json.dumps({"mcpServers": entries}, indent=2)


def test_fields_that_one_harness_knows_reach_it_alone(imported):
    agent = "---\nname: Code Auditor\n# keep\ndescription: Use when: auditing\n"
    agent += "tools: Read, Grep, mcp__db__query\ncolor: blue\nmodel: opus\n---\nAudit.\n"
    repo, _ = imported({".claude/agents/audit.md": agent}, "claude,opencode")
    claude, other = (repo.read(f".{h}/agents/code-auditor.md") for h in ("claude", "opencode"))
    for part in ("name: Code Auditor", "Read, Grep, mcp__db__query", "color: blue", "model: opus"):
        assert part in claude
        assert part not in other
    assert "edit: deny" in other
    assert "Audit." in other
    assert "# keep" in repo.read(".reporeins/agents/code-auditor.md")
    assert not repo.exists(".claude/agents/audit.md")


def test_an_agent_that_only_denies_tools_gets_no_list_of_allowed_ones(imported):
    agent = "---\nname: a\ndescription: A\ndisallowedTools: Write, Edit\n---\nLook.\n"
    repo, _ = imported({".claude/agents/a.md": agent}, "claude,cursor")
    assert "\ntools:" not in repo.read(".claude/agents/a.md")
    assert "readonly: true" in repo.read(".cursor/agents/a.md")


def test_copies_merge_and_differing_ones_are_all_kept(imported):
    files = {
        ".claude/rules/ts.md": "---\npaths: ['**/*.ts']\n---\nBe strict.\n",
        ".cursor/rules/typescript.mdc": "\ufeff---\r\nglobs: *.ts\r\n---\r\nBe strict.\r\n",
        ".claude/skills/ship/SKILL.md": SKILL,
        ".cursor/skills/ship/skill.md": SKILL.replace("Run", "Never run"),
    }
    repo, out = imported(files, "claude,cursor")
    assert os.listdir(repo.root / ".reporeins/rules") == ["ts.md"]
    assert "differs from skills/ship" in out
    assert "Run the script." in repo.read(".agents/skills/ship/SKILL.md")
    assert "Never run the script." in repo.read(".claude/skills/ship-cursor/SKILL.md")


def test_each_type_of_cursor_rule_keeps_its_moment(imported):
    files = {
        ".cursor/rules/invariants.mdc": "---\nglobs: *.py\nalwaysApply: true\n---\nAlways.\n",
        ".cursor/rules/picked.mdc": "---\ndescription: For SQL\nglobs:\n---\nPicked.\n",
        ".cursor/rules/manual.mdc": "---\nalwaysApply: false\n---\nManual.\n",
        ".cursorrules": "Legacy text.\n",
    }
    repo, _ = imported(files, "cursor")
    root = repo.read("AGENTS.md")
    assert [root.count(t) for t in ("Always.", "Legacy text.", "Picked", "Manual")] == [1, 1, 0, 0]
    assert "Never make a check pass" in root
    assert repo.exists(".reporeins/skills/picked/SKILL.md")
    assert repo.exists(".reporeins/commands/manual.md")
    assert not repo.exists(".cursorrules")
    assert not repo.exists(".cursor/rules")


@pytest.mark.parametrize(
    ("harness", "path", "content", "item"),
    [
        ("copilot", ".github/prompts/a.prompt.md", "Marker.", "commands/a.md"),
        ("copilot", ".github/chatmodes/a.chatmode.md", "Marker.", "agents/a.md"),
        ("opencode", ".opencode/command/a.md", "Marker.", "commands/a.md"),
        ("opencode", "opencode.jsonc", '{"agent": {"a": {"prompt": "Marker."},}}', "agents/a.md"),
        ("codex", ".codex/prompts/a.md", "Marker.", "commands/a.md"),
        ("junie", ".junie/guidelines/a.md", "Marker.", "rules/a.md"),
        ("junie", ".junie/guidelines.md", "Marker.", "../AGENTS.md"),
        ("hermes", "HERMES.md", "Marker.", "../AGENTS.md"),
    ],
)
def test_older_forms_move(imported, harness, path, content, item):
    repo, _ = imported({path: content}, harness)
    assert "Marker." in repo.read(f".reporeins/{item}")
    assert not repo.exists(path)


def test_only_new_text_moves_to_agents_md_and_managed_blocks_stay(imported):
    managed = "<!-- nx start -->\nNx text.\n<!-- nx end -->\n"
    files = {
        "AGENTS.md": "# Shop\r\n\r\n## Style\r\n\r\nAlways:\r\n- use tabs\r\n- mock time\r\n",
        "CLAUDE.md": "# Shop\n\n## Style\n\nAlways:\n- use tabs\n- sort\n\nNever:\n- mock time\n\n"
        + managed,
        ".github/copilot-instructions.md": "See [the guide](../docs/guide.md).\n",
        "docs/guide.md": "Guide.\n",
        ".claude/settings.json": '{"hooks": {"Stop": [{"hooks": [{"command": "mine"}]}]}}',
    }
    repo, out = imported(files, "claude,copilot")
    root = repo.read("AGENTS.md")
    assert root.startswith(files["AGENTS.md"])
    assert root.count("\n") == root.count("\r\n")
    assert root.count("use tabs") == 1
    assert "Always:\r\n- sort\r\n\r\nNever:\r\n- mock time" in root
    assert "(docs/guide.md)" in root
    assert "+- sort" in out
    assert repo.read("CLAUDE.md") == managed
    assert "@../AGENTS.md" in repo.read(".claude/CLAUDE.md")
    assert '"mine"' in repo.read(".claude/settings.json")


@pytest.mark.parametrize(
    "files",
    [
        {"CLAUDE.md": "@docs/ai.md\n", "docs/ai.md": "Marker.\n"},
        {"CLAUDE.md": "@a.md\n", "a.md": "@CLAUDE.md\n@b.md\n@a.md\n", "b.md": "Marker.\n"},
        {"CLAUDE.md": "Marker.\n", "AGENTS.md": "@CLAUDE.md\n"},
        {"CLAUDE.md": "@AGENTS.md\n\nMarker.\n", "AGENTS.md": "Other.\n"},
        {"CLAUDE.md": "Marker.\n", "AGENTS.md": "Marker.\n"},
    ],
)
def test_pointers_are_followed(imported, files):
    repo, _ = imported(files, "claude")
    root = repo.read("AGENTS.md")
    assert root.count("Marker.") == 1
    assert "@" not in root
    assert not repo.exists("CLAUDE.md")


def test_instructions_can_be_kept(imported):
    repo, out = imported({"CLAUDE.md": "Marker.\n"}, "claude", "--keep-instructions")
    assert repo.read("CLAUDE.md") == "Marker.\n"
    assert "Nothing to import" in out


LINKED = {"docs/style.md": "---\npaths: a/*\n---\nStyle.\n", "shared/ship/SKILL.md": SKILL}
LINKS = {
    ".claude/rules/style.md": "../../docs/style.md",
    ".claude/skills/ship": "../../shared/ship",
    ".claude/commands/gone.md": "nowhere.md",
}


def test_a_link_gives_way_and_what_it_led_to_stays(imported):
    repo, out = imported(LINKED, "claude", links=LINKS)
    assert {path: repo.read(path) for path in LINKED} == LINKED
    assert [(repo.root / path).is_symlink() for path in LINKS] == [False, False, True]
    assert "Run the script." in repo.read(".claude/skills/ship/SKILL.md")
    assert "gone.md: is a link that leads nowhere" in out
    repo.run("check").ok()


def test_a_link_between_skill_folders_keeps_working(imported):
    files = {".agents/skills/ship/SKILL.md": SKILL.replace("---\nRun", "model: opus\n---\nRun")}
    repo, out = imported(files, "claude,codex", links={".claude/skills": "../.agents/skills"})
    assert "Imported 1 item" in out
    assert "model: opus" in repo.read(".claude/skills/ship/SKILL.md")
    assert (repo.root / ".claude/skills").is_symlink()


def test_an_imported_namesake_is_no_override_of_the_catalogs_item(imported):
    repo, out = imported({".claude/agents/reviewer.md": "Mine.\n"}, "claude")
    assert "replaces the catalog's item" in out
    assert not repo.exists(".reporeins/bases")


def test_a_dry_run_and_a_failed_write_change_nothing(imported, monkeypatch):
    repo, out = imported(LINKED | {"CLAUDE.md": "Text.\n"}, "claude", "--dry-run", links=LINKS)
    assert "+++ b/.reporeins/rules/style.md" in out
    assert not repo.exists(".reporeins/rules")
    move = Transaction._move

    def failing(self, draft, path):
        if path == ".reporeins/lock.json":
            raise OSError(28, "No space left on device")
        move(self, draft, path)

    before = repo.snapshot()
    assert "Pass --yes" in repo.run("import").err
    monkeypatch.setattr(Transaction, "_move", failing)
    assert "Nothing was changed" in repo.run("import", "--yes").err
    assert {p: v for p, v in repo.snapshot().items() if "local/backups" not in p} == before


def test_secrets_become_references_and_are_never_printed(make_repo):
    plain = ["hunter2-plain", "opensesame", "wibblewobble", "correcthorse", "letmeinnow"]
    local = {
        "command": "db",
        "args": ["--api-key", plain[1], f"postgres://me:{plain[2]}@db/x", "--port", "5432"],
        "env": {"GITHUB_TOKEN": TOKEN, "DB_PASSWORD": plain[0], "MODE": "fast"},
    }
    remote = {"url": f"https://a.example/?key={plain[3]}"}
    remote["headers"] = {"Authorization": f"Bearer {plain[4]}"}
    plain.append("offandunread")
    off = {"disabled": True, "command": "x", "args": ["--token", plain[5]]}
    files = {
        ".mcp.json": servers(db=local, wiki=remote, off=off).replace("\n", ""),
        "CLAUDE.md": f"Log in with {TOKEN}.\n",
    }
    repo = make_repo(files)
    repo.init(harness="claude,opencode")
    said = repo.run("import", "--dry-run").ok().out + repo.run("import", "--yes").ok().out
    written = {p: v for p, v in repo.snapshot().items() if "local/backups" not in p}
    for secret in (TOKEN, *plain):
        assert secret not in said
        assert (secret in str(written)) == (secret == plain[5])
    db = json.loads(repo.read(".mcp.json"))["mcpServers"]["db"]
    assert db["env"] == {
        "GITHUB_TOKEN": "${GITHUB_TOKEN}",
        "DB_PASSWORD": "${DB_PASSWORD}",
        "MODE": "fast",
    }
    assert db["args"] == [
        "--api-key",
        "${DB_API_KEY}",
        "postgres://me:${DB_TOKEN}@db/x",
        "--port",
        "5432",
    ]
    assert "DB_PASSWORD, WIKI_TOKEN" in said
    (backup,) = (repo.root / ".reporeins/local/backups").glob("*/.mcp.json")
    assert backup.read_text() == files[".mcp.json"]


@pytest.mark.parametrize(
    ("harness", "files", "why"),
    [
        ("claude", {".claude/rules/a.md": "---\npaths: ['!x']\n---\nA.\n"}, "excludes files"),
        ("claude", {".claude/commands/a.md": b"caf\xe9\n"}, "a.md:1: is not UTF-8"),
        ("claude", {".claude/commands/a.md": "<<<<<<< a\n=======\n>>>>>>> b\n"}, "merge conflict"),
        ("claude", {".claude/agents/a.md": "---\nname: a\n---\n"}, "has no text"),
        ("claude", {".claude/commands/a.md": "A.", ".gitignore": "a.md"}, "ignored by git"),
        ("claude", {".claude/skills/a/SKILL.md": "A.", ".claude/skills/a/x": TOKEN}, "x:1: holds"),
        ("claude", {".mcp.json": servers(a={"command": "a", "disabled": True})}, "switched off"),
        ("claude", {".mcp.json": servers(a_b={"command": "a"}), "x": "mcp__a_b__c"}, "its tools"),
        ("cursor", {".cursor/mcp.json": "{oops"}, ".cursor/mcp.json:1"),
        ("cursor", {".cursor/commands/build.md": "Build."}, "would no longer reach cursor"),
    ],
)
def test_what_cannot_be_carried_over_stays_and_is_reported(imported, harness, files, why):
    repo, out = imported(files, harness)
    assert why in out
    assert "Nothing to import" in out
    assert TOKEN not in out
    for path, content in files.items():
        assert (repo.root / path).read_bytes() in (content, str(content).encode())


def test_an_original_that_compiling_would_not_replace_is_copied(imported):
    editor = {"servers": {"a": {"command": "a", "env": {"K": "${input:api-key}"}}}}
    files = {".vscode/mcp.json": json.dumps(editor), ".opencode/commands/c.md": "Command.\n"}
    repo, out = imported(files, "claude,copilot")
    assert {path: repo.read(path) for path in files} == files
    assert "${API_KEY}" in repo.read(".mcp.json")
    assert repo.exists(".claude/commands/c.md")
    assert "opencode is not among the harnesses" in out
    assert "Nothing to import" in repo.run("import", "--yes").ok().out


def test_a_script_that_is_named_by_its_path_stays_reachable(imported):
    skill = SKILL.replace("the script", ".github/skills/ship/go.sh")
    files = {".github/skills/ship/SKILL.md": skill, ".github/skills/ship/go.sh": "true\n"}
    repo, out = imported(files, "copilot")
    assert os.listdir(repo.root / ".github/skills/ship") == ["go.sh"]
    assert ".reporeins/skills/ship/SKILL.md names .github/skills/ship" in out


def test_from_takes_one_origin_and_the_copies_of_its_items(imported):
    files = {f".{h}/commands/{n}.md": f"{n}." for h in ("claude", "cursor") for n in (h, "both")}
    repo, _ = imported(files, "claude,cursor", "--from", "claude")
    assert sorted(os.listdir(repo.root / ".reporeins/commands")) == ["both.md", "claude.md"]
    assert os.listdir(repo.root / ".cursor/commands") == ["cursor.md"]
    assert repo.run("import", "--from", "clod").code == 2


def test_a_rulesync_project_and_its_generated_files_give_each_item_once(imported):
    index = "Please also reference the following documents as needed:\n\n"
    index += '@.claude/memories/ts.md description: "TS" globs: "*.ts"\n'
    files = {
        ".rulesync/rules/overview.md": "---\nroot: true\nglobs: [src/**]\n---\nRoot text.\n",
        ".rulesync/rules/ts.md": "---\ntargets: ['*']\nglobs: ['*.ts']\n---\nTyped.\n",
        ".rulesync/subagents/p.md": "---\nclaudecode:\n  model: opus\n  tools: Read\n---\nPlan.\n",
        ".rulesync/mcp.json": servers(a={"command": "a"}),
        ".cursor/rules/overview.mdc": "---\ndescription: Overview\n---\nRoot text.\n",
        "CLAUDE.md": index + "Root text.\n",
    }
    repo, _ = imported(files, "claude,cursor")
    assert repo.read("AGENTS.md").count("Root text.") == 1
    assert "memories" not in repo.read("AGENTS.md")
    assert not repo.exists(".reporeins/skills")
    assert "model: opus" in repo.read(".claude/agents/p.md")
    assert "readonly: true" in repo.read(".cursor/agents/p.md")
    assert repo.exists(".cursor/rules/ts.mdc")
    assert repo.exists(".rulesync/rules/ts.md")


def test_a_ruler_project_and_its_generated_files_give_each_item_once(imported):
    generated = "\n\n<!-- Source: .ruler/style.md -->\n\nUse tabs.\n"
    files = {
        ".ruler/style.md": "Use tabs.\n",
        ".ruler/ruler.toml": '[mcp_servers.git]\ncommand = "git-mcp"\n',
        ".ruler/skills/ship/SKILL.md": SKILL,
        ".ruler/agents/a.md": "---\nreadonly: true\nmodel: opus\n---\nLook.\n",
        "AGENTS.md": generated,
        "CLAUDE.md": generated,
    }
    repo, _ = imported(files, "claude")
    root = repo.read("AGENTS.md")
    assert root.startswith("<!-- reporeins:begin")
    assert root.count("Use tabs.") == 1
    assert "git-mcp" in repo.read(".mcp.json")
    assert repo.exists(".claude/skills/ship")
    assert "Write" not in repo.read(".claude/agents/a.md")
    assert not repo.exists("CLAUDE.md")


def test_init_names_the_import_and_makes_it_only_when_told(make_repo, monkeypatch):
    files = {".claude/commands/a.md": "A.\n"}
    repo = make_repo(files)
    assert "`reporeins import`" in repo.init(harness="claude").out
    assert not repo.exists(".reporeins/commands")
    assert "import" not in make_repo().init(harness="claude").out
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda self: True)
    for answers, made in (("y\ny\nn\n", False), ("y\ny\ny\n", True)):
        repo = make_repo(files)
        repo.run("init", "--harness=claude", "--stack=none", "--profile=core", stdin=answers).ok()
        assert repo.exists(".reporeins/commands/a.md") == made


def test_uninstall_in_a_clone_leaves_current_native_files_and_a_return_adds_no_copy(imported):
    files = {
        "CLAUDE.md": "Root text.\n",
        ".claude/rules/always.md": "Always text.\n",
        ".claude/rules/api.md": "---\npaths: api/**\n---\nApi text.\n",
        ".claude/skills/ship/SKILL.md": SKILL,
        ".mcp.json": servers(a={"command": "a"}),
    }
    repo, _ = imported(files, "claude,copilot")
    assert not repo.exists(".claude/rules/api.md")
    rule = ".reporeins/rules/api.md"
    repo.write(rule, repo.read(rule).replace("Api text", "Newer text"))
    repo.commit()
    clone = repo.clone()
    clone.run("uninstall", "--yes").ok()

    left = {p for p, file in clone.snapshot().items() if file is not True and ".reporeins" not in p}
    skills = {f"{home}/skills/ship/SKILL.md" for home in (".claude", ".agents")}
    others = {"AGENTS.md", ".claude/CLAUDE.md", ".claude/rules/api.md", ".vscode/mcp.json"}
    assert left == {".mcp.json", *others, *skills}
    assert clone.read("AGENTS.md") == "Root text.\n\nAlways text.\n"
    assert clone.read(".claude/CLAUDE.md").startswith("@../AGENTS.md\n")
    assert clone.read(".claude/rules/api.md") == '---\npaths:\n  - "api/**"\n---\nNewer text.\n'

    sources = {path for path in clone.snapshot() if path.startswith(".reporeins/skills")}
    clone.init(harness="claude,copilot")
    assert "differs" not in clone.run("import", "--yes").ok().out
    assert clone.read("AGENTS.md").count("Always text.") == 1
    assert {path for path in clone.snapshot() if path.startswith(".reporeins/skills")} == sources


def test_uninstall_refuses_to_drop_imported_items_silently(imported):
    repo, _ = imported({".claude/commands/a.md": "A.\n"}, "claude")
    repo.write(".reporeins/rules/bad.md", "---\nglob: x\n---\nBad.\n")
    assert "bad.md:2" in repo.run("uninstall", "--yes").err
    assert repo.exists(".claude/commands/a.md")
    repo.run("uninstall", "--yes", "--force").ok()


def test_a_description_may_go_on_with_unindented_examples(imported):
    example = '<example>\nContext: a bug\nuser: "Help"\n</example>\n'
    agent = f"---\ndescription: Use it.\n\n{example}\n{example}tools: Read\n---\nLook.\n"
    repo, _ = imported({".claude/agents/a.md": agent}, "claude,cursor")
    assert repo.read(".claude/agents/a.md").count("Context: a bug") == 2
    assert "readonly: true" in repo.read(".cursor/agents/a.md")


def test_an_agent_with_cr_line_ends_keeps_its_limits(make_repo):
    repo = make_repo({".claude/agents/a.md": "---\rtools: Read\r---\rA."})
    repo.init(harness="claude")
    repo.run("import", "--yes").ok()
    agent = next(item for item in cli.load(repo.root).build.source if item.id == "agents/a")
    assert (agent.tools, agent.body) == (("read",), "A.\n")
