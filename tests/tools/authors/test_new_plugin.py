import pytest

from tests.tools.authors.kit import PYTHON, install

KINDS = ("stack", "guard", "harness")


def test_each_kind_installs_and_passes_its_own_tests(make_repo, monkeypatch):
    repo = make_repo(git=False)
    for kind in KINDS:
        repo.run("new", "plugin", "Acme Cloud", "--kind", kind).ok()
    packages = sorted(path.name for path in repo.root.iterdir())
    assert packages == [f"reporeins-{kind}-acme-cloud" for kind in sorted(KINDS)]
    install(repo, monkeypatch, *(f"./{name}" for name in packages))
    tests = repo.spawn(*PYTHON, "-m", "pytest", "-c", f"{packages[0]}/pyproject.toml", *packages)
    assert " 15 passed in " in tests.ok().out


@pytest.mark.parametrize(
    ("name", "kind", "cause"),
    [
        ("mine", "stack", "exists already"),
        ("reporeins-stack-go", "stack", "'stack-go' is in use"),
        ("runtime", "harness", "'runtime' is in use"),
        ("../up", "guard", "cannot be a plugin's name"),
        ('a"b', "guard", "cannot be a plugin's name"),
    ],
)
def test_a_name_that_cannot_be_used_writes_nothing(make_repo, name, kind, cause):
    repo = make_repo({"reporeins-stack-mine/README.md": "Mine.\n"})
    before = repo.snapshot()
    assert cause in repo.run("new", "plugin", name, "--kind", kind).err
    assert "would create" in repo.run("new", "plugin", "free", "--kind", kind, "--dry-run").ok().out
    assert repo.snapshot() == before
