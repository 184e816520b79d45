"""The GitHub workflows, the action and the pre-commit hooks."""

import os
import shlex
import subprocess
import sys

import pytest
from ruamel.yaml import YAML

from scripts.bundle import ROOT, members
from tests.test_packaging import installs

RULE = ".reporeins/rules/style.md"
needs_bash = pytest.mark.skipif(os.name == "nt", reason="it starts the steps as Linux does")


def load(path):
    return YAML(typ="safe").load(ROOT / path)


def run_step(step, cwd, **variables):
    """As the runner does, with `variables` for what its expressions give."""
    assert set(step["env"]) <= set(variables)
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)


@pytest.fixture
def project(make_repo):
    repo = make_repo({RULE: "Use tabs.\n"})
    repo.init(harness="claude")
    return repo


@pytest.mark.skipif("REPOREINS_ACTIONLINT" not in os.environ, reason="needs REPOREINS_ACTIONLINT")
def test_actionlint_accepts_the_workflows():
    files = [ROOT / ".github/workflows" / name for name in ("ci.yml", "release.yml")]
    subprocess.run([os.environ["REPOREINS_ACTIONLINT"], *files], cwd=ROOT, check=True)


def test_the_matrix_starts_at_the_oldest_python_and_signing_jobs_run_none_of_our_code():
    matrix = load(".github/workflows/ci.yml")["jobs"]["test"]["strategy"]["matrix"]
    assert f">={matrix['python'][0]}" == members()["core"]["project"]["requires-python"]
    jobs = load(".github/workflows/release.yml")["jobs"]
    signing = {name: job for name, job in jobs.items() if "id-token" in job.get("permissions", {})}
    assert list(signing) == ["attest", "publish"]
    assert "checkout" not in str(signing)


def test_a_release_has_two_files_for_each_member_and_needs_their_version(tmp_path):
    def release(tag):
        command = [sys.executable, ROOT / "scripts/release.py", tag, tmp_path]
        return subprocess.run(command, capture_output=True, text=True)

    assert "do not have the version" in release("v0.0.0").stderr
    assert not list(tmp_path.iterdir())
    release(f"v{members()['core']['project']['version']}").check_returncode()
    assert len(list(tmp_path.iterdir())) == 2 * len(members())


@needs_bash
def test_the_action_annotates_both_checks_and_fails_on_either(project):
    step, program = load("action.yml")["runs"]["steps"][-1], f"{sys.prefix}/bin/reporeins"

    def titles(gates):
        done = run_step(step, project.root, PROGRAM=program, GATES=gates)
        found = {line.split(",")[0] for line in done.stdout.splitlines() if line.startswith("::")}
        assert done.returncode == bool(found), done.stderr
        return sorted(title.removeprefix("::error title=") for title in found)

    project.run("new", "prd").ok()
    assert titles("none") == []
    assert titles("product docs") == ["gate docs"]
    project.write(RULE, "Use spaces.\n")
    assert titles("all") == ["gate docs", "reporeins check"]


@installs
@needs_bash
def test_the_action_installs_from_its_own_checkout(tmp_path):
    step, output = load("action.yml")["runs"]["steps"][1], tmp_path / "output"
    runner = {"RUNNER_TEMP": tmp_path, "RUNNER_OS": "Linux", "GITHUB_OUTPUT": output}
    inputs = {"PYTHON": sys.executable, "PLUGINS": "", "GITHUB_ACTION_PATH": ROOT}
    done = run_step(step, tmp_path, **runner, **inputs)
    assert done.returncode == 0, done.stderr
    program = output.read_text().strip().removeprefix("program=")
    subprocess.run([program, "gate", "--help"], cwd=tmp_path, check=True, capture_output=True)


def test_each_pre_commit_hook_passes_a_sound_project_and_fails_a_faulty_one(project):
    entries = [shlex.split(hook["entry"])[1:] for hook in load(".pre-commit-hooks.yaml")]
    assert [project.run(*entry).code for entry in entries] == [0, 0]
    project.write(RULE, "Use spaces.\n")
    project.run("new", "prd").ok()
    assert [project.run(*entry).code for entry in entries] == [1, 1]
