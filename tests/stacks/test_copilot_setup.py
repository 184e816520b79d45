"""The workflow that prepares Copilot's cloud agent."""

import os

import pytest
from ruamel.yaml import YAML

from reporeins.api.tree import Tree
from reporeins.pipeline import prepare

PATH = ".github/workflows/copilot-setup-steps.yml"
GO = {"go.mod": "module a\n"}
POLYGLOT = {
    **GO,
    ".golangci.yml": 'version: "2"\n',
    "pyproject.toml": '[project]\nrequires-python = ">=3.11"\n[tool.poetry]\n',
    "web/package.json": '{"packageManager": "pnpm@10.0.0", "scripts": {"test": "jest"}}',
    "web/tsconfig.json": "{}",
    "web/.nvmrc": "22\n",
    "Cargo.toml": "",
    "pom.xml": "<java.version>17</java.version>",
    "App.sln": "",
    "main.tf": "",
    "main.bicep": "",
}
JOB = "on: push\njobs:\n  copilot-setup-steps:\n    steps: [{run: make}]\n"


def seeded(make_repo, files):
    repo = make_repo(files)
    repo.init(harness="copilot")
    return repo


def steps(repo):
    return YAML(typ="safe").load(repo.read(PATH))["jobs"]["copilot-setup-steps"]["steps"]


def faults(repo):
    run = prepare(Tree(repo.root))
    findings = run.plugins.validate(run.compilation)
    return [(f.code, f.line) for f in findings if f.code.startswith("copilot.setup")]


def test_each_toolchain_is_set_up_once_before_the_dependencies(make_repo):
    repo = seeded(make_repo, POLYGLOT)
    found = steps(repo)
    actions = [(s["uses"].partition("@")[0], s.get("with")) for s in found if "uses" in s]
    assert actions == [
        ("actions/checkout", None),
        ("actions/setup-dotnet", {"dotnet-version": "8.0.x\n10.0.x"}),
        ("actions/setup-go", {"go-version-file": "go.mod"}),
        ("actions/setup-java", {"distribution": "temurin", "java-version": "17"}),
        ("actions/setup-node", {"node-version-file": "web/.nvmrc"}),
        ("actions/setup-python", {"python-version-file": "pyproject.toml"}),
        ("hashicorp/setup-terraform", {"terraform_version": "latest", "terraform_wrapper": False}),
    ]
    assert {"run": "pipx install poetry"} in found
    assert found[-1]["run"] == repo.run("detect", "--json").json["commands"]["install"]
    assert faults(repo) == []


def test_it_is_the_user_s_after_the_first_time(make_repo):
    repo = seeded(make_repo, GO)
    repo.write(PATH, JOB)
    repo.run("compile").ok()
    repo.run("check").ok()
    repo.run("uninstall", "--yes").ok()
    assert repo.read(PATH) == JOB


def test_with_nothing_to_install_there_is_no_file(make_repo):
    assert not seeded(make_repo, {}).exists(PATH)


def test_the_install_command_stays_text(make_repo):
    config = "commands:\n  install: 'echo \"a: b\" # ${{ github.token }}'\n"
    repo = seeded(make_repo, {".reporeins/config.yaml": config})
    assert steps(repo)[-1]["run"] == "echo \"a: b\" # ${{ '${{' }} github.token }}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\ufeff" + (JOB + "    timeout-minutes: 59\n").replace("\n", "\r\n"), []),
        (JOB + "    timeout-minutes: 60\n", [("copilot.setup-timeout", 5)]),
        (JOB + "    container: node\n", [("copilot.setup-key", 5)]),
        (JOB + "  other: {}\n", [("copilot.setup-job", 5)]),
        (JOB.replace("copilot-setup-steps", "setup"), [("copilot.setup-job", 2)]),
        (JOB.replace("steps: [{run: make}]", "runs-on: x"), [("copilot.setup-steps", 3)]),
        (JOB + "\tbad: tab\n", [("copilot.setup-syntax", 5)]),
        ("", [("copilot.setup-job", 1)]),
    ],
)
def test_what_the_cloud_agent_would_ignore_is_reported(make_repo, text, expected):
    repo = make_repo({PATH: text, ".reporeins/config.yaml": "harnesses: [copilot]\n"})
    assert faults(repo) == expected


@pytest.mark.skipif("REPOREINS_ACTIONLINT" not in os.environ, reason="needs REPOREINS_ACTIONLINT")
@pytest.mark.parametrize(
    "files",
    [POLYGLOT, {"uv.lock": "", "pyproject.toml": "", "package.json": "{}", "main.tofu": ""}],
)
def test_actionlint_accepts_it(make_repo, files):
    seeded(make_repo, files).spawn(os.environ["REPOREINS_ACTIONLINT"], PATH).ok()
