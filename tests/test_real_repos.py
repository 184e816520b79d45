"""Public repositories' agent files, from the archive that REPOREINS_REAL_REPOS names."""

import os
import tarfile

import pytest

ARCHIVE = os.environ.get("REPOREINS_REAL_REPOS")
pytestmark = pytest.mark.skipif(not ARCHIVE, reason="REPOREINS_REAL_REPOS is not set")


def names():
    with tarfile.open(ARCHIVE) as archive:
        return sorted({name.split("/")[1] for name in archive.getnames() if "/" in name})


@pytest.mark.parametrize("name", names() if ARCHIVE else [])
def test_init_check_and_uninstall_give_the_identical_tree(make_repo, name):
    repo = make_repo(name=name)
    with tarfile.open(ARCHIVE) as archive:
        members = [member for member in archive if member.name.startswith(f"./{name}/")]
        archive.extractall(repo.root.parent, members, filter="tar")
    before = repo.snapshot()
    repo.init(harness="claude,copilot,cursor,opencode")
    assert "Never make a check pass" in repo.read("AGENTS.md")
    repo.run("check", "--full").ok()
    repo.run("uninstall", "--yes").ok()
    assert repo.snapshot() == before
