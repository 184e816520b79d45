"""The commands, and plugins that misbehave."""

import json

import jsonschema
import pytest
from ruamel.yaml import YAML

from reporeins import installed

CONFIG = ".reporeins/config.yaml"
WRITES = """
    from reporeins.api import File, hookimpl

    @hookimpl
    def reporeins_install():
        return [File("extra.txt", {!r})]
"""


def test_init_does_not_prompt_without_a_terminal(toy, make_repo):
    repo = make_repo()
    assert "--yes" in repo.run("init").err
    assert repo.snapshot() == {}


def test_init_again_changes_only_what_its_flags_name(project):
    repo = project({CONFIG: "# Ours\nname: shop  # note\nprofiles: [core]\nharnesses: [toy]\n"})
    repo.init(profile="full")
    assert repo.read(CONFIG) == "# Ours\nname: shop  # note\nprofiles: [full]\nharnesses: [toy]\n"


def test_commands_work_from_a_subdirectory_and_with_dir(project):
    repo = project({"src/deep/a.py": ""})
    repo.run("new", "rule", "Style", cwd="src/deep").ok()
    assert repo.run("check", "--dir", f"{repo.root.name}/src", cwd="..").code == 1
    assert "rules/style" in repo.run("list", cwd="src").out


def test_it_works_without_git(project, monkeypatch):
    monkeypatch.setenv("PATH", "")
    project(git=False).run("check", "--full").ok()


@pytest.mark.parametrize("kind", ["rule", "agent", "skill", "command", "mcp", "doc", "hook"])
def test_each_skeleton_compiles_and_is_never_overwritten(project, kind):
    repo = project()
    repo.run("new", kind, "mine").ok()
    repo.run("compile").ok()
    assert "mine" in [item["name"] for item in repo.run("list", "--json").json]
    assert "exists already" in repo.run("new", kind, "mine").err


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["compil"], 2, "Did you mean 'compile'?"),
        (["init", "--harness", "tyo"], 2, "Did you mean 'toy'?"),
        (["new", "rul", "a"], 2, "Did you mean 'rule'?"),
        (["new", "rule", "../a"], 1, "is a path"),
        (["explain", "agents/reviwer"], 1, "Did you mean 'agents/reviewer'?"),
    ],
)
def test_a_slip_gets_a_suggestion(project, arguments, code, message):
    outcome = project().run(*arguments)
    assert outcome.code == code
    assert message in outcome.err


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("name: a\nharneses: [toy]", "config.yaml:2: unknown key 'harneses'"),
        ("name: a\nharnesses: [tyo]", "config.yaml:2: harnesses: no plugin here provides 'tyo'"),
        ("version: 2\nnew: 1", "config.yaml:1: is in format 2"),
        ("name: a\n\tstacks: x", "config.yaml:2: is not valid YAML"),
        ("- toy", "expected 'key: value'"),
    ],
)
def test_a_mistake_in_config_has_its_line(toy, make_repo, config, message):
    assert message in make_repo({CONFIG: config}).run("compile").err


def test_explain_counts_tokens_and_says_what_is_lost(project):
    repo = project()
    before = repo.run("explain", "--json").json["toy"]
    repo.write(".reporeins/rules/long.md", "word " * 80)
    after = repo.run("explain", "--json").json["toy"]
    assert 95 <= after["always_loaded_tokens"] - before["always_loaded_tokens"] <= 105
    assert {"item": "agents/reviewer", "fidelity": "lost"}.items() <= before["items"][0].items()
    assert "toy rules" in repo.run("explain").out


def test_what_init_writes_follows_the_schemas(project):
    repo = project({"Makefile": "test:\n\ttrue\n"})
    schema = json.loads(repo.read(".reporeins/config.schema.json"))
    jsonschema.validate(YAML().load(repo.read(CONFIG)), schema)
    lock = json.loads(repo.read(".reporeins/lock.json"))
    jsonschema.validate(lock, repo.run("schema", "lock").json)
    assert str(repo.root.parent) not in json.dumps(lock)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"tools": ["fly"]}, repo.run("schema", "agents").json)


def test_completion_offers_commands(toy, make_repo, monkeypatch):
    repo = make_repo()
    assert "_REPOREINS_COMPLETE" in repo.run("completion", "bash").ok().out
    monkeypatch.setenv("_REPOREINS_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "reporeins uni")
    monkeypatch.setenv("COMP_CWORD", "1")
    assert "uninstall" in repo.run().out


@pytest.mark.parametrize(
    "module",
    [
        "import absent_library",
        "raise SystemExit(3)",
        "from reporeins.api import hookimpl\n@hookimpl\ndef reporeins_compil(): pass",
    ],
)
def test_a_broken_plugin_is_named_and_the_rest_works(toy, add_plugin, make_repo, module):
    add_plugin("faulty", module)
    repo = make_repo()
    assert "plugin 'faulty' failed to load" in repo.init().err
    assert {p["name"]: p["state"] for p in repo.run("plugins", "--json").json}["faulty"] == "broken"
    repo.run("--help").ok()


def test_an_absent_plugin_removes_nothing_until_config_switches_it_off(project, add_plugin):
    add_plugin("extra", WRITES.format("text"))
    repo = project()
    del installed.entry_points()["extra"]
    before = repo.snapshot()
    assert "absent here: extra" in repo.run("compile").err
    assert repo.snapshot() == before
    add_plugin("extra", "raise AssertionError('a plugin that is off is not imported')")
    repo.write(CONFIG, repo.read(CONFIG) + "plugins: {disable: [extra]}\n")
    assert repo.run("compile").ok().err == ""
    assert not repo.exists("extra.txt")


def test_plugins_share_an_equal_change_and_are_named_when_they_disagree(project, add_plugin):
    add_plugin("one", WRITES.format("same"))
    add_plugin("two", WRITES.format("same"))
    repo = project()
    add_plugin("two", WRITES.format("other"))
    assert "plugins 'one' and 'two' plan different content" in repo.run("compile").err


def test_an_empty_git_folder_above_is_no_repository(project, tmp_path):
    (tmp_path / ".git").mkdir()
    assert project(git=False).exists(CONFIG)
