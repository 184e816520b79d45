"""What an install for every harness leaves around the user's files."""

import sys

import pytest


def test_it_hides_only_its_own_files_and_adds_no_nested_instructions(make_repo):
    theirs = ["pkg/AGENTS.md", ".claude/skills/mine/SKILL.md", ".cursor/notes.md", "local/a.md"]
    theirs += ["pkg/.claude/settings.local.json", ".reporeins/rules/local/AGENTS.md"]
    repo = make_repo(dict.fromkeys([*theirs, "src/api/a.py"], "{}\n"))
    repo.write(".reporeins/rules/api.md", "---\nglobs: src/api/**\n---\nBe exact.\n")
    nested = make_repo({"AGENTS.md": "KEEP ME\n"}, name=f"{repo.root.name}/vendor/y")
    before = nested.snapshot()
    repo.init(harness="claude,codex,copilot,cursor,hermes,junie,opencode")

    seen = repo.git("ls-files", "--cached", "--others", "--exclude-standard").splitlines()

    assert set(theirs) <= set(seen)
    assert {path for path in seen if path.endswith("AGENTS.md")} - set(theirs) == {"AGENTS.md"}
    assert nested.root.is_relative_to(repo.root)
    assert nested.snapshot() == before


@pytest.mark.parametrize(
    "arguments",
    ["check --select=ALL", "check .reporeins/run.py", "format --check .reporeins/run.py"],
)
def test_vendored_code_passes_the_project_s_own_ruff(make_repo, arguments):
    repo = make_repo({"ruff.toml": 'line-length = 40\nlint.select = ["E"]\n'})
    repo.run("init", "--yes", "--harness", "claude").ok()
    repo.spawn(sys.executable, "-m", "ruff", *arguments.split()).ok()
