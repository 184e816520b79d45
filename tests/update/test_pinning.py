"""Teammates with different versions of a plugin."""

import pytest

pytestmark = pytest.mark.usefixtures("no_doctor")
OLD = "---\ndescription: Names\n---\nFirst.\n\nSecond.\n\nThird.\n"
NEW = OLD.replace("First.", "First, improved.")


@pytest.fixture
def repo(install, make_repo):
    install("1.0", {"rules/names.md": OLD})
    repo = make_repo()
    repo.init(harness="claude")
    return repo


@pytest.mark.parametrize(
    ("version", "words"),
    [("1.1", "reporeins update"), ("0.9", "Install house-rules==1.0"), ("1.0", "pins: house")],
)
def test_compile_and_check_do_not_move_the_project(repo, install, version, words):
    install(version, {"rules/names.md": NEW})
    before = repo.snapshot()
    for command in (["compile"], ["compile", "--force"], ["check"], ["init", "--yes"]):
        result = repo.run(*command)
        assert result.code == 1
        assert words in result.err
    assert repo.snapshot() == before
    repo.run("list").ok()


def test_another_version_with_the_same_result_is_no_obstacle(repo, install):
    lock = repo.read(".reporeins/lock.json")
    install("1.1", {"rules/names.md": OLD})
    repo.run("check").ok()
    repo.run("compile").ok()
    assert repo.read(".reporeins/lock.json") == lock
    assert "house-rules 1.0 -> 1.1" in repo.run("update").ok().out
    assert "nothing to do" in repo.run("update").ok().out


def test_update_goes_back_only_on_request(repo, install):
    install("0.9", {"rules/names.md": NEW})
    assert "older than the lock's 1.0" in repo.run("update").err
    repo.run("update", "--downgrade").ok()
    assert "improved" in repo.read("AGENTS.md")


def test_a_newly_selected_or_installed_catalog_is_pinned_by_compile(make_repo, install):
    repo = make_repo()
    repo.init(harness="claude")
    assert not repo.init(stack="go").err
    install("1.0", {"rules/names.md": OLD})
    assert "newly installed plugin 'house'" in repo.run("compile").ok().err
    install("1.0", {"rules/names.md": NEW})
    assert repo.run("compile").code == 1


@pytest.mark.parametrize("saved", [str, lambda t: "\ufeff" + t.replace("\n", "\r\n").rstrip()])
def test_an_override_of_a_plugins_item_is_merged(repo, install, saved):
    repo.write(".reporeins/rules/Names.MD", saved(OLD.replace("Third.", "Mine.")))
    repo.run("compile").ok()
    install("1.1", {"rules/names.md": NEW, "rules/extra.md": "---\noptional: true\n---\nMore.\n"})
    assert "rules/extra, if you list it" in repo.run("update").ok().out
    merged = repo.read(".reporeins/rules/Names.MD")
    assert merged.rstrip() == saved(NEW.replace("Third.", "Mine.")).rstrip()


def test_without_a_base_nothing_is_guessed(repo, install):
    install("1.1", {"rules/names.md": NEW})
    repo.write(".reporeins/rules/names.md", OLD.replace("Third.", "Mine."))
    for _ in range(2):
        assert "conflict: rules/names" in repo.run("update").out


@pytest.mark.parametrize(
    ("path", "theirs", "yours"),
    [
        (
            "names.md",
            OLD.replace("---\n", "---\nglobs: a/*\n", 1),
            OLD.replace("s\n", "s\nglobs: b/*\n"),
        ),
        (
            "names.md.jinja",
            OLD.replace("First.", "{{ project.name }}"),
            OLD.replace("Third", "Mine"),
        ),
    ],
)
def test_lines_that_merge_into_nonsense_are_a_conflict(repo, install, path, theirs, yours):
    repo.write(".reporeins/rules/names.md", yours)
    repo.run("compile").ok()
    install("1.1", {f"rules/{path}": theirs})
    assert "conflict: rules/names" in repo.run("update").out
    assert repo.read(".reporeins/rules/names.md") == yours
