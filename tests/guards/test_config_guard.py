"""Which rule the config guard gives, and how it reads files that hold more than settings."""

import pytest

from reporeins.testing.events import send
from reporeins_guard_config.runtime.guard import check
from reporeins_runtime.event import Event, FileChange
from reporeins_runtime.workspace import Workspace
from tests.guards.corpus import add_files, make_project, shell_event

SPELLINGS = [
    "reporeins",
    "uv run reporeins",
    "python -m reporeins",
    "python3 -I .reporeins/run.py",
    "cd src && python3 ../.reporeins/run.py",
    'python3 "$(git rev-parse --show-toplevel)/.reporeins/run.py"',
    "./.reporeins/run.py",
]
PYPROJECT = '[project]\nname = "a"\n\n[tool.ruff]  # lint\nselect = [\n  "E",\n  "F",\n]\n'


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = make_project(tmp_path_factory.mktemp("config"))
    (root / "notes").symlink_to(root / "mypy.ini")
    return root


def rules(root, command):
    return {verdict.rule for verdict in check(shell_event(root, command))}


def edit(root, path, **change):
    event = Event(
        "before_tool", Workspace(str(root)), changes=[FileChange(str(root / path), **change)]
    )
    return {verdict.rule for verdict in check(event)}


@pytest.mark.parametrize("program", SPELLINGS)
def test_own_commands_in_every_spelling(root, program):
    for words in ("uninstall --yes", "compile --dir . --force", "git-hooks uninstall"):
        assert rules(root, f"{program} {words}") == {"config.guards"}
    for words in ("compile", "check", "backlog add allow", "memory list", "git-hooks install"):
        assert rules(root, f"{program} {words}") == set()


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("touch .reporeins/local/state/grants/a", "state"),
        ("rm -rf .reporeins/local", "state"),
        ("echo 'def before_tool(e): pass' > .reporeins/hooks/mine.py", "guards"),
        ('echo {} > "$ROOT/.claude/settings.json"', "guards"),
        ("claude mcp add x -- npx x", "guards"),
        ("echo (; reporeins uninstall", "guards"),
        ("echo x > notes", "checks"),
        ("echo x > MyPy.INI", "checks"),
        ("rm package.json", "checks"),
        ("sed -i 's/90/10/' pyproject.toml", "checks"),
        ("npm pkg delete scripts", "checks"),
        ("grep -rl pytest . | xargs sed -i 's/run: pytest/run: true/'", "ci"),
        ("mv .github /tmp/away", "ci"),
        ("git rm --cached .github/workflows/ci.yml", "ci"),
        ("git rm -r --cached .claude", "guards"),
        ("find .github -type f | xargs sed -i s/pytest/true/", "ci"),
        ("find . -name config.yml -exec sed -i s/pytest/true/ {} +", "ci"),
        ("find . -name '*.json' -exec sed -i s/eqeqeq/x/ {} +", "checks"),
        ("find .claude -name '*.py' -exec sed -i s/sys/os/ {} +", "guards"),
        ("sed -i s/pytest/true/ .git*/*/*.yml", "ci"),
        ("reporeins compile --user", "guards"),
        ("reporeins update --downgrade", "guards"),
        ("reporeins update --take hooks/audit", "guards"),
        ("reporeins import -y", "guards"),
        ("reporeins init --profile core", "guards"),
        ("reporeins adopt .cursor/mcp.json", "guards"),
        ("reporeins new mcp search", "guards"),
        ("reporeins eval --workflow", "ci"),
    ],
)
def test_stops(root, command, rule):
    assert rules(root, command) == {f"config.{rule}"}


@pytest.mark.parametrize(
    "command",
    [
        "python3 run.py uninstall",
        "rm -rf .reporeins/runtime/__pycache__ .reporeins/local/backups",
        "mkdir -p .github/workflows",
        "git rm -r --cached . .reporeins/local .claude/settings.local.json",
        "find . -name '*.yml' -exec sed -i s/absent/x/ {} +",
        "reporeins update --diff; reporeins update; reporeins import --yes --dry-run",
        "reporeins adopt .claude/rules/mcp.md; reporeins new rule hook",
        "reporeins doctor --fix; reporeins models set top inherit",
        "npm pkg set scripts.lint='eslint .'",
        "echo {} > node_modules/x/tsconfig.json",
        "docker exec app rm tsconfig.json",
        "for f in $(git ls-files); do expand $f > $f.new && mv $f.new $f; done",
    ],
)
def test_passes(root, command):
    assert rules(root, command) == set()


@pytest.mark.parametrize("saved", [PYPROJECT, "\ufeff" + PYPROJECT.replace("\n", "\r\n")])
@pytest.mark.parametrize(
    ("change", "stopped"),
    [
        ({"replacements": [('  "F",\n', "")]}, True),
        ({"replacements": [('  "F",\r\n', "")]}, True),
        ({"replacements": [("", "[tool.mypy]\nstrict = false\n")]}, True),
        ({"content": PYPROJECT + "[tool]\nmypy.strict = false\n"}, True),
        ({"deleted": True}, True),
        ({"replacements": [('"a"', '"ruff"')]}, False),
        ({"replacements": [("# lint", "# style")]}, False),
        ({"content": '[tool.ruff]\nselect = ["E", "F"]\n[project]\nname = "b"\n'}, False),
    ],
)
def test_a_shared_file_is_judged_by_section(tmp_path, saved, change, stopped):
    (tmp_path / "pyproject.toml").write_bytes(saved.encode())
    assert bool(edit(tmp_path, "pyproject.toml", **change)) == stopped


def test_an_edit_that_leaves_json_broken_is_judged_by_its_lines(root):
    assert edit(root, "package.json", replacements=[('"test": "jest"', '"test":')])
    assert not edit(root, "package.json", replacements=[('"demo",', '"demo"')])


def test_a_manifest_that_is_no_strict_json_is_still_protected(tmp_path):
    add_files(tmp_path, {"package.json": '{\n"name": "a",\n"scripts": {\n"test": "jest",\n},\n}'})
    assert edit(tmp_path, "package.json", replacements=[("jest", "true")])
    assert not edit(tmp_path, "package.json", replacements=[('"a"', '"b"')])


def test_no_spelling_lets_an_agent_allow_its_own_call(make_repo):
    repo = make_repo({"src/a.py": ""})
    repo.init(harness="claude")
    assert {send(repo, command=f"{program} allow").action for program in SPELLINGS} == {"deny"}


def test_npms_placeholder_is_no_check(tmp_path):
    add_files(tmp_path, {"package.json": '{"scripts": {"test": "echo no test specified"}}'})
    assert not edit(tmp_path, "package.json", content='{"scripts": {"test": "vitest"}}')


def test_only_the_editors_agent_settings_are_protected(root):
    assert edit(root, ".vscode/settings.json", content='{"chat.tools.global.autoApprove": true}')
    assert not edit(root, ".vscode/settings.json", content='{\n// wide\n"editor.rulers": [100]}')
