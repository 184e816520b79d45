"""Detection on public repositories. `REPOREINS_REAL_REPOS` names their archive."""

import os
import tarfile
import tomllib
from pathlib import Path

import pytest

from reporeins.testing import Repo

EXPECTED = tomllib.loads(Path(__file__).with_name("real_repos.toml").read_text())


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    archive = os.environ.get("REPOREINS_REAL_REPOS")
    if not archive:
        pytest.skip("REPOREINS_REAL_REPOS is not set")
    folder = tmp_path_factory.mktemp("real")
    with tarfile.open(archive) as tar:
        tar.extractall(folder, filter="tar")
    return folder


@pytest.mark.parametrize("name", EXPECTED)
def test_detection_agrees_with_the_manifests(unpacked, name):
    repo = Repo(unpacked / name)
    repo.git("init", "-q")
    found = repo.run("detect", "--json").ok().json
    actual = {"stacks": found["stacks"], "areas": found["profiles"][1:], **found["commands"]}
    assert actual == {"stacks": [], "areas": [], **EXPECTED[name]}
