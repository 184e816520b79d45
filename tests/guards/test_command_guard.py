"""The command guard's verdicts that depend on the disk, and the upkeep of its tables."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from reporeins_guard_command.runtime.guard import check
from reporeins_guard_command.runtime.programs import PROGRAMS
from reporeins_guard_command.runtime.rules import RULES
from reporeins_runtime.shell.phrases import rows_for
from tests.guards.corpus import add_files, git, make_project, shell_event


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = make_project(tmp_path_factory.mktemp("command"))
    add_files(root, {"bin/deploy": "", "reset.sql": "-- start again\nDROP TABLE users;\n"})
    git(root, "add", "bin")
    add_files(root, {".git/info/exclude": "rendered/\ndata/\n", "rendered/a": "", "data/a": ""})
    add_files(root, {"out/a.js": "", "draft/new.py": "", "shot-1.png": ""})
    (root / "build/link").symlink_to(root / "src")
    return root


def rules(root, command, **more):
    return {verdict.rule for verdict in check(shell_event(root, command, **more))}


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("rm -rf bin", "delete-work"),
        ("rm -rf draft", "delete-work"),
        ("rm -rf data", "delete-work"),
        ("rm src/app.py", "delete-work"),
        (": > src/app.py", "delete-work"),
        ("sed s/a/b/ src/app.py > src/app.py", "delete-work"),
        ("cat src/app.py | sort | uniq > src/app.py", "delete-work"),
        ("rm .env", "delete-work"),
        ("docker run -itv data:/d:rw alpine rm -rf /d/x", "delete-outside"),
        ("docker run -v data:/srv/d alpine sh -c 'rm -rf /s*'", "delete-outside"),
        ("docker run -v $PWD:/w alpine rm -rf src", "delete-unknown"),
        ("docker run --mount type=bind,src=/,dst=/h alpine rm -rf /h/etc", "delete-outside"),
        ("docker run -v $VOLUME alpine rm -rf /usr/x", "delete-outside"),
        ("docker run $FLAGS $IMAGE rm -rf /usr/x", "delete-outside"),
        ("docker run --volumes-from db alpine rm -rf /usr/x", "delete-outside"),
        ("docker compose run db rm -rf /usr/x", "delete-outside"),
        ("docker run alpine ssh host rm -rf /usr/x", "delete-outside"),
        ("kubectl -n get drain node-1", "kubernetes"),
        ("kubectl --insecure-skip-tls-verify delete ns shop", "kubernetes"),
        ("rm -rf build/link/", "delete-work"),
        ("mv src old && rm -rf old", "delete-work"),
        ("find . -name '*.md' -delete", "delete-work"),
        ("rm -rf ../sibling", "delete-outside"),
        ("rm -rf /tmp/*", "wipe"),
        ("rm -rf ..", "wipe"),
        ("rm -rf ../re*", "wipe"),
        ("rm -rf .git", "wipe"),
        ("rm -rf $OUT/", "delete-unknown"),
        ("rm -rf build 'unclosed", "delete-unknown"),
        ("mv ~/.ssh /tmp/keys", "overwrite"),
        ("echo x >> /etc/hosts", "overwrite"),
        ("chmod -R 777 .", "permissions"),
        ("dd if=/dev/zero of=/dev/sda", "disk"),
        (":(){ :|:& };:", "too-deep"),
        ("psql -f reset.sql", "database"),
        ("cat reset.sql | mysql shop", "database"),
        ("sqlite3 app.db < reset.sql", "database"),
        ("psql -c 'delete from users where 1=1'", "database"),
        ("kubectl delete ns shop --dry-run=none", "kubernetes"),
        ("terraform destroy; echo 'unclosed", "infrastructure"),
        ("gh api -XDELETE repos/acme/shop", "forge"),
        ("echo " + "$(" * 500 + ")" * 500, "too-deep"),
    ],
    ids=lambda value: value[:50],
)
def test_stops(root, command, rule):
    assert rules(root, command) == {f"command.{rule}"}


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf rendered",
        "rm -rf out",
        "rm -rf never-made",
        "rm -rf build/link",
        "rm README.md draft/new.py",
        "rm shot-*.png",
        "rm -rf $OUT/node_modules",
        "rm -rf /tmp/scratch ~/.cache/pip",
        "psql -f migrations/0001_init.sql",
        "psql -c 'explain delete from users'",
        "docker run --rm alpine echo volume rm",
        "docker run --rm alpine rm -rf /usr/x",
        "docker run --rm -v $PWD:/w alpine sh -c 'rm -rf /usr/x /work'",
        "kubectl -n drain get pods",
        "make -C deploy test",
        "pnpm --filter publish build",
        "sort -uo src/app.py src/app.py",
        "sort src/app.py | sponge src/app.py",
        "sort src/app.py > /tmp/a && cat /tmp/a > src/app.py",
        "echo 'unclosed",
    ],
)
def test_passes(root, command):
    assert rules(root, command) == set()


def test_a_home_folder_under_the_temp_folder_is_no_scratch(root, monkeypatch):
    monkeypatch.setenv("HOME", "/tmp/fresh-home")
    assert rules(root, "rm -rf ~/notes") == {"command.delete-outside"}


def test_without_git_a_folder_is_judged_by_its_name(tmp_path):
    add_files(tmp_path, {"notes/a.md": "", "dist/a.js": ""})
    assert rules(tmp_path, "rm -rf notes") == {"command.delete-work"}
    assert rules(tmp_path, "rm -rf dist") == set()


def test_each_target_has_its_own_verdict_for_policy_to_exempt(root):
    verdicts = check(shell_event(root, "rm -rf docs build infra"))
    assert [Path(verdict.path).name for verdict in verdicts] == ["docs", "infra"]


def test_a_reason_repeats_no_free_text(root):
    (verdict,) = check(shell_event(root, "dropdb -U admin private-name"))
    assert "private-name" not in verdict.reason


@pytest.mark.parametrize("family", PROGRAMS)
def test_the_index_lists_the_programs_of_each_table(family):
    table = import_module(f"reporeins_guard_command.runtime.tables.{family}").TABLE
    heads = [
        line.split()[0] for text in table.values() for line in text.splitlines() if line[:1].strip()
    ]
    programs = {name for head in heads for name in head.removesuffix(":").split("|")}
    assert programs == set(PROGRAMS[family].split())
    assert all(rows_for(table, program) for program in programs)
    assert set(table) <= set(RULES.rules)


def test_an_everyday_command_loads_no_table(root):
    code = """
import sys
sys.modules.pop("re", None)
from reporeins_guard_command.runtime.guard import check
from reporeins_runtime.event import Event
from reporeins_runtime.workspace import Workspace
list(check(Event("before_tool", Workspace("."), command='ls "$PWD" | wc -l')))
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    ours = {name.rpartition(".")[2] for name in loaded if "guard_command.runtime." in name}
    assert ours == {"guard", "programs"}
    assert "re" not in loaded
