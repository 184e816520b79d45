"""A project with a backlog, for the tests of what builds on it."""

import pytest

from reporeins.testing import Repo
from reporeins_runtime.workspace import Workspace

CONFIG = ".reporeins/config.yaml"


class Tracked(Repo):
    def backlog(self, *args, **options):
        return self.run("backlog", *args, **options)

    def add(self, title, *options):
        return self.backlog("add", title, *options, "--json").ok().json["id"]

    def task(self, name):
        return self.backlog("show", name, "--json").ok().json

    def tasks(self):
        return self.backlog("list", "--all", "--json").ok().json

    def advance(self, name, *states):
        for state in states:
            self.backlog("move", name, state).ok()

    def worktree(self, name):
        path = self.root.parent / name
        self.git("worktree", "add", "-q", "-b", name, str(path))
        return Tracked(path)

    def gate(self, name):
        workspace = Workspace(str(self.root))
        gates = {k: v for offer in workspace.offered("gates") for k, v in offer(workspace).items()}
        return gates[name](workspace)


@pytest.fixture
def project(make_repo):
    def make(files=None, config="", harness="claude", git=True):
        files = {**(files or {}), CONFIG: f"harnesses: [{harness}]\n{config}"}
        repo = Tracked(make_repo(files, git=git).root)
        repo.run("compile").ok()
        return repo

    return make


def refused(outcome, *words):
    assert outcome.code == 1, outcome
    for word in words:
        assert word in outcome.err, outcome.err
