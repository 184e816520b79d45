"""What each harness's files say, and what `explain` says of them."""

import json
import re
import subprocess
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reporeins.api import render
from reporeins.api.items import McpServer
from tests.harnesses.kit import ALL, fates, frontmatter, item

AWKWARD = 'Use when: "testing" --- #1\nor later'
SERVERS = {
    ".reporeins/mcp/db.yaml": "command: db\nargs: [--ro]\nenv: {TOKEN: '${TOKEN}', MODE: a}\n",
    ".reporeins/mcp/wiki.yaml": "url: https://w.example\nheaders: {Authorization: 'Bearer ${K}'}\n",
    ".reporeins/mcp/odd.yaml": "url: https://o.example/${KEY:-none}\n",
}


def test_rules_skills_and_commands(make_repo):
    repo = make_repo(
        {
            ".reporeins/rules/ts.md": item(description=AWKWARD, globs="*.{ts,tsx}"),
            ".reporeins/skills/build/SKILL.md": item(description=AWKWARD),
            ".reporeins/skills/quiet/SKILL.md": item(
                description="d", **{"disable-model-invocation": True}
            ),
            ".reporeins/commands/ship.md": item("Ship $ARGUMENTS from $HOME", description="d"),
        }
    )
    repo.init(harness=ALL)
    fate = fates(repo)

    assert repo.read(".cursor/rules/ts.mdc") == (
        '---\ndescription: Use when: "testing" \N{EM DASH} #1 or later\n'
        "globs: **/*.ts,**/*.tsx\nalwaysApply: false\n---\nText.\n"
    )
    fields, _ = frontmatter(repo.read(".github/instructions/ts.instructions.md"))
    assert fields["applyTo"] == "**/*.ts,**/*.tsx"
    assert not repo.exists(".claude/rules")  # Copilot would read it too
    ways = [fate[harness, "rules/ts"]["fidelity"][0] for harness in ALL.split(",")]
    assert "".join(ways) == "eennaae"

    skill = repo.read(".agents/skills/build/SKILL.md")
    assert skill == repo.read(".claude/skills/build/SKILL.md")
    assert frontmatter(skill)[0]["description"].split() == AWKWARD.split()
    assert fate["cursor", "skills/build"]["fidelity"] == "lost"
    assert "allow_implicit_invocation: false" in repo.read(
        ".agents/skills/quiet/agents/openai.yaml"
    )

    assert not repo.exists(".agents/skills/ship")  # OpenCode 1 would list it to the model
    for path in (".claude/commands/ship.md", ".github/skills/ship/SKILL.md"):
        assert frontmatter(repo.read(path))[0]["disable-model-invocation"] is True
    assert [h for h in ALL.split(",") if fate[h, "commands/ship"]["tokens"]] == ["hermes"]
    assert "Ship $prompt from" in repo.read(".junie/commands/ship.md")
    assert "$HOME" in fate["junie", "commands/ship"]["note"]
    assert not repo.exists(".junie/AGENTS.md")


def test_agents_keep_their_limits_or_say_what_they_lose(make_repo):
    repo = make_repo(
        {
            ".reporeins/config.yaml": "plugins: {disable: [guard-roles]}\nmodels:\n  tiers:\n"
            "    top: {claude: opus, opencode: opus}\n",
            ".reporeins/agents/audit.md": item(
                'Say """no""" \\ twice.', description="a: b", tools=["read", "search"], tier="top"
            ),
            ".reporeins/agents/lead.md": item(
                description="d", tools=["read", "delegate"], delegates=["audit"], color="blue"
            ),
            ".reporeins/agents/mute.md": item(description="d", tools=[]),
            **SERVERS,
        }
    )
    repo.init(harness=ALL)
    fate = fates(repo)

    def fields(path):
        return frontmatter(repo.read(path))[0]

    claude = fields(".claude/agents/audit.md")
    assert (claude["tools"], claude["model"]) == ("Read, Grep, Glob, Skill", "opus")
    assert fields(".claude/agents/lead.md")["tools"] == "Read, Skill"  # nothing checks delegates
    copilot = fields(".github/agents/audit.agent.md")
    assert copilot["tools"] == ["read", "search", "skill"]
    assert copilot["include-custom-instructions"] is True
    assert "\ndescription: a: b\nmodel: inherit\nreadonly: true\n" in repo.read(
        ".cursor/agents/audit.md"
    )
    assert fields(".junie/agents/mute.md")["tools"]  # an empty list would grant everything

    lead = fields(".opencode/agents/lead.md")
    assert set(lead) == {"description", "mode", "permission"}
    assert list(lead["permission"].pop("task").items()) == [("*", "deny"), ("audit", "allow")]
    assert set(lead["permission"].values()) == {"deny"}
    assert {"edit", "bash", "db_*"} < set(lead["permission"])
    assert "model" not in fields(".opencode/agents/audit.md")
    assert "provider/opus" in fate["opencode", "agents/audit"]["note"]

    codex = tomllib.loads(repo.read(".codex/agents/audit.toml"))
    assert set(codex) == {"name", "description", "developer_instructions"}
    assert codex["developer_instructions"].startswith('Say """no""" \\ twice.\n\nDo not edit')
    assert {h: fate[h, "agents/audit"]["fidelity"] for h in ("claude", "codex", "hermes")} == {
        "claude": "native",
        "codex": "advisory",
        "hermes": "lost",
    }


def test_limits_are_emulated_only_where_a_hook_knows_the_agent(make_repo, add_plugin):
    add_plugin(
        "limits",
        """
        from reporeins.api import Runtime, hookimpl

        @hookimpl
        def reporeins_runtime():
            return Runtime("reporeins_codex", provides=("tool-limits",))
        """,
    )
    repo = make_repo({".reporeins/agents/qa.md": item(description="d", tools=["read", "shell"])})
    repo.init(harness="claude,copilot,junie,opencode")
    found = {h: row["fidelity"] for (h, name), row in fates(repo).items() if name == "agents/qa"}
    hooked = dict.fromkeys(("claude", "copilot", "opencode"), "emulated")
    assert found == hooked | {"junie": "advisory"}


def test_secrets_stay_references_in_each_syntax(make_repo, monkeypatch):
    repo = make_repo({**SERVERS, "opencode.jsonc": "// mine\n{}\n"})
    monkeypatch.setenv("TOKEN", "a real one")
    repo.init(harness=ALL)

    def servers(path, key="mcpServers"):
        return json.loads(repo.read(path).removeprefix("// mine"))[key]

    assert servers(".mcp.json")["db"]["env"]["TOKEN"] == "${TOKEN}"
    assert servers(".mcp.json")["odd"] == {"type": "http", "url": "https://o.example/${KEY:-none}"}
    assert servers(".vscode/mcp.json", "servers")["db"]["env"]["TOKEN"] == "${env:TOKEN}"
    assert servers(".cursor/mcp.json")["wiki"]["headers"] == {"Authorization": "Bearer ${env:K}"}
    assert not repo.exists("opencode.json")
    assert servers("opencode.jsonc", "mcp")["db"] == {
        "type": "local",
        "command": ["db", "--ro"],
        "environment": {"TOKEN": "{env:TOKEN}", "MODE": "a"},
    }
    assert tomllib.loads(repo.read(".codex/config.toml"))["mcp_servers"] == {
        "db": {"command": "db", "args": ["--ro"], "env": {"MODE": "a"}, "env_vars": ["TOKEN"]},
        "wiki": {"url": "https://w.example", "bearer_token_env_var": "K"},
    }
    assert list(servers(".junie/mcp/mcp.json")) == ["db"]
    fate = fates(repo)
    assert fate["codex", "mcp/odd"]["fidelity"] == fate["junie", "mcp/wiki"]["fidelity"] == "lost"
    assert "set KEY" in fate["cursor", "mcp/odd"]["note"]


def test_the_shell_wrapper_expands_variables_and_nothing_else():
    words = ("%s|", "a b", "", "$(echo no) 'q' `x`", "<${SET}>", '${UNSET:-$(x) "d"}')
    wrapper = render.through_shell(McpServer(command="printf", args=words))
    done = subprocess.run(["/bin/sh", *wrapper["args"]], env={"SET": "* $y"}, capture_output=True)
    assert done.stdout.decode() == """a b||$(echo no) 'q' `x`|<* $y>|$(x) "d"|"""


def test_copilot_joins_its_own_server_file_rather_than_hide_it(make_repo):
    repo = make_repo({**SERVERS, ".github/mcp.json": '{"mcpServers": {"mine": {}}}'})
    repo.init(harness="copilot")
    assert not repo.exists(".mcp.json")
    assert {"mine", "db"} < set(json.loads(repo.read(".github/mcp.json"))["mcpServers"])
    assert "Move your servers from .github/mcp.json" in repo.init(harness="copilot,claude").out


def test_scoped_rules_are_native_for_claude_alone_and_for_a_few_on_copilot(make_repo):
    rules = {f".reporeins/rules/r{n}.md": item(globs=f"*.e{n}") for n in range(21)}
    repo = make_repo(rules)
    repo.init(harness="claude")
    assert frontmatter(repo.read(".claude/rules/r0.md")) == ({"paths": ["**/*.e0"]}, "Text.")
    repo.init(harness="copilot")
    assert not repo.exists(".github/instructions")
    assert fates(repo)["copilot", "rules/r0"]["tokens"] == 0


def test_the_users_own_skill_wins_for_those_who_read_it_and_a_skill_beats_a_command(make_repo):
    repo = make_repo(
        {
            ".cursor/skills/a/SKILL.md": item("Mine", description="d"),
            ".reporeins/skills/a/SKILL.md": item(description="d"),
            ".reporeins/skills/a/run.sh": "true\n",
            ".reporeins/skills/b/SKILL.md": item(description="d"),
            ".reporeins/commands/b.md": item(description="d"),
        }
    )
    repo.init(harness="cursor")
    assert not repo.exists(".agents/skills/a")
    assert not repo.exists(".cursor/skills/b")
    fate = fates(repo)
    assert ".cursor/skills/a/SKILL.md" in fate["cursor", "skills/a"]["note"]
    assert fate["cursor", "commands/b"]["fidelity"] == "lost"


def test_linked_skill_folders_take_one_copy_with_everyones_overrides(make_repo):
    overrides = {"claude": {"context": "fork"}, "opencode": {"x": {"y": [1, {"z": None, "w": 2}]}}}
    repo = make_repo({".reporeins/skills/a/SKILL.md": item(description="d", overrides=overrides)})
    repo.write(".agents/skills/.keep", "")
    (repo.root / ".claude").mkdir()
    (repo.root / ".claude/skills").symlink_to("../.agents/skills")
    repo.init(harness="claude,opencode")
    fields, _ = frontmatter(repo.read(".agents/skills/a/SKILL.md"))
    assert (fields["context"], fields["x"]) == ("fork", {"y": [1, {"w": 2}]})


@pytest.mark.parametrize(
    ("harness", "path"),
    [("codex", "AGENTS.override.md"), ("hermes", ".hermes.md"), ("junie", ".junie/AGENTS.md")],
)
def test_a_file_that_hides_the_root_instructions_is_reported(make_repo, harness, path):
    repo = make_repo({path: "Mine\n", ".reporeins/rules/style.md": "Tabs.\n"})
    repo.init(harness=harness)
    assert fates(repo)[harness, "rules/style"]["note"] == f"your {path} hides AGENTS.md"


def test_codex_gets_room_for_a_long_root_file(make_repo):
    repo = make_repo({"AGENTS.md": "A line of the project's own.\n" * 1200})
    repo.init(harness="codex")
    cap = tomllib.loads(repo.read(".codex/config.toml"))["project_doc_max_bytes"]
    assert cap > len(repo.read("AGENTS.md")) + 16_000


def test_a_client_is_detected_by_its_terminal_or_by_files_that_only_it_reads(
    make_repo, monkeypatch
):
    def detected(files):
        text = make_repo(dict.fromkeys(files, "")).run("detect", "--json").ok().out
        return sorted(set(re.findall(f'"({ALL.replace(",", "|")})"', text)))

    assert detected(["AGENTS.md", ".github/workflows/ci.yml", ".agents/skills/a/SKILL.md"]) == []
    files = ["CLAUDE.md", ".codex/config.toml", ".github/copilot-instructions.md", ".cursorrules"]
    assert detected([*files, "HERMES.md", ".junie/x", "opencode.jsonc"]) == ALL.split(",")
    for name in ("CURSOR_AGENT", "CODEX_THREAD_ID", "HERMES_HOME"):
        monkeypatch.setenv(name, "1")
    assert detected([]) == ["codex", "cursor"]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.text("-: #\n\"'\\ynYe1.é\x85\u2028\x7f\t*&[{😀") | st.sampled_from(["No", "null", "1e3"]))
def test_any_text_survives_frontmatter(text):
    fields = {"a": text, "b": [text], "c": {text or "k": text}}
    assert frontmatter(render.markdown(fields, "Body")) == (fields, "Body")


@pytest.mark.parametrize(
    ("path", "text", "needed"),
    [
        ("CLAUDE.md", "Mine\n", True),
        ("CLAUDE.md", "\ufeff@AGENTS.md\r\n", False),
        ("CLAUDE.md", "See @./AGENTS.md first\n", False),
        ("CLAUDE.md", "\ufeffShared\r\n", False),
        ("CLAUDE.md", "`@AGENTS.md` <!-- @AGENTS.md -->\n```\n@AGENTS.md\n```\n", True),
        ("CLAUDE.md", "@docs/AGENTS.md\n", True),
        (".claude/CLAUDE.md", "@../AGENTS.md\n", False),
        (".claude/CLAUDE.md", "@AGENTS.md\n", True),
    ],
)
def test_claude_is_pointed_to_the_root_file_unless_it_gets_there_already(
    make_repo, path, text, needed
):
    repo = make_repo({"AGENTS.md": "Shared\n", path: text})
    repo.init(harness="claude")
    pointer = repo.read(".claude/CLAUDE.md") if repo.exists(".claude/CLAUDE.md") else ""
    assert pointer.count("@../AGENTS.md") - text.count("@../AGENTS.md") == needed
    assert repo.read(path).startswith(text)
    repo.run("check").ok()
