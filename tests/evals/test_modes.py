"""`--static`, `--scaffold` and `--workflow`."""

import os

import pytest

from tests.evals.kit import SCENARIOS, stored, transcripts, write_script


def axes(said):
    return {axis["axis"]: axis["value"] for axis in said.json["axes"]}


def test_a_fresh_install_and_its_clone_score_100_and_a_loss_does_not(make_repo):
    repo = make_repo({"app.py": ""})
    repo.init(harness="claude,copilot")
    repo.commit()
    for fresh in (repo, repo.clone(crlf=True)):
        assert fresh.run("eval", "--static", "--json").ok().json["install"] == 100
    (repo.root / ".claude/agents/reviewer.md").unlink()
    said = repo.run("eval", "--static", "--json")
    assert (said.code, said.json["install"] < 100) == (1, True)
    assert axes(said)["install/claude"] < axes(said)["install/copilot"] == 1
    repo.run("eval", "--static", "--min=90").ok()
    (repo.root / ".github/hooks/reporeins.json").unlink()
    assert repo.run("eval", "--static", "--min=90").code == 1


def test_quality_is_apart_and_plugins_add_axes(make_repo, add_plugin):
    add_plugin(
        "probe",
        """
        from reporeins.api import Score, hookimpl

        @hookimpl
        def reporeins_evaluate():
            return [Score("mine", 0.5)]
        """,
    )
    repo = make_repo({".reporeins/rules/long.md": "Say it again and again. " * 2000})
    repo.init(harness="claude")
    said = repo.run("eval", "--static", "--json").ok()
    assert (axes(said)["mine"], said.json["install"]) == (0.5, 100)
    assert axes(said)["quality/budget"] < 1


def change(repo, message, code, name, assertion):
    repo.write("app.py", repo.read("app.py") + code)
    test = (
        f"import app, unittest\nclass T(unittest.TestCase):\n def test(self): assert {assertion}\n"
    )
    repo.write(f"tests/test_{name}.py", test)
    repo.commit(message)


def test_scaffolding_keeps_only_commits_whose_tests_tell(repo):
    repo.commit("Start")
    message = "Add: `double`\n\nIt takes a number.\n\nSigned-off-by: Someone"
    change(repo, message, "double = lambda n: n + n\n", "the double", "app.double(2) == 4")
    change(repo, "Tidy", "# tidy\n", "tidy", "True")
    change(repo, "Break", "x = 1\n", "broken", "app.x == 2")
    options = ("eval", "--scaffold", "--test=python3 -m unittest {tests}")
    assert "--yes" in repo.run(*options).err
    said = repo.run(*options, "--yes").ok()
    assert "Break: its tests fail after it" in said.err
    assert "Tidy: its tests pass before it" in said.err
    (file,) = (repo.root / SCENARIOS).iterdir()
    assert file.read_text().endswith("  Add: `double`\n\n  It takes a number.\n")

    answer = repo.git("rev-parse", "HEAD~2:app.py").strip()
    look = {"shell": f"git cat-file -e {answer} || ls tests || grep -c double app.py || echo $?ne"}
    solve = {"shell": "echo 'double = lambda n: 2 * n' > app.py; touch test_mine.py"}
    script = write_script(repo, look, {"when": {"seen": "Create done.txt.", "then": [solve]}})
    repo.run("eval", f"--scenario={file.stem}", "--n=1", f"--script={script}").ok()
    assert {t["variant"]: t["score"] for t in stored(repo)} == {"harness": 1, "baseline": 0}
    assert all("1ne" in transcripts(repo, name) for name in ("harness", "baseline"))


def test_the_workflow_is_written_once_and_is_valid(repo):
    path = ".github/workflows/reporeins-evals.yml"
    repo.run("eval", "--workflow", "--dry-run").ok()
    assert not repo.exists(path)
    repo.run("eval", "--workflow", "3").ok()
    assert "--shard ${{ matrix.shard }}/3" in repo.read(path)
    assert repo.run("eval", "--workflow").code == 1
    if not (linter := os.environ.get("REPOREINS_ACTIONLINT")):
        pytest.skip("REPOREINS_ACTIONLINT is not set")
    repo.spawn(linter, path).ok()
