import json

import pytest

from reporeins.api.tree import Tree
from reporeins.seal import is_sealed

SOURCE = {
    "rules/api.md": "---\n# why\npaths: api/**\n---\nFirst.\nSecond.\n",
    "rules/mine.md": "Use tabs.\n",
    "rules/named.md.jinja": "This is {{ project.name }}.\n",
    "agents/tester.md": "---\ndescription: Tests\ntools: read\nnever: [Push.]\n---\nTest it.\n",
    "commands/ship.md": "Ship $ARGUMENTS now.\n",
    "skills/deploy/SKILL.md": "Deploy.\n",
    "skills/deploy/go.sh": "true\n",
    "mcp/db.yaml": "# the database\ncommand: db\nargs: [--safe]\n",
    "docs/guide.md": "Guide.\n",
}


@pytest.fixture
def project(make_repo):
    def make(harness="claude,cursor"):
        repo = make_repo({f".reporeins/{path}": text for path, text in SOURCE.items()})
        repo.init(harness=harness)
        return repo

    return make


def edit(repo, path, old, new):
    assert old in repo.read(path)
    repo.write(path, repo.read(path).replace(old, new, 1))


def adopt(repo, path):
    out = repo.run("adopt", path).ok().out
    assert is_sealed(Tree(repo.root), with_local=True)
    repo.run("check", "--full").ok()
    return out


@pytest.mark.parametrize(
    ("path", "old", "new", "elsewhere"),
    [
        (".cursor/rules/api.mdc", "First.", "Changed.", ".claude/rules/api.md"),
        (".cursor/rules/api.mdc", "api/**", "web/**", ".claude/rules/api.md"),
        (".cursor/agents/tester.md", "Test it.", "Changed.", ".claude/agents/tester.md"),
        (".cursor/agents/tester.md", "- Push.", "- Push.\n- Pull.", ".claude/agents/tester.md"),
        (".codex/agents/tester.toml", "Test it.", "Changed.", ".claude/agents/tester.md"),
        (".claude/agents/reviewer.md", "description: ", "description: Changed ", None),
        (".claude/commands/ship.md", "\nShip", "\nChanged", ".cursor/skills/ship/SKILL.md"),
        (".claude/skills/deploy/go.sh", "true", "false", ".agents/skills/deploy/go.sh"),
        (".cursor/mcp.json", "--safe", "--changed", ".mcp.json"),
        (".reporeins/compiled/docs/guide.md", "Guide.", "Changed.", ".reporeins/docs/guide.md"),
        (".reporeins/compiled/rules/api.md", "First.", "Changed.", ".claude/rules/api.md"),
        ("AGENTS.md", "Use tabs.", "Use spaces.\n\nAlways.", ".reporeins/rules/mine.md"),
        (
            "AGENTS.md",
            "Never make a check",
            "Do not make a check",
            ".reporeins/rules/invariants.md",
        ),
    ],
)
def test_an_edit_reaches_the_source_and_every_harness(project, path, old, new, elsewhere):
    repo = project("claude,codex,cursor")
    edit(repo, path, old, new)
    assert f"reporeins adopt {path}" in repo.run("compile").out
    adopt(repo, path)
    assert new in repo.read(path)
    assert new in repo.read(elsewhere or ".cursor/agents/reviewer.md")
    assert "Write" not in repo.read(".claude/agents/tester.md")
    assert "# why" in repo.read(".reporeins/rules/api.md")
    assert "# the database" in repo.read(".reporeins/mcp/db.yaml")


def test_a_team_rule_in_a_shipped_skill_has_one_place_and_reaches_every_client(project):
    repo = project()
    path = ".claude/skills/self-verify/SKILL.md"
    repo.write(path, repo.read(path) + "\nAlso run the smoke test.\n")
    before = repo.snapshot()
    assert "+extends: self-verify" in repo.run("adopt", path, "--dry-run").ok().out
    assert repo.snapshot() == before
    repo.run("adopt", "SKILL.md", cwd=".claude/skills/self-verify").ok()
    override = "---\nextends: self-verify\n---\nAlso run the smoke test.\n"
    assert repo.read(".reporeins/skills/self-verify/SKILL.md") == override
    repo.commit()
    clone = repo.clone()
    clone.run("init", "--yes", "--harness=claude,codex").ok()
    for home in (".claude", ".agents"):
        assert clone.read(f"{home}/skills/self-verify/SKILL.md").count("smoke test") == 1


def test_tools_become_a_field_and_an_unknown_key_an_override(project):
    repo = project("claude,opencode")
    edit(repo, ".claude/agents/tester.md", "tools: Read,", "color: red\ntools: Read, Bash,")
    adopt(repo, ".claude/agents/tester.md")
    assert "color: red" in repo.read(".claude/agents/tester.md")
    other = repo.read(".opencode/agents/tester.md")
    assert "bash: deny" not in other
    assert "edit: deny" in other
    assert "color" not in other
    edit(repo, ".claude/agents/tester.md", "color: red\n", "")
    adopt(repo, ".claude/agents/tester.md")
    assert "color" not in repo.read(".reporeins/agents/tester.md")


def test_granting_a_tool_does_not_adopt_the_sentence_that_stood_for_its_absence(project):
    repo = project()
    edit(repo, ".claude/agents/reviewer.md", "tools: ", "tools: Edit, Write, NotebookEdit, ")
    adopt(repo, ".claude/agents/reviewer.md")
    assert "readonly" not in repo.read(".cursor/agents/reviewer.md")
    assert "through the shell" not in repo.read(".claude/agents/reviewer.md")


def test_a_new_file_in_a_compiled_skill_joins_it(project):
    repo = project()
    repo.write(".claude/skills/self-verify/notes.txt", "Notes.\n")
    adopt(repo, ".claude/skills/self-verify/notes.txt")
    assert repo.read(".agents/skills/self-verify/notes.txt") == "Notes.\n"


def test_text_added_to_a_template_stays_text(project):
    repo = project()
    edit(repo, "AGENTS.md", "This is repo1.", "This is repo1.\nKeep {{ this }}.")
    adopt(repo, "AGENTS.md")
    assert "This is repo1.\nKeep {{ this }}." in repo.read("AGENTS.md")


def test_a_secret_is_adopted_as_a_reference(project):
    repo = project()
    data = json.loads(repo.read(".mcp.json"))
    data["mcpServers"]["db"]["env"] = {"DB_PASSWORD": "opensesame"}
    repo.write(".mcp.json", json.dumps(data))
    assert "opensesame" not in repo.run("adopt", ".mcp.json", "--dry-run").out + adopt(
        repo, ".mcp.json"
    )
    assert "${env:DB_PASSWORD}" in repo.read(".cursor/mcp.json")


@pytest.mark.parametrize(
    ("path", "old", "new", "why"),
    [
        ("AGENTS.md", "This is", "That is", "is a template"),
        ("AGENTS.md", "Read when needed", "Read", "no rule gives"),
        ("AGENTS.md", "Use", "Use", "has no edit"),
        (".reporeins/run.py", "import", "import ", "does not come from an item"),
        (".cursor/agents/tester.md", "Do not run commands.", "Go on.", "cannot be told"),
        (".claude/rules/api.md", "\n---\n", "\n", "never ends"),
        (".reporeins/rules/api.md", "First", "Third", "not a file that reporeins compiled"),
    ],
)
def test_what_cannot_be_adopted_is_refused_and_kept(project, path, old, new, why):
    repo = project()
    edit(repo, path, old, new)
    before = repo.snapshot()
    outcome = repo.run("adopt", path)
    assert (outcome.code, why in outcome.err) == (1, True), outcome
    assert repo.snapshot() == before


def test_an_edit_does_not_undo_a_change_of_the_source(project):
    repo = project()
    edit(repo, ".claude/rules/api.md", "First.", "Mine.")
    edit(repo, ".reporeins/rules/api.md", "Second.", "Theirs.")
    assert "both changed" in repo.run("adopt", ".claude/rules/api.md").err


def test_an_edit_inside_a_shipped_agent_compiles_to_the_edited_file(make_repo):
    repo = make_repo({"Makefile": "test:\n\ttrue\n"})
    repo.init(harness="claude,cursor", profile="full")
    agents = sorted(path.name for path in (repo.root / ".claude/agents").iterdir())
    for number, name in enumerate(agents[::6]):
        path = f".claude/agents/{name}"
        lines = repo.read(path).partition("\n---\n")[2].split("\n")
        line = [line for line in lines if len(line) > 40][number]
        edit(repo, path, line, f"{line} Also {{{{ this }}}}.")
        edited = repo.read(path)
        repo.run("adopt", path).ok()
        assert repo.read(path) == edited
        assert "Also {{ this }}." in repo.read(f".cursor/agents/{name}")


def test_an_edit_of_a_templates_fixed_lines_goes_into_the_template(make_repo):
    repo = make_repo({".reporeins/rules/a.md.jinja": "One.\nThis is {{ project.name }}.\nTwo.\n"})
    repo.init(harness="claude")
    edit(repo, "AGENTS.md", "One.\n", "First.\nSecond.\n")
    adopt(repo, "AGENTS.md")
    expected = "First.\nSecond.\nThis is {{ project.name }}.\nTwo.\n"
    assert repo.read(".reporeins/rules/a.md.jinja") == expected
