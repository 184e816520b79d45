"""What the stacks add to a project, and the projects in `examples/`."""

import re
import shutil
from pathlib import Path

import pytest

from reporeins.api.cost import always_loaded
from reporeins.api.tree import Tree
from reporeins.pipeline import prepare

ROOT = Path(__file__).parents[2]
STACKS = sorted(folder.parent.name for folder in ROOT.glob("plugins/stacks/*/pyproject.toml"))
BUDGET = 120


def compiled(repo, stacks, commands="{}"):
    config = f"harnesses: [claude]\nstacks: [{', '.join(stacks)}]\ncommands: {commands}\n"
    repo.write(".reporeins/config.yaml", config)
    return prepare(Tree(repo.root)).compilation


def test_every_stack_has_a_scoped_rule_and_none_shadows_another(make_repo):
    compilation = compiled(make_repo(), STACKS)
    assert len(STACKS) == 18
    assert {rule.layer for rule in compilation.build.source.scoped_rules} >= set(STACKS)
    assert not compilation.notices
    paths = [str(p).partition("catalog")[2] for p in ROOT.glob("plugins/stacks/**/catalog/*/*")]
    assert len(paths) == len(set(paths))


@pytest.mark.parametrize(
    "stacks",
    ["python js ts react css docker github terraform", "dotnet azure cosmos angular js ts github"],
)
def test_a_wide_project_s_stacks_stay_in_budget(make_repo, stacks):
    repo, commands = make_repo(), "{install: uv sync && pnpm install}"
    before = always_loaded(compiled(repo, [], commands), "claude")
    after = always_loaded(compiled(repo, stacks.split(), commands), "claude")
    assert 0 < after - before <= BUDGET


@pytest.mark.parametrize(
    ("install", "expected"),
    [
        ("uv sync && (cd web && pnpm install)", ["pnpm add", "uv add"]),
        ("poetry install && npm install", ["poetry add"]),
        ("python -m pip install -e .", []),
    ],
)
def test_the_package_manager_is_named_where_it_is_not_the_default(make_repo, install, expected):
    text = compiled(make_repo(), ["js", "python"], f"{{install: '{install}'}}").instructions
    assert sorted(re.findall(r"dependencies with `([^`]+)`", text)) == expected


@pytest.mark.parametrize(
    ("name", "stacks", "area", "test", "rule"),
    [
        ("fastapi", "python", "back", "uv run pytest", "sql"),
        ("react", "css js react ts", "front", "npm test -- --run", "react"),
        ("terraform", "terraform", "infra", "terraform test", "terraform"),
    ],
)
def test_an_example_installs_and_uninstalls(make_repo, name, stacks, area, test, rule):
    repo = make_repo()
    litter = shutil.ignore_patterns("node_modules", ".venv", ".terraform")
    shutil.copytree(ROOT / "examples" / name, repo.root, ignore=litter, dirs_exist_ok=True)
    before = repo.snapshot()
    found = repo.run("detect", "--json").json
    assert (found["stacks"], found["profiles"]) == (stacks.split(), ["core", area])
    repo.init(harness="claude")
    assert f"`{test}`" in repo.read("AGENTS.md")
    assert repo.exists(f".claude/rules/{rule}.md")
    repo.run("check").ok()
    repo.run("uninstall", "--yes").ok()
    assert repo.snapshot() == before
