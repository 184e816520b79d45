import json

import pytest

from reporeins.digests import digest

RULES = {"rules/names.md": "Names.\n"}
GUARD = ".reporeins/runtime/reporeins_runtime/policy.py"


@pytest.fixture
def repo(install, make_repo):
    folder = install("1.0", RULES)
    repo = make_repo()
    repo.init(harness="claude")
    repo.package = folder
    return repo


def verified(repo):
    result = repo.run("verify", "--json")
    return result.code, {f["code"] for f in result.json["findings"] if f["severity"] != "info"}


def test_a_clean_install_passes_in_any_checkout(repo):
    repo.commit()
    result = repo.clone(crlf=True).run("verify", "--json").ok().json
    assert result["verified"]
    assert all(result["checked"].values())


def test_installed_bytes_are_held_against_the_record(repo):
    (repo.package / "__init__.py").write_text((repo.package / "__init__.py").read_text() + "#\n")
    (repo.package / "catalog/rules/names.md").unlink()
    (repo.package / "extra.py").write_text("")
    code, found = verified(repo)
    assert code == 1
    assert {"package.changed", "package.missing", "package.extra"} <= found


def test_a_rebuilt_package_is_held_against_the_lock(repo, install):
    install("1.0", {**RULES, "notes.txt": "Rebuilt, with a record to match.\n"})
    assert verified(repo) == (1, {"lock.digest"})
    install("1.1", RULES)
    assert verified(repo) == (1, {"lock.version"})


def test_vendored_code_is_held_against_its_source_whatever_the_lock_says(repo):
    lock = repo.read(".reporeins/lock.json")
    old = next(row["hash"] for row in json.loads(lock)["outputs"] if row["path"] == GUARD)
    repo.write(GUARD, "pass\n")
    repo.write(".reporeins/lock.json", lock.replace(old, digest(b"pass\n")))
    repo.write(".reporeins/runtime/json.py", "")
    code, found = verified(repo)
    assert code == 1
    assert {"vendored.changed", "vendored.extra"} <= found


def test_drift_is_reported_and_is_no_failure(repo):
    repo.write(".claude/agents/reviewer.md", "By hand.\n")
    repo.write(".reporeins/rules/new.md", "New.\n")
    assert verified(repo) == (0, {"drift.edited", "drift.stale"})
