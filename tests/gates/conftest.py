import pytest


@pytest.fixture
def project(make_repo):
    """Makes a compiled, committed project from its files and more lines of config."""

    def project(files=None, config="", harnesses="claude"):
        settings = {".reporeins/config.yaml": f"harnesses: [{harnesses}]\n{config}\n"}
        repo = make_repo({"src/app.py": "print()\n", **(files or {}), **settings})
        repo.run("compile").ok()
        repo.commit()
        return repo

    return project


@pytest.fixture
def findings():
    """What one gate finds, each as `name:line: message`."""

    def findings(repo, *args):
        outcome = repo.run("gate", *args, "--json")
        found = outcome.json["gates"][0]["findings"]
        assert outcome.code == bool(found)
        return [f"{f['file'].rpartition('/')[2]}:{f['line']}: {f['message']}" for f in found]

    return findings
