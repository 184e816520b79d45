"""Links inside the repository work, and nothing outside it is touched."""

import json
import os

import pytest

from reporeins.digests import digest

RULE = {".reporeins/rules/style.md": "---\nglobs: '*.py'\n---\nUse types.\n"}


@pytest.fixture
def outside(make_repo):
    return make_repo({"file.md": "Outside.\n"}, name="outside", git=False)


@pytest.mark.parametrize(("link", "target"), [("TOY.md", "AGENTS.md"), ("AGENTS.md", "TOY.md")])
def test_two_names_of_one_file_get_one_block(toy, make_repo, link, target):
    repo = make_repo({target: "Mine.\n"})
    os.symlink(target, repo.root / link)
    before = repo.snapshot()
    repo.init()
    assert (repo.root / link).is_symlink()
    assert repo.read(link).count("Never make a check pass") == 1
    repo.run("check", "--full").ok()
    repo.run("uninstall", "--yes").ok()
    assert repo.snapshot() == before


def test_a_linked_folder_inside_is_written_through(toy, make_repo):
    repo = make_repo({**RULE, "shared/keep.md": "", ".toy/keep": ""})
    os.symlink("../shared", repo.root / ".toy/rules")
    repo.init()
    assert repo.read("shared/style.md") == "Use types.\n"


@pytest.mark.parametrize(
    ("link", "target"),
    [
        (".toy", "."),
        ("AGENTS.md", "file.md"),
        ("AGENTS.md", "absent.md"),
        (".reporeins/local", "."),
    ],
)
def test_a_link_that_leaves_is_not_followed(toy, make_repo, outside, link, target):
    repo = make_repo(RULE)
    os.symlink(outside.root / target, repo.root / link)
    before = outside.snapshot()
    outcome = repo.run("init", "--yes")
    assert link in outcome.out + outcome.err
    repo.run("uninstall", "--yes")
    assert outside.snapshot() == before


def test_a_source_that_links_out_is_not_copied_in(toy, make_repo, outside):
    repo = make_repo({".reporeins/skills/s/SKILL.md": "Text.\n"})
    os.symlink(outside.root / "file.md", repo.root / ".reporeins/skills/s/notes.md")
    assert "notes.md: is a link" in repo.run("init", "--yes").err
    assert not repo.exists(".toy")


@pytest.mark.parametrize("command", [("compile", "--force"), ("uninstall", "--yes", "--force")])
def test_the_lock_cannot_remove_what_is_outside_or_gits(project, outside, command):
    repo = project()
    lock = json.loads(repo.read(".reporeins/lock.json"))
    for path in ("../outside/file.md", str(outside.root / "file.md"), ".git/HEAD"):
        found = digest((repo.root / path).read_bytes())
        lock["outputs"].append({"path": path, "kind": "file", "hash": found})
    repo.write(".reporeins/lock.json", json.dumps(lock))
    repo.run(*command).ok()
    assert outside.exists("file.md")
    assert repo.exists(".git/HEAD")


@pytest.mark.parametrize("path", ["../escape.md", ".git/hooks/pre-commit", "a/../../escape.md"])
def test_a_plugin_cannot_write_outside(toy, add_plugin, make_repo, path):
    add_plugin(
        "stray",
        f"""
        from reporeins.api import File, hookimpl

        @hookimpl
        def reporeins_install():
            return [File({path!r}, "text")]
        """,
    )
    repo = make_repo()
    assert "not written" in repo.init().out
    assert not (repo.root / os.path.normpath(path)).exists()


def test_a_nested_repository_is_left_alone(project):
    repo = project({**RULE, ".toy/.git": "gitdir: elsewhere\n"})
    assert os.listdir(repo.root / ".toy") == [".git"]


def test_a_name_that_differs_only_in_case_is_refused(toy, make_repo):
    repo = make_repo({"agents.md": "Mine.\n"})
    before = repo.snapshot()
    assert "Rename it to AGENTS.md" in repo.run("init", "--yes").err
    assert repo.snapshot() == before
