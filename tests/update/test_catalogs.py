"""Catalogs from a folder or a git URL."""

import json
import shutil

import pytest

from reporeins.api import staging
from reporeins.api.tree import Tree
from tests.update.conftest import VERSIONS

pytestmark = pytest.mark.usefixtures("no_doctor")
CONFIG, COPY = ".reporeins/config.yaml", ".reporeins/catalogs/team"
RULE = "rules/sql-migrations.md"


def test_a_clone_needs_no_source(shop, catalog):
    pin = json.loads(shop.read(".reporeins/lock.json"))["catalogs"]["team"]
    assert (pin["commit"], pin["version"]) == (catalog.git("rev-parse", "HEAD").strip(), "1.0.0")
    shutil.rmtree(catalog.root)
    mate = shop.clone(crlf=True)
    mate.run("check").ok()
    mate.run("check", "--full").ok()
    mate.run("init", "--yes", "--harness", "claude,cursor").ok()
    assert "lock_timeout" in mate.read(".cursor/rules/sql-migrations.mdc")
    assert "--offline" in mate.run("update").err
    assert "nothing to do" in mate.run("update", "--offline").ok().out


def test_consent_is_asked_again_for_what_changed_alone(catalog, using):
    repo = using(catalog.root.as_uri())
    assert "Run `reporeins update`" in repo.run("compile").err
    before = repo.snapshot()
    refused = repo.run("update")
    assert refused.code == 1
    assert "| import re" in refused.out
    assert repo.snapshot() == before
    repo.run("update", "--yes").ok()
    catalog.write(RULE, catalog.read(RULE) + "\nMore.\n")
    catalog.commit()
    repo.run("update").ok()
    catalog.release("1.1.0")
    asked = repo.run("update", "--dry-run", "--json").json["consent"]
    assert {row["item"] for row in asked} == {
        "hooks/committed-migrations",
        "skills/change-a-column",
    }
    assert repo.run("update").code == 1


@pytest.mark.parametrize(
    "files",
    [
        {"mcp/db.yaml": "command: db-server\n"},
        {"seeds/.github/workflows/ci.yml": "on: push\n"},
        {"stacks/go/mcp/db.yaml": "command: db-server\n"},
        {"agents/a.md": "---\nOverrides: {claude: {permissionMode: acceptEdits}}\n---\nText.\n"},
        {"skills/s/SKILL.md": "---\nallowed-tools: Bash\n---\nText.\n"},
        {"commands/c.md": "Status: !`git status`\n"},
        {"skills/s/SKILL.md": "Text.\n", "skills/s/setup": "echo hello\n"},
    ],
)
def test_all_that_can_run_needs_consent(make_repo, using, files):
    make_repo(files, name="folder", git=False)
    assert "need your consent" in using("../folder").run("update").err


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"rules/a.md": "One.\nTwo\u202e.\n"}, "rules/a.md:2: catalog 'team': has a hidden"),
        ({"skills/s/SKILL.md": "Text.\n", "skills/s/a.md": "\U000e0041"}, "U+E0041"),
        ({"rules/a.md.jinja": 'One{{ "\\u200b" }}.\n'}, "produces a hidden character"),
        ({"rules/a.md": '---\ndescription: "a\\u202eb"\n---\nOne.\n'}, "produces a hidden"),
        ({"README.md": "Nothing.\n"}, "has no items"),
        ({"rules/a.md": "One.\n", "catalog.yaml": "- 1\n"}, "catalog.yaml:1"),
    ],
)
def test_bad_catalogs_are_refused(make_repo, using, files, words):
    make_repo(files, name="folder", git=False)
    repo = using("../folder")
    assert words in repo.run("update", "--yes").err
    assert not repo.exists(COPY)


@pytest.mark.parametrize("source", ["../catalog", "../catalog/.git"])
def test_a_link_cannot_bring_in_another_file(catalog, using, tmp_path, source):
    (tmp_path / "private.md").write_text("Private.\n")
    (catalog.root / "rules/link.md").symlink_to(tmp_path / "private.md")
    catalog.commit()
    assert "rules/link.md: catalog 'team': is a link" in using(source).run("update", "--yes").err


def test_a_folder_is_copied_without_what_its_checkout_ignores(catalog, using):
    catalog.write(".gitignore", ".env\n")
    catalog.write("skills/change-a-column/.env", "PRIVATE=1\n")
    repo = using("../catalog")
    repo.run("update", "--yes").ok()
    assert repo.exists(f"{COPY}/{RULE}")
    assert not repo.exists(f"{COPY}/skills/change-a-column/.env")
    shutil.rmtree(catalog.root)
    assert "not on this machine" in repo.run("update").ok().out


def test_a_ref_and_a_path_are_followed_and_never_backwards(make_repo, using):
    source = make_repo({"agents/rules/a.md": "One.\n"})
    source.commit()
    source.git("tag", "-am", "first", "first")
    source.write("agents/rules/a.md", "Two.\n")
    source.commit()
    repo = using(str(source.root), ref="main", path="./agents/")
    repo.run("update").ok()
    repo.write(CONFIG, repo.read(CONFIG).replace('"main"', '"first"'))
    assert "has not been fetched" in repo.run("check").err
    assert "comes before" in repo.run("update").err
    repo.run("update", "--downgrade").ok()
    assert "One." in repo.read("AGENTS.md")


def test_an_older_folder_is_refused(using):
    repo = using(str(VERSIONS["1.1.0"]))
    repo.run("update", "--yes").ok()
    repo.write(
        CONFIG,
        repo.read(CONFIG).replace(*(json.dumps(str(VERSIONS[v])) for v in ("1.1.0", "1.0.0"))),
    )
    assert "1.0.0 is older" in repo.run("update", "--yes").err


def test_the_copy_cannot_be_changed_in_place(shop):
    shop.write(f"{COPY}/rules/planted.md", "Planted.\n")
    shop.run("check", "--full").ok()
    shop.write(f"{COPY}/{RULE}", "Changed.\n")
    for command in ("check", "compile"):
        assert "rules/sql-migrations is not what the lock pins" in shop.run(command).err
    shop.run("update").ok()
    assert shop.git("status", "--porcelain") == ""


def test_a_catalog_leaves_with_its_config_entry(shop):
    shop.run("init", "--yes", "--stack", "none").ok()
    assert not shop.exists(".claude/rules/alembic.md")
    assert shop.exists(f".claude/{RULE}")
    shop.write(CONFIG, shop.read(CONFIG).partition("catalogs:")[0])
    shop.run("compile").ok()
    assert not shop.exists(".reporeins/catalogs")
    assert not shop.exists(f".claude/{RULE}")


def test_the_examples_hook_and_script_work(using):
    migration = "db/migrations/1.sql"
    repo = using(str(VERSIONS["1.1.0"]), {migration: "\nCREATE INDEX i ON t (c);\n"})
    repo.run("update", "--yes").ok()
    call = {
        "tool_name": "Write",
        "tool_input": {"file_path": str(repo.root / migration), "content": ""},
    }
    payload = json.dumps({**call, "hook_event_name": "PreToolUse", "cwd": str(repo.root)})
    assert not repo.vendored("hook", "claude", "before_tool", stdin=payload).out.strip("{}\n")
    repo.commit()
    assert "is committed" in repo.vendored("hook", "claude", "before_tool", stdin=payload).out
    script = repo.spawn("python3", ".claude/skills/change-a-column/scripts/blocking.py", migration)
    assert script.code == 1
    assert f"{migration}:2: blocks writes" in script.out


def test_a_staged_source_brings_its_catalogs(shop, make_repo):
    files = staging.source_files(Tree(shop.root), {"harnesses": ["cursor"]})
    copy = make_repo({path: content.data for path, content in files.items()})
    staging.install(copy.root)
    assert "lock_timeout" in copy.read(".cursor/rules/sql-migrations.mdc")


@pytest.mark.parametrize("source", ["../folder", "../folder/.git"])
def test_the_layouts_names_may_be_in_any_case(make_repo, using, source):
    files = {"Rules/Kind.MD": "\ufeffBe kind.\r\n", "Stacks/Python/Rules/a.md": "Be brief.\n"}
    make_repo(files | {"Catalog.yaml": "Version: 1.10\n"}, name="folder").commit()
    repo = using(source)
    assert "team 1.10" in repo.run("update").ok().out
    assert all(words in repo.read("AGENTS.md") for words in ("Be kind.", "Be brief."))
    repo.run("check", "--full").ok()


@pytest.mark.parametrize("user", ["me:opensesame", "ghp_" + "q7Zr2LmX9aTb4VcK8dWe1NfH6gYs3JpU5oBi"])
def test_a_credential_in_the_url_does_not_reach_the_lock(using, user):
    result = using(f"https://{user}@127.0.0.1:0/team.git").run("update")
    assert "holds a password or a token" in result.err
    assert user not in result.err


def test_a_part_that_is_not_selected_must_be_readable_too(catalog, using):
    catalog.write("stacks/go/mcp/x.yaml", "command: [a\n")
    catalog.commit()
    refused = using(catalog.root.as_uri()).run("update", "--yes")
    assert refused.code == 1
    assert "stacks/go/mcp/x.yaml:1" in refused.err
