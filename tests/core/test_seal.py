"""The seal is a shortcut: it never changes a result."""

import os
import random
import shutil
from pathlib import Path

import pytest

from reporeins import installed, plugin_files
from reporeins.api.tree import Tree
from reporeins.seal import is_sealed

PATHS = [
    *(f".reporeins/{name}" for name in ("rules/a.md", "rules/b.md", "skills/s/SKILL.md")),
    *(".reporeins/skills/s/notes.md", ".toy/rules/a.md", ".toy/skills/s/SKILL.md", "TOY.md"),
]
TEXTS = ["One.\n", "Two.\n", "---\nglobs: a/*\n---\nOne.\n", "---\nglobs: a/*\n---\nTwo.\n", None]


def edit(repo, path, text):
    """Writes or removes a file. The clock stands still."""
    if text is None:
        (repo.root / path).unlink(missing_ok=True)
    else:
        repo.write(path, text)
        os.utime(repo.root / path, (1, 1))


def swap_unseen(file, old, new):
    """Changes a file's content, but not its size, inode or time."""
    before = file.stat()
    file.write_bytes(file.read_bytes().replace(old, new))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_in_one_clock_tick_are_seen(project, seed):
    choose = random.Random(seed).choice
    repo = project({"AGENTS.md": "One.\n"}, git=False)
    for _ in range(15):
        edit(repo, choose(PATHS), choose(TEXTS))
        assert repo.run("check").code == repo.run("check", "--full").code
        repo.run("compile", "--force")
        assert repo.run("check").code == repo.run("check", "--full").code


@pytest.mark.parametrize("path", [".reporeins/rules/a.md", ".toy/rules/a.md"])
def test_an_edit_of_the_same_size_and_time_is_seen(project, path):
    repo = project({PATHS[0]: TEXTS[2]}, git=False)
    assert is_sealed(Tree(repo.root), with_local=True)
    swap_unseen(repo.root / path, b"One.", b"Two.")
    assert repo.run("check").code == 1


def test_a_plugin_that_is_changed_in_place_breaks_the_seal(project, add_plugin):
    add_plugin("extra", "WORD = 'one'")
    repo = project(git=False)
    assert is_sealed(Tree(repo.root), with_local=True)
    module = installed.import_target(installed.entry_points()["extra"].target)
    swap_unseen(Path(module.__file__), b"one", b"two")
    plugin_files.package_files.cache_clear()  # as in the next process
    plugin_files._hashes.cache_clear()
    assert not is_sealed(Tree(repo.root), with_local=False)


def test_check_sees_what_a_replaced_plugin_writes(project, add_plugin):
    plugin = """
        from reporeins.api import File, hookimpl

        @hookimpl
        def reporeins_install():
            return [File("extra.txt", "{}")]
        """
    add_plugin("extra", plugin.format("one"))
    repo = project()
    add_plugin("extra", plugin.format("two"))
    assert "extra" in installed.entry_points()
    assert repo.run("check").code == 1


def test_the_first_compile_seals_the_project_for_every_clone(make_repo):
    repo = make_repo({".reporeins/rules/a.md": TEXTS[2]})
    repo.init(harness="claude,copilot,cursor,opencode", profile="full")
    repo.commit()
    assert is_sealed(Tree(repo.root), with_local=True)
    assert is_sealed(Tree(repo.clone(crlf=True).root), with_local=False)


def test_the_lock_stops_watching_a_file_that_is_gone(make_repo):
    repo = make_repo({".reporeins/skills/foo/SKILL.md": "Ours.\n"})
    repo.init(harness="cursor")
    before = repo.read(".reporeins/lock.json")
    repo.write(".claude/skills/foo/SKILL.md", "Theirs.\n")
    repo.run("compile").ok()
    shutil.rmtree(repo.root / ".claude")
    repo.run("compile").ok()
    assert repo.read(".reporeins/lock.json") == before
