"""Which stacks and areas a repository shows."""

import json

import pytest


def npm(**fields):
    return json.dumps(fields)


def found(make_repo, files):
    return make_repo(files, git=False).run("detect", "--json").ok().json


WEB_PROJECT = '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>'
SIGHTINGS = [
    ({"requirements.txt": "Flask>=3\n"}, "python", "back"),
    ({"requirements.txt": "flask==3.0\n    # via mlflow\n"}, "python", ""),
    ({"pyproject.toml": '[dependency-groups]\ndev = ["fastapi"]\n'}, "python", ""),
    ({"package.json": npm(dependencies={"vue": "3"})}, "js", "front"),
    ({"tsconfig.json": "{}"}, "ts", ""),
    ({"services/api/package.json": npm(dependencies={"express": "5"})}, "js node", "back"),
    ({"package.json": npm(bin="cli.js", dependencies={"ink": "5"})}, "js node react", ""),
    ({"package.json": npm(dependencies={"react": "19", "react-dom": "19"})}, "js react", "front"),
    ({"package.json": npm(dependencies={"pg": "8", "react": "19"})}, "js react", "back"),
    ({"angular.json": "{}"}, "angular", "front"),
    ({"index.html": "", "site.css": ""}, "css", "front"),
    ({"src/Api/Api.csproj": WEB_PROJECT}, "dotnet", "back"),
    ({"global.json": '{"theme": "dark"}'}, "", ""),
    ({"infra/main.bicep": ""}, "azure", "infra"),
    ({"requirements.txt": "azure_cosmos\n"}, "azure cosmos python", "back"),
    ({"main.tf": 'provider "azurerm" {}\n'}, "azure terraform", "infra"),
    ({".github/workflows/ci.yaml": "on: push\n"}, "github", ""),
    ({".github/workflows/cd.yml": "- uses: azure/login@v2\n"}, "github", "ops"),
    ({".github/workflows/copilot-setup-steps.yml": "jobs:\n  copilot-setup-steps:\n"}, "", ""),
    ({"Cargo.toml": '[dependencies]\nrmcp = "1"\naxum = "0.8"\n'}, "mcp rust", "back"),
    ({".mcp.json": "{}"}, "", ""),
    ({"weather/plugin.yaml": "name: weather\nprovides_tools: [forecast]\n"}, "hermes", ""),
    ({"plugin.yaml": "name: helm-diff\n"}, "", ""),
    ({"go.mod": "module a\nrequire github.com/gin-gonic/gin v1.9.0\n"}, "go", "back"),
    ({"go.mod": "module a\nrequire github.com/gin-gonic/gin v1.9.0 // indirect\n"}, "go", ""),
    ({"build.gradle": "api 'org.springframework.boot:spring-boot-starter-web'"}, "java", "back"),
    ({"notes/dockerfile.md": "# Images\n"}, "", ""),
    ({"Dockerfile.dev": "FROM node\n"}, "docker", ""),
    ({"Dockerfile": ""}, "docker", ""),
    ({"compose.yaml": "", "chart/Chart.yaml": ""}, "docker", "ops"),
]


@pytest.mark.parametrize(("files", "stacks", "areas"), SIGHTINGS)
def test_a_stack_and_its_area_come_with_evidence(make_repo, files, stacks, areas):
    result = found(make_repo, files)
    assert (result["stacks"], result["profiles"][1:]) == (stacks.split(), areas.split())
    for signal in result["signals"]:
        if signal["kind"] != "harness":
            assert signal["evidence"].partition(":")[0] in files


@pytest.mark.parametrize(
    "folder",
    ["vendor/x", "third_party", "Examples/a", "tests/app", "src/testdata", "docs", ".devcontainer"],
)
def test_what_is_not_the_project_shows_nothing(make_repo, folder):
    files = {f"{folder}/{path}": text for case, *_ in SIGHTINGS for path, text in case.items()}
    result = found(make_repo, files)
    assert (result["stacks"], result["commands"]) == ([], {})


def test_ignored_and_deleted_files_show_nothing(make_repo):
    repo = make_repo({".gitignore": "cache/\n", "cache/go.mod": "", "Cargo.toml": ""})
    repo.commit()
    (repo.root / "Cargo.toml").unlink()
    assert repo.run("detect", "--json").json["stacks"] == []


def test_manifests_as_people_save_them_give_the_same_result(make_repo):
    clean = {
        "package.json": '{\n"scripts": {"build": "vite build"},\n"dependencies": {"vue": "3"}\n}\n',
        "pyproject.toml": '[project]\nname = "a"\ndependencies = ["Django"]\n',
        "go.mod": "module b\n\nrequire (\n\tgorm.io/gorm v1.0.0\n)\n",
        "Makefile": "test:\n\tpytest\n",
        "Taskfile.yml": "tasks:\n  lint:\n    cmds: [ruff check]\n",
    }
    saved = {path: "\ufeff" + text.replace("\n", "\r\n") for path, text in clean.items()}
    saved["package.json"] = saved["package.json"].replace('"3"}', '"3",} // pinned')
    assert found(make_repo, saved) == found(make_repo, clean)


def test_a_broken_manifest_is_named_with_its_line(make_repo):
    result = found(make_repo, {"package.json": '{\n"scripts": oops\n}'})
    [evidence] = [s["evidence"] for s in result["signals"] if s["kind"] == "stack"]
    assert "package.json (not read:" in evidence
    assert "line 2" in evidence


@pytest.mark.parametrize("value", [None, 3, "text", ["a", 1], {"a": None}])
def test_fields_of_the_wrong_type_are_passed_over(make_repo, value):
    keys = ("scripts", "workspaces", "dependencies", "packageManager", "devEngines", "name")
    files = {"package.json": json.dumps(dict.fromkeys(keys, value)), "a/package.json": "[]"}
    assert found(make_repo, files)["stacks"] == ["js"]


def test_nothing_of_the_repository_runs(make_repo):
    repo = make_repo(
        {
            "setup.py": "open('ran', 'w')\ninstall_requires = ['flask']\n",
            "Makefile": "X := $(shell touch ran)\ntest:\n\tpytest\n",
            "package.json": npm(scripts={"prepare": "touch ran"}),
        }
    )
    before = repo.snapshot()
    assert repo.run("detect", "--json").json["profiles"] == ["core", "back"]
    assert repo.snapshot() == before
