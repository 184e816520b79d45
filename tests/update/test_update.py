"""The example catalog from 1.0.0 to 1.1.0, with edits on both sides."""

import json
import os
import shutil

import pytest

from tests.update.conftest import VERSIONS

pytestmark = pytest.mark.usefixtures("no_doctor")
RULE, AGENT = "rules/sql-migrations.md", "agents/migration-reviewer.md"
SCRIPT = "skills/change-a-column/scripts/blocking.py"


def override(repo, path, old, new):
    text = (VERSIONS["1.0.0"] / path).read_text()
    assert old in text
    repo.write(f".reporeins/{path}", text.replace(old, new))


def marked(repo):
    files = {p: found[0] for p, found in repo.snapshot().items() if isinstance(found, tuple)}
    return [path for path, content in files.items() if b"\n<<<<<<< " in b"\n" + content]


def states(repo):
    return {
        row["subject"]: row["state"] for row in repo.run("update", "--diff", "--json").json["drift"]
    }


@pytest.fixture
def conflicted(shop, catalog):
    override(shop, AGENT, "Report each fault with", "Post each fault in the pull request, with")
    shop.run("compile").ok()
    catalog.release("1.1.0")
    assert shop.run("update", "--yes").code == 1
    return shop


def test_both_sides_survive(shop, catalog):
    override(shop, RULE, "10,000 rows", "500 rows")
    override(shop, AGENT, "Report each fault with", "Post each fault in the pull request, with")
    shutil.copytree(catalog.root / "skills", shop.root / ".reporeins/skills")
    override(shop, SCRIPT, "sys.exit(bool(found))", "sys.exit(len(found))")
    shop.write(".reporeins/rules/alembic.md", "---\nextends: alembic\n---\nOne head only.\n")
    shop.run("compile").ok()
    shop.commit()
    catalog.release("1.1.0")
    mate = shop.clone(crlf=True)
    mate.run("compile").ok()
    assert "invalid index" not in mate.read(f".claude/{RULE}")

    result = mate.run("update", "--yes", "--json")

    assert result.code == 1
    assert result.json["overrides"] == {
        "agents/migration-reviewer": "conflict",
        "rules/sql-migrations": "merged",
        "skills/change-a-column": "merged",
    }
    changes = {row["item"]: row["change"] for row in result.json["items"]}
    assert changes["commands/plan-rollback"] == "added"
    assert changes["rules/committed-migrations"] == "removed"
    for path, both in {
        RULE: ("500 rows", "invalid index"),
        SCRIPT: ("len(found)", "scans the table"),
        "rules/alembic.md": ("One head only.", "autocommit_block"),
    }.items():
        assert all(words in mate.read(f".claude/{path}") for words in both)
    source = mate.read(f".reporeins/{RULE}")
    assert source.count("\r\n") == source.count("\n")
    assert os.access(mate.root / ".claude" / SCRIPT, os.X_OK)
    assert "Never edit a migration" not in mate.read("AGENTS.md")
    assert "Our own words." in mate.read("AGENTS.md")
    assert "Post each fault" in mate.read(f".claude/{AGENT}")
    assert marked(mate) == [result.json["conflicts"][0]["worksheet"]]
    assert ".reporeins/local/" in marked(mate)[0]
    mate.run("check", "--full").ok()


def test_a_conflict_is_settled_in_its_worksheet(conflicted):
    [sheet] = marked(conflicted)
    text = conflicted.read(sheet)
    conflicted.write(sheet, text + "Half done.\n")
    assert conflicted.run("update").code == 1
    assert conflicted.read(sheet).endswith("Half done.\n")
    conflicted.write(sheet, text.partition("<<<<<<<")[0] + "Post each fault, and its rollback.\n")
    conflicted.run("update").ok()
    assert "and its rollback" in conflicted.read(f".claude/{AGENT}")
    assert not conflicted.exists(sheet)


def test_keeping_is_remembered_until_the_catalog_changes_it_again(conflicted, catalog):
    conflicted.run("update", "--keep", "migration-reviewer").ok()
    assert "nothing to do" in conflicted.run("update").ok().out
    conflicted.commit()
    mate = conflicted.clone()
    assert mate.run("update", "--diff", "--json").ok().json == {
        "drift": [],
        "kept": ["agents/migration-reviewer"],
    }
    catalog.write(AGENT, catalog.read(AGENT).replace("roll those back", "undo them"))
    catalog.commit()
    assert states(mate)["agents/migration-reviewer"] == "mixed"


def test_taking_drops_the_override_after_a_backup(conflicted):
    result = conflicted.run("update", "--take", "agents/migration-reviewer", "--json").ok()
    assert "roll those back" in conflicted.read(f".claude/{AGENT}")
    assert not conflicted.exists(f".reporeins/{AGENT}")
    assert not conflicted.exists(".reporeins/bases")
    assert "Post each fault" in conflicted.read(f"{result.json['backups']}/.reporeins/{AGENT}")
    assert "does not name" in conflicted.run("update", "--take", "nothing").err


def test_an_override_that_was_never_compiled_still_merges(shop, catalog):
    override(shop, RULE, "10,000 rows", "500 rows")
    catalog.release("1.1.0")
    shop.run("update", "--yes").ok()
    assert all(words in shop.read(f".claude/{RULE}") for words in ("500 rows", "invalid index"))


def test_diff_sorts_drift_and_writes_nothing(shop, catalog):
    override(shop, RULE, "10,000 rows", "500 rows")
    shop.run("compile").ok()
    assert states(shop) == {"rules/sql-migrations": "enhancement"}
    catalog.release("1.1.0")
    (shop.root / ".claude/rules/python.md").unlink()
    for name in ("alembic", "python-tests"):
        shop.write(f".claude/rules/{name}.md", "By hand.\n")
    before = shop.snapshot()
    expected = {
        ".claude/rules/python.md": "broken",
        "agents/migration-reviewer": "stale",
        ".claude/rules/python-tests.md": "enhancement",
        ".claude/rules/alembic.md": "mixed",
        "rules/sql-migrations": "mixed",
    }
    assert expected.items() <= states(shop).items()
    assert "+It cannot run in a transaction" in shop.run("update", "--diff").out
    assert "Nothing was written" in shop.run("update", "--dry-run").out
    assert shop.snapshot() == before


def test_field_report_4(shop, catalog):
    """Memory stays, unedited files are updated, and an edited one is a conflict."""
    shop.write(".reporeins/memory/notes.md", "Edited.\n")
    shop.write(f".claude/{AGENT}", "By hand.\n")
    models = "models:\n  tiers:\n    top: {claude: opus}\n"
    shop.write(".reporeins/config.yaml", shop.read(".reporeins/config.yaml") + models)
    shop.run("init", "--yes", "--harness", "claude,cursor")
    catalog.release("1.1.0")
    result = shop.run("update", "--yes")
    assert result.code == 1
    assert f"conflict: .claude/{AGENT}" in result.out
    assert shop.read(".reporeins/memory/notes.md") == "Edited.\n"
    assert shop.read(f".claude/{AGENT}") == "By hand.\n"
    assert shop.read(".reporeins/config.yaml").endswith(models)
    assert "invalid index" in shop.read(f".claude/{RULE}")
    assert "roll those back" in shop.read(f".cursor/{AGENT}")


@pytest.mark.parametrize("failing", [2, 12])
def test_field_report_5(shop, catalog, monkeypatch, failing):
    """A write that fails leaves everything as it was, and the next update succeeds."""
    override(shop, RULE, "10,000 rows", "500 rows")
    shop.run("compile").ok()
    shop.commit()
    catalog.release("1.1.0")
    replace, calls = os.replace, iter(range(1000))

    def flaky(source, target):
        if "staging" in str(source) and next(calls) == failing:
            raise OSError(28, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", flaky)
    assert "Nothing was changed" in shop.run("update", "--yes").err
    assert shop.git("status", "--porcelain") == ""
    shop.run("update", "--yes").ok()
    assert "invalid index" in shop.read(f".reporeins/{RULE}")


def test_a_new_stack_is_found_and_taken_on_request(shop):
    shop.write("go.mod", "module shop\n")
    assert "Detected the stack go (go.mod" in shop.run("update").ok().out
    assert not shop.exists(".claude/rules/go.md")
    shop.run("update", "--add-stacks").ok()
    assert shop.exists(".claude/rules/go.md")


def test_a_base_from_a_later_format_is_refused(shop):
    override(shop, RULE, "10,000 rows", "500 rows")
    shop.run("compile").ok()
    path = ".reporeins/bases/rules/sql-migrations.json"
    shop.write(path, json.dumps(json.loads(shop.read(path)) | {"version": 2}))
    assert "is in format 2" in shop.run("update").err


def test_commit_takes_our_files_and_leaves_the_users_work(shop, catalog):
    shop.write(".git/info/exclude", ".claude/\n")
    shop.write("README.md", "Staged.\n")
    shop.write("AGENTS.md", "Staged line.\n" + shop.read("AGENTS.md"))
    shop.git("add", "README.md", "AGENTS.md")
    shop.write("AGENTS.md", "Unstaged line.\n" + shop.read("AGENTS.md"))
    catalog.release("1.1.0")

    shop.run("update", "--yes", "--commit").ok()

    assert shop.git("status", "--porcelain").splitlines() == ["MM AGENTS.md", "M  README.md"]
    assert shop.git("diff", "--cached", "--numstat", "AGENTS.md").split()[:2] == ["1", "0"]
    assert shop.git("diff", "--numstat").split() == ["1", "0", "AGENTS.md"]
    mate = shop.clone()
    assert mate.exists(".claude/commands/plan-rollback.md")
    assert mate.read("AGENTS.md").startswith("Our own words.")
    mate.run("check").ok()


def test_push_is_a_further_choice(shop, catalog, make_repo):
    remote = make_repo(git=False)
    remote.git("init", "-q", "--bare", "-b", "main")
    shop.git("remote", "add", "origin", str(remote.root))
    shop.git("push", "-qu", "origin", "main")
    catalog.release("1.1.0")
    assert shop.run("update", "--push").code == 2
    shop.run("update", "--yes").ok()
    shop.run("update", "--commit").ok()
    assert shop.git("status", "--porcelain") == ""
    assert remote.git("rev-parse", "main") == shop.git("rev-parse", "HEAD~")
    shop.run("update", "--commit", "--push").ok()
    assert remote.git("rev-parse", "main") == shop.git("rev-parse", "HEAD")


def test_commit_does_not_force_in_an_ignored_secret(shop):
    shop.write(".git/info/exclude", ".env\n")
    shop.write(".reporeins/skills/deploy/SKILL.md", "Deploy it.\n")
    shop.write(
        ".reporeins/skills/deploy/.env", "TOKEN=ghp_" + "q7Zr2LmX9aTb4VcK8dWe1NfH6gYs3JpU5oBi\n"
    )
    head = shop.git("rev-parse", "HEAD")
    assert "holds a GitHub token" in shop.run("update", "--commit").err
    shop.write(".reporeins/skills/deploy/.env", "SMTP=plum\n")
    assert "may be private" in shop.run("update", "--commit").err
    assert shop.git("rev-parse", "HEAD") == head


def test_a_branch_that_updated_merges_with_one_that_did_not(shop, catalog):
    shop.git("switch", "-qc", "other")
    shop.write(".reporeins/rules/mine.md", "---\nglobs: src/*\n---\nMine.\n")
    shop.run("compile").ok()
    shop.commit()
    shop.git("switch", "-q", "main")
    catalog.release("1.1.0")
    shop.run("update", "--yes", "--commit").ok()
    shop.git("merge", "-q", "--no-edit", "other")
    shop.run("compile").ok()
    shop.run("check", "--full").ok()
    assert "nothing to do" in shop.run("update").out
