"""The commands that `init` proposes. None in an expectation means that the role has none."""

import json

import pytest


def npm(scripts=None, **fields):
    return json.dumps({"scripts": scripts or {}, **fields})


JEST = npm({"test": "jest"})
CASES = {
    "pnpm by lock file": (
        {"package.json": JEST, "pnpm-lock.yaml": ""},
        {"install": "pnpm install", "test": "pnpm test"},
    ),
    "packageManager over a stale lock file": (
        {"package.json": npm({"test": "jest"}, packageManager="yarn@4"), "package-lock.json": ""},
        {"test": "yarn test"},
    ),
    "bun runs the script": ({"package.json": JEST, "bun.lock": ""}, {"test": "bun run test"}),
    "npm's placeholder": (
        {"package.json": npm({"test": 'echo "Error: no test specified" && exit 1'})},
        {"test": None},
    ),
    "vitest runs once": ({"package.json": npm({"test": "vitest"})}, {"test": "npm test -- --run"}),
    "a watcher gives way": (
        {"package.json": npm({"test": "jest --watch", "test:ci": "jest"})},
        {"test": "npm run test:ci"},
    ),
    "a lint that rewrites": (
        {"package.json": npm({"lint": "npm run fix", "fix": "eslint --fix ."})},
        {"lint": None},
    ),
    "project references": (
        {
            "package.json": npm(devDependencies={"typescript": "5"}),
            "tsconfig.json": '{"files": [], /* app */ "references": [{"path": "app"}]}',
        },
        {"typecheck": "npx tsc -b"},
    ),
    "a workspace runs from its root": (
        {"package.json": npm(workspaces=["packages/*"])}
        | {f"packages/{name}/package.json": JEST for name in "abcde"},
        {"install": "npm install", "test": "npm run test --workspaces --if-present"},
    ),
    "a member that watches": (
        {
            "package.json": npm(),
            "pnpm-workspace.yaml": "packages: ['apps/**']",
            "apps/a/package.json": npm({"test": "jest", "build": "tsc"}),
            "apps/b/package.json": npm({"test": "jest --watch"}),
        },
        {"test": None, "build": "pnpm -r run build"},
    ),
    "uv with the tool in an extra or a group": (
        {
            "uv.lock": "",
            "pyproject.toml": '[project.optional-dependencies]\ntest = ["pytest"]\n'
            '[dependency-groups]\nlint = ["ruff"]\n',
        },
        {"test": "uv run --extra test pytest", "lint": "uv run --group lint ruff check"},
    ),
    "poetry": (
        {"pyproject.toml": '[tool.poetry.group.dev.dependencies]\npytest = "8"\n'},
        {"install": "poetry install", "test": "poetry run pytest"},
    ),
    "pdm's script": (
        {"pyproject.toml": '[tool.pdm.scripts]\ntest = {cmd = "pytest -q"}\n'},
        {"test": "pdm run test"},
    ),
    "pip installs the tools too": (
        {"requirements.txt": "flask\n", "requirements-dev.txt": "pytest\n"},
        {
            "install": "python -m pip install -r requirements.txt -r requirements-dev.txt",
            "test": "python -m pytest",
        },
    ),
    "a tool that is configured but not declared": (
        {"requirements.txt": "flask\n", ".flake8": ""},
        {"install": "python -m pip install -r requirements.txt flake8", "lint": "python -m flake8"},
    ),
    "a module named setup": ({"app/setup.py": "def wizard(): ...\n"}, {"install": None}),
    "django": ({"Pipfile": "", "manage.py": ""}, {"test": "pipenv run python manage.py test"}),
    "a Makefile knows better": (
        {"go.mod": "module a\n", "Makefile": "test: generate\n\tgo test -tags x ./...\n"},
        {"test": "make test", "build": "go build ./..."},
    ),
    "a root runner covers every package": (
        {"justfile": "test:\n  cd web && npm test\n", "web/package.json": JEST},
        {"test": "just test"},
    ),
    "a front end beside a Go root": (
        {"go.mod": "module a\n", "my web/package.json": JEST},
        {
            "install": "go mod download && (cd 'my web' && npm install)",
            "test": "go test ./... && (cd 'my web' && npm test)",
        },
    ),
    "a nested Go module": (
        {"go.mod": "module a\n", "sdk/go.mod": "module b\n"},
        {"test": "go test ./... && (cd sdk && go test ./...)"},
    ),
    "too many packages": ({f"{name}/package.json": JEST for name in "abcd"}, {"test": None}),
    "a folder's name is no code": ({"$(id)/package.json": JEST}, {"test": None}),
    "cargo workspace": (
        {"Cargo.toml": "[workspace]\n", "a/Cargo.toml": "[package]\n"},
        {"test": "cargo test --workspace"},
    ),
    "maven wrapper": ({"pom.xml": "", "a/pom.xml": "", "mvnw": ""}, {"test": "./mvnw -B verify"}),
    "gradle wrapper": ({"settings.gradle.kts": "", "gradlew": ""}, {"test": "./gradlew test"}),
    "a solution beside a project": (
        {"App.sln": "", "App.csproj": "", "Lib/Lib.csproj": ""},
        {"build": "dotnet build ./App.sln"},
    ),
    "opentofu": (
        {"infra/main.tofu": "", "infra/modules/net/main.tf": ""},
        {"typecheck": "(cd infra && tofu validate)", "lint": "tofu fmt -check -recursive"},
    ),
    "a terraform test that reaches the cloud": (
        {"main.tf": "", "tests/a.tftest.hcl": 'run "a" {}\n'},
        {"test": None},
    ),
    "one real provider among mocks": (
        {
            "main.tf": 'resource "aws_s3_bucket" "a" {}\nresource "github_repository" "a" {}\n',
            "tests/a.tftest.hcl": 'mock_provider "aws" {}\nrun "a" {}\n',
        },
        {"test": None},
    ),
}


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_proposed_commands(make_repo, files, expected):
    commands = make_repo(files, git=False).run("detect", "--json").ok().json["commands"]
    assert {role: commands.get(role) for role in expected} == expected
