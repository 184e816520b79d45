"""The writer owns files, blocks and entries, and loses nothing of the user's."""

import json
import os
import shutil

import pytest

RULE = "---\nglobs: '*.py'\n---\nUse types.\n"
SOURCE, OUTPUT = ".reporeins/rules/style.md", ".toy/rules/style.md"
SETTINGS = ".toy/settings.json"
THEIRS = {
    "AGENTS.md": "\ufeff# Ours\r\n\r\nKEEP ME",
    SETTINGS: '// note\n{\n\t"hooks": [{"run": "other"},], /* why */\n\t"z": 1,\n}',
    ".toy/rules/mine.md": "KEEP ME\n",
    "apps/x/AGENTS.md": "KEEP ME\n",
}


def backups(repo):
    return [p.read_text() for p in repo.root.glob(".reporeins/local/backups/**/*") if p.is_file()]


def times(repo):
    files = (p for p in repo.root.rglob("*") if p.is_file() and ".git" not in p.parts)
    return {p: (p.stat().st_mtime_ns, p.stat().st_ino) for p in files}


def test_init_keeps_the_users_bytes_and_uninstall_restores_them(toy, make_repo):
    repo = make_repo(THEIRS)
    (repo.root / ".toy/skills").mkdir()
    before = repo.snapshot()
    repo.init()
    assert repo.read("AGENTS.md").startswith(THEIRS["AGENTS.md"])
    assert "\n" not in repo.read("AGENTS.md").replace("\r\n", "")
    assert all(part in repo.read(SETTINGS) for part in ("// note", "/* why */", "toy-hook"))
    repo.run("uninstall", "--yes").ok()
    assert repo.snapshot() == before


@pytest.mark.parametrize("crlf", [False, True])
def test_a_fresh_clone_is_clean_and_can_uninstall(toy, make_repo, crlf):
    repo = make_repo({**THEIRS, "AGENTS.md": "# Ours\n", SOURCE: RULE})
    repo.commit()
    before = repo.clone("before", crlf).snapshot()
    repo.init()
    repo.commit()
    clone = repo.clone("a clone", crlf)
    clone.run("check").ok()
    clone.run("check", "--full").ok()
    clone.run("compile").ok()
    assert clone.git("status", "--porcelain") == ""
    clone.run("uninstall", "--yes").ok()
    assert clone.snapshot() == before


@pytest.mark.parametrize("command", [("compile",), ("init", "--yes"), ("check", "--full")])
def test_a_no_op_writes_nothing(project, command):
    repo = project({SOURCE: RULE})
    before = times(repo)
    assert any(word in repo.run(*command).ok().out for word in ("Up to date", "match"))
    assert times(repo) == before


def test_a_dry_run_shows_the_diff_and_writes_nothing(toy, make_repo):
    repo = make_repo({SOURCE: RULE})
    before = repo.snapshot()
    assert f"+++ b/{OUTPUT}\n@@ -0,0 +1 @@\n+Use types." in repo.run("init", "--dry-run").ok().out
    assert repo.snapshot() == before


def test_check_names_each_kind_of_drift(project):
    names = ("stale", "missing", "edited", "orphaned")
    repo = project({f".reporeins/rules/{name}.md": RULE for name in names})
    repo.write(".reporeins/rules/stale.md", RULE + "More.\n")
    (repo.root / ".toy/rules/missing.md").unlink()
    repo.write(".toy/rules/edited.md", "Mine.\n")
    (repo.root / ".reporeins/rules/orphaned.md").unlink()
    outcome = repo.run("check", "--json")
    assert outcome.code == 1
    states = {row["path"]: row["state"] for row in outcome.json["drift"]}
    assert [states[f".toy/rules/{name}.md"] for name in names] == list(names)


def test_an_edited_output_is_kept_until_force_backs_it_up(project):
    repo = project({SOURCE: RULE})
    repo.write(OUTPUT, "My edit.\n")
    repo.write(SOURCE, RULE + "More.\n")
    for _ in range(2):
        outcome = repo.run("compile")
        assert (outcome.code, repo.read(OUTPUT)) == (1, "My edit.\n")
        assert OUTPUT in outcome.out
    repo.run("compile", "--force").ok()
    assert "More." in repo.read(OUTPUT)
    assert backups(repo) == ["My edit.\n"]


def test_an_edit_inside_our_block_is_kept(project):
    repo = project()
    repo.write("AGENTS.md", repo.read("AGENTS.md").replace("Never make", "MY EDIT Never make"))
    repo.write(".reporeins/rules/new.md", "New.\n")
    assert repo.run("compile").code == 1
    repo.run("uninstall", "--yes").ok()
    assert "MY EDIT" in repo.read("AGENTS.md")


def test_an_orphan_goes_only_while_untouched(project):
    repo = project({SOURCE: RULE, ".reporeins/rules/other.md": RULE, **THEIRS})
    repo.write(OUTPUT, "My edit.\n")
    shutil.rmtree(repo.root / ".reporeins/rules")
    repo.run("compile")
    assert sorted(os.listdir(repo.root / ".toy/rules")) == ["mine.md", "style.md"]


def test_the_users_file_with_our_name_wins_even_over_force(toy, make_repo):
    repo = make_repo({SOURCE: RULE, OUTPUT: "Mine.\n"})
    assert f"{OUTPUT} (rules/style): yours" in repo.init().out
    repo.run("check", "--full").ok()
    assert repo.run("explain", "style", "--json").json["toy"]["items"][0]["fidelity"] == "lost"
    repo.run("compile", "--force").ok()
    assert repo.read(OUTPUT) == "Mine.\n"
    (repo.root / OUTPUT).unlink()
    assert repo.run("check").code == 1


def test_a_file_that_was_equal_to_ours_stays_the_users(project):
    repo = project({SOURCE: RULE, OUTPUT: "Use types.\n"})
    repo.run("uninstall", "--yes").ok()
    assert repo.read(OUTPUT) == "Use types.\n"


def test_another_tools_entry_stays_and_ours_appears_once(project):
    repo = project()
    settings = json.loads(repo.read(SETTINGS))
    settings["hooks"].insert(0, {"run": "other"})
    repo.write(SETTINGS, json.dumps(settings))
    repo.run("compile").ok()
    assert json.loads(repo.read(SETTINGS)) == settings
    repo.run("uninstall", "--yes").ok()
    assert json.loads(repo.read(SETTINGS)) == {"hooks": [{"run": "other"}]}


def test_a_shared_file_that_will_not_parse_stops_the_whole_run(toy, make_repo):
    repo = make_repo({SETTINGS: '{\n"a": 1\n"b": 2}'})
    before = repo.snapshot()
    outcome = repo.run("init", "--yes")
    assert outcome.code == 1
    assert f"{SETTINGS}:3" in outcome.err
    assert repo.snapshot() == before


def test_a_seed_is_written_once_and_goes_only_while_untouched(project):
    repo = project({f".reporeins/seeds/{name}": "One.\n" for name in ("a.md", "b.md", "c.md")})
    repo.write("a.md", "Mine.\n")
    (repo.root / "c.md").unlink()
    repo.write(".reporeins/seeds/b.md", "Two.\n")
    repo.run("compile").ok()
    assert (repo.read("b.md"), repo.exists("c.md")) == ("One.\n", False)
    repo.run("uninstall", "--yes").ok()
    assert (repo.read("a.md"), repo.exists("b.md")) == ("Mine.\n", False)


def test_uninstall_keeps_an_edited_config_and_the_projects_data(project):
    repo = project({SOURCE: RULE, ".reporeins/memory/notes.md": "Mine.\n"})
    repo.write(".reporeins/config.yaml", repo.read(".reporeins/config.yaml") + "domain: tax\n")
    repo.run("compile").ok()
    repo.run("uninstall", "--yes").ok()
    assert sorted(os.listdir(repo.root / ".reporeins")) == ["config.yaml", "memory", "rules"]


def test_resources_keep_their_bytes_and_run_bits(toy, make_repo):
    folder = ".reporeins/skills/tool"
    files = {"SKILL.md": "Run it.\n", "run.sh": "#!/bin/sh\n", "logo.png": b"\x89\0\r\n"}
    repo = make_repo({f"{folder}/{name}": content for name, content in files.items()})
    (repo.root / folder / "run.sh").chmod(0o755)
    repo.init()
    script = repo.root / ".toy/skills/tool/run.sh"
    assert (repo.root / ".toy/skills/tool/logo.png").read_bytes() == files["logo.png"]
    script.chmod(0o644)
    assert repo.run("check").code == 1
    repo.run("compile").ok()
    assert os.access(script, os.X_OK)


def test_a_private_shared_file_stays_private(toy, make_repo):
    repo = make_repo({SETTINGS: "{}"})
    (repo.root / SETTINGS).chmod(0o600)
    repo.init()
    assert (repo.root / SETTINGS).stat().st_mode & 0o777 == 0o600


def test_two_branches_that_each_add_a_rule_merge(project):
    repo = project()
    repo.commit()
    for branch in ("left", "right"):
        repo.git("checkout", "-q", "-b", branch, "main")
        repo.write(f".reporeins/rules/{branch}.md", RULE)
        repo.run("compile").ok()
        repo.commit()
    repo.git("merge", "--no-edit", "left")
    repo.run("compile").ok()
    repo.run("check", "--full").ok()
    assert ".toy/rules/left.md" in {
        r["path"] for r in json.loads(repo.read(".reporeins/lock.json"))["outputs"]
    }


def test_compile_settles_a_conflicted_lock_and_block(project):
    repo = project({"AGENTS.md": "KEEP ME\n"})
    repo.write(".git/info/attributes", "lock.json merge=text\n")
    repo.commit()
    for branch in ("left", "right"):
        repo.git("checkout", "-q", "-b", branch, "main")
        repo.write(f".reporeins/rules/{branch}.md", f"Always {branch}.\n")
        repo.write(f".reporeins/rules/scoped-{branch}.md", RULE)
        repo.run("compile").ok()
        repo.commit()
    assert repo.spawn("git", "merge", "left").code == 1
    assert "<<<<<<<" in repo.read(".reporeins/lock.json")
    repo.run("compile").ok()
    text = repo.read("AGENTS.md")
    assert "<<<<<<<" not in text
    assert all(part in text for part in ("KEEP ME", "Always left.", "Always right."))
    repo.run("uninstall", "--yes").ok()
    assert (repo.read("AGENTS.md"), repo.exists(".toy")) == ("KEEP ME\n", False)


def test_a_lost_lock_is_rebuilt_from_what_is_up_to_date(project):
    repo = project({SOURCE: RULE})
    (repo.root / ".reporeins/lock.json").unlink()
    repo.run("compile").ok()
    repo.write(SOURCE, RULE + "More.\n")
    repo.run("compile").ok()
    assert "More." in repo.read(OUTPUT)


@pytest.mark.parametrize(
    ("lock", "message"), [('{"version": 1, "pl', "damaged"), ('{"version": 9}', "format 9")]
)
def test_an_unreadable_lock_is_named_and_left(project, lock, message):
    repo = project()
    repo.write(".reporeins/lock.json", lock)
    before = repo.snapshot()
    assert message in repo.run("compile").err
    assert repo.snapshot() == before


def test_a_repository_that_is_linked_as_a_skill_wins(make_repo):
    repo = make_repo({".reporeins/skills/foo/SKILL.md": "Ours.\n", "SKILL.md": "Theirs.\n"})
    (repo.root / ".claude/skills").mkdir(parents=True)
    (repo.root / ".claude/skills/foo").symlink_to("../..")
    assert "yours, so it wins" in repo.init(harness="cursor").out
    assert not repo.exists(".agents/skills/foo")
