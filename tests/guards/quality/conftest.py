import pytest


@pytest.fixture
def project(make_repo):
    """A compiled and committed project. `config` is YAML to add to its config."""

    def make(files=None, config="", **options):
        settings = {".reporeins/config.yaml": f"version: 1\nharnesses: [claude]\n{config}"}
        repo = make_repo(
            {".gitignore": ".env\n.env.local\n", **settings, **(files or {})}, **options
        )
        repo.run("compile").ok()
        if options.get("git", True):
            repo.commit("Start")
        return repo

    return make
