"""Other systems, other locales, failing disks and clones that nobody has read."""

import errno
import os
import sys

import pytest

from reporeins.testing import Repo
from reporeins_runtime import store

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
RULE = "---\nglobs: '*.py'\n---\nText\n"


def test_old_mac_line_ends_keep_an_agents_limits(source):
    agent = source({"agents/a.md": "---\rtools: [read]\r---\rLook.\r"})["agents/a"]
    assert (agent.tools, agent.body) == (("read",), "Look.\n")


def test_a_server_in_json_may_have_comments(source):
    text = '// ours\n{\n\t"command": "a//b", /* why:\n*/ "args": [1.10,],\n}\n'
    server = source({"mcp/a.json": text})["mcp/a"]
    assert (server.command, server.args) == ("a//b", ("1.10",))


def test_what_macos_does_to_names_changes_nothing(source):
    skill = source({"skills/cafe\u0301/SKILL.md": "Do.", "skills/cafe\u0301/._SKILL.md": "\0"})
    assert skill["skills/caf\u00e9"].resources == ()


def test_two_outputs_that_differ_only_in_case_are_refused(project):
    repo = project()
    for path, text in {
        "base/SKILL.md": "---\nabstract: true\n---\nDo.",
        "base/Notes.md": "One",
        "own/SKILL.md": "---\nextends: base\n---\n",
        "own/notes.md": "Two",
    }.items():
        repo.write(f".reporeins/skills/{path}", text)
    before = repo.snapshot()
    assert "Notes.md only in case" in repo.run("compile").err
    assert repo.snapshot() == before


@pytest.mark.parametrize("text", ["", '{"steps": [{}]}', "[]"])
def test_a_damaged_journal_is_named(project, text):
    repo = project()
    repo.write(".reporeins/local/state/journal.json", text)
    assert "journal.json: is damaged" in repo.run("compile").err


@posix
def test_a_stored_file_keeps_its_mode_and_survives_a_full_disk(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "stored" / "task.md"
    store.write_text(str(path), "one")
    path.chmod(0o600)
    store.write_text(str(path), "two")
    monkeypatch.setattr(os, "replace", full)
    with pytest.raises(OSError, match=r"No space.*task\.md"):
        store.write_text(str(path), "three")
    assert os.listdir(path.parent) == ["task.md"]
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("two", 0o600)


def test_a_folder_that_cannot_be_written_is_named_and_can_still_be_checked(project, monkeypatch):
    def read_only(path, **_):
        raise OSError(errno.EROFS, "Read-only file system", path)

    repo = project()
    monkeypatch.setattr(os, "makedirs", read_only)
    repo.run("check", "--full").ok()
    repo.write(".reporeins/rules/a.md", RULE)
    assert "state: Read-only file system\n  Mend the cause" in repo.run("compile").err


def test_a_worktree_and_a_submodule_are_projects_of_their_own(project, tmp_path):
    repo = project({".reporeins/rules/a.md": RULE})
    repo.commit()
    repo.git("worktree", "add", "-q", str(tmp_path / "tree"))
    outer = repo.clone("outer")
    outer.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(repo.root), "sub")
    for inner in (Repo(tmp_path / "tree"), Repo(outer.root / "sub")):
        inner.run("check").ok()
        inner.write(".reporeins/rules/b.md", RULE)
        inner.run("compile", cwd=".toy").ok()
        assert inner.exists(".toy/rules/b.md")
    assert not repo.exists(".toy/rules/b.md")
    assert not outer.exists(".toy/rules/b.md")


@posix
def test_an_ascii_locale_with_no_home_or_git_compiles_the_same(make_repo):
    repo = make_repo({".reporeins/rules/caf\u00e9.md": RULE})
    repo.init(harness="claude")
    bare = ("env", "-i", "LC_ALL=C", "PYTHONUTF8=0", "PYTHONCOERCECLOCALE=0", "PATH=/absent")
    repo.spawn(*bare, sys.executable, "-m", "reporeins", "check", "--full").ok()


@posix
def test_looking_at_a_clone_executes_none_of_its_code(make_repo, tmp_path, monkeypatch):
    ran = tmp_path / "ran"
    python = f"open({str(ran)!r}, 'w')\ndef stop(event): pass\n"
    modules = ("setup.py", "conftest.py", "sitecustomize.py", ".reporeins/hooks/own.py")
    repo = make_repo({**dict.fromkeys(modules, python), "pyproject.toml": "[project]\nname='a'\n"})
    repo.init(harness="claude,cursor")
    for module in (repo.root / ".reporeins").rglob("*.py"):
        module.write_text(python)
    for program in ("git", "gradlew", "monitor", ".git/hooks/post-index-change"):
        repo.write(program, f"#!/bin/sh\n: > '{ran}'\n")
        (repo.root / program).chmod(0o755)
    repo.git("config", "core.fsmonitor", "./monitor")
    monkeypatch.setenv("PATH", f".{os.pathsep}{os.environ['PATH']}")
    for command, code in (("check", 1), ("list", 0), ("explain", 0), ("detect", 0)):
        outcome = repo.run(command)
        assert (outcome.code, outcome.err, ran.exists()) == (code, "", False), command


def test_a_source_folder_may_have_another_letter_case(project):
    repo = project()
    for text in ("Count in cents.", "Count in pence."):
        repo.write(".reporeins/Rules/money.md", text)
        assert repo.run("check").code == 1
        repo.run("compile").ok()
        assert text in repo.read("AGENTS.md")
