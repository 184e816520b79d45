"""The command, the canary and the repairs."""

import os
import shutil
import sys
import tarfile
from pathlib import Path

import pytest

from reporeins.api import health
from tests.doctor.kit import change, codes, findings, setting
from tests.harnesses.kit import ALL
from tests.test_real_repos import ARCHIVE, names

EXAMPLES = Path(__file__).parents[2] / "examples"
WIRING = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "copilot": ".github/hooks/reporeins.json",
    "cursor": ".cursor/hooks.json",
    "opencode": ".opencode/plugins/reporeins.js",
}


def fake_python(tmp_path, monkeypatch, script):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python3").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "bin/python3").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")


def test_a_fresh_install_is_healthy_and_every_harness_runs_the_canary(
    make_repo, tmp_path, monkeypatch
):
    repo = make_repo({"sub/dir/a.txt": ""}, name="A B/repo")
    repo.init(harness=ALL, profile="full")
    repo.run("compile", "--user").ok()
    log = tmp_path / "calls"
    fake_python(tmp_path, monkeypatch, f'echo "$5" >> "{log}"; exec "{sys.executable}" "$@"')
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(repo.root))
    before = repo.snapshot()
    assert "Health 100/100: healthy." in repo.run("doctor", cwd="sub/dir").ok().out
    assert sorted(log.read_text().split()) == ALL.split(",")
    assert repo.snapshot() == before


@pytest.mark.parametrize("example", ["fastapi", "react", "terraform"])
def test_the_examples_are_healthy(make_repo, unfired, example):
    repo = make_repo()
    shutil.copytree(EXAMPLES / example, repo.root, dirs_exist_ok=True)
    repo.init(harness=ALL, profile="full")
    assert findings(repo) == []


@pytest.mark.skipif(not ARCHIVE, reason="REPOREINS_REAL_REPOS is not set")
@pytest.mark.parametrize("name", names() if ARCHIVE else [])
def test_real_repositories_have_no_critical_finding(make_repo, unfired, name):
    repo = make_repo(name=name)
    with tarfile.open(ARCHIVE) as archive:
        members = [member for member in archive if member.name.startswith(f"./{name}/")]
        archive.extractall(repo.root.parent, members, filter="tar")
    repo.init(harness=ALL)
    assert not health.examine(repo.root).critical


@pytest.mark.parametrize(
    ("script", "said"),
    [("exit 0", "said nothing"), ("echo too old >&2; exit 1", "too old"), ("echo hello", "hello")],
)
def test_an_interpreter_that_does_not_run_the_guards_is_critical(
    make_repo, tmp_path, monkeypatch, script, said
):
    repo = make_repo()
    repo.init(harness="claude")
    fake_python(tmp_path, monkeypatch, script)
    (found,) = findings(repo)
    assert (found["code"], found["severity"]) == ("canary.failed", "critical")
    assert said in found["message"]


def test_no_python_on_path_is_told_from_a_denial(make_repo, tmp_path, monkeypatch):
    repo = make_repo()
    repo.init(harness="copilot")
    monkeypatch.setenv("PATH", str(tmp_path / "empty"))
    (found,) = findings(repo)
    assert "Python 3.9+ is not on PATH" in found["message"]


@pytest.mark.parametrize("harness", WIRING)
def test_wiring_that_is_gone_or_altered_is_critical_and_repaired(make_repo, unfired, harness):
    repo = make_repo()
    repo.init(harness=harness)
    path = WIRING[harness]
    original = repo.read(path)
    repo.write(path, original.replace("-I", "-E"))
    assert "canary.altered" in codes(repo)
    assert not any(f["severity"] == "critical" for f in findings(repo, "--fix"))
    (repo.root / path).unlink()
    assert "canary.unwired" in codes(repo)
    assert findings(repo, "--fix") == []
    assert repo.read(path) == original


def test_each_guard_entry_counts_but_not_its_time_limit(make_repo, unfired):
    repo = make_repo()
    repo.init(harness="cursor")
    change(repo, WIRING["cursor"], lambda text: text.replace('"timeout": ', '"timeout": 1'))
    assert codes(repo) == {"drift.edited"}
    change(repo, WIRING["cursor"], lambda text: text.replace("^(?!Shell$)", "Read"))
    assert "canary.altered" in codes(repo)


def test_doctor_runs_none_of_the_repositorys_own_code(make_repo, tmp_path):
    mark = tmp_path / "ran"
    code = f"open({str(mark)!r}, 'w')\n"
    repo = make_repo({".reporeins/hooks/own.py": f"{code}def before_tool(event):\n    pass\n"})
    repo.init(harness="claude,cursor")
    change(repo, WIRING["cursor"], lambda text: text.replace("python3", f"touch {mark}; python3"))
    repo.write(".reporeins/runtime/reporeins_runtime/log/__init__.py", code)
    repo.write(".reporeins/runtime/time.py", code)
    assert codes(repo) == {"canary.altered", "runtime.stray", "drift.edited"}
    change(repo, ".reporeins/runtime/reporeins_runtime/main.py", lambda text: text + code)
    assert {"runtime.edited", "canary.unfired"} <= codes(repo)
    assert not any(f["severity"] == "critical" for f in findings(repo, "--fix"))
    assert not mark.exists()


def test_a_removed_launcher_is_critical(make_repo, unfired):
    repo = make_repo()
    repo.init(harness="claude")
    (repo.root / ".reporeins/run.py").unlink()
    assert codes(repo) == {"drift.missing", "canary.unfired"}
    assert findings(repo, "--fix") == []


def test_user_level_wiring_is_checked_but_never_repaired(make_repo, unfired):
    repo = make_repo()
    repo.init(harness="junie")
    repo.run("compile", "--user").ok()
    (Path.home() / ".junie/config.json").write_text("{}")
    (found,) = findings(repo, "--fix")
    assert (found["code"], found["fix"]) == ("canary.unwired", False)
    assert "--user" in found["remedy"]


def test_fix_backs_up_keeps_edited_content_and_checks_again(make_repo, unfired):
    repo = make_repo()
    repo.init(harness="claude,copilot")
    path, skill = WIRING["claude"], ".claude/skills/self-verify/SKILL.md"
    theirs = '"PreToolUse": [{"matcher": "", "hooks": []}, /* why */'
    change(repo, path, lambda text: "// mine\n" + text.replace('"PreToolUse": [', theirs))
    change(repo, skill, lambda text: text + "My edit.\n")
    broken, before = repo.read(path), repo.snapshot()
    assert "-// mine" in repo.run("doctor", "--fix", "--dry-run").out
    assert repo.snapshot() == before

    result = repo.run("doctor", "--fix", "--json").ok().json
    assert result["repaired"] == [path]
    assert Path(result["backups"][0], path).read_text() == broken
    assert '"matcher": "*"' in repo.read(path)
    assert "My edit." in repo.read(skill)
    assert "drift.edited" in {finding["code"] for finding in result["findings"]}


def test_the_score_counts_each_kind_once(make_repo, unfired):
    repo = make_repo({f".reporeins/rules/r{n}.md": "TODO write\n" for n in range(7)})
    repo.init(harness="claude")
    out = repo.run("doctor").ok().out
    assert "Health 95/100: 7 warning" in out
    assert "2 more of [source.placeholder]" in out
    change(repo, WIRING["claude"], setting(model=3))
    assert repo.run("doctor", "--json").json["score"] == 65


def test_a_project_that_does_not_compile_is_a_finding(make_repo):
    repo = make_repo()
    assert codes(repo) == {"compile.refused"}
    repo.init(harness="claude")
    repo.write(WIRING["claude"], '{\n"hooks": }')
    (found,) = findings(repo, "--fix", "--live")
    assert (found["file"], found["line"]) == (WIRING["claude"], 2)
    assert repo.run("doctor", "--json").json["score"] == 0


def test_a_client_that_is_missing_is_not_checked(make_repo, unfired, tmp_path, monkeypatch):
    repo = make_repo()
    repo.init(harness="claude,cursor")
    monkeypatch.setenv("PATH", str(tmp_path / "empty"))
    proofs = repo.run("doctor", "--live", "--json").ok().json["live"]
    assert [proof["status"] for proof in proofs] == ["not checked"] * 2


def test_a_repositorys_text_cannot_steer_the_terminal(make_repo, unfired):
    repo = make_repo()
    repo.init(harness="claude")
    change(repo, WIRING["claude"], setting(permissions={"defaultMode": "\x1b]0;x\x07"}))
    assert "'\\x1b]0;x\\x07' is no mode" in repo.run("doctor").out
