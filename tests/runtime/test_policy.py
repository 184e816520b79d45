import pytest

from reporeins.testing.events import send
from reporeins_runtime import globs


def test_rules_are_set_by_id_or_by_family(toy_project):
    repo = toy_project(policy={"rules": {"toy.risky": "deny", "toy.*": "off"}})
    assert send(repo, command="risky").action == "deny"
    assert not send(repo, command="forbidden").stopped
    assert [e["action"] for e in repo.run("guard", "log", "--json").json] == ["deny", "off"]


@pytest.mark.parametrize(
    ("rule", "said"),
    [("toy.risk", "Did you mean 'toy.risky'?"), ("runtime.canary", "cannot be changed")],
)
def test_a_rule_that_policy_cannot_set_is_refused_with_its_line(toy_project, rule, said):
    outcome = toy_project(compiles=False, policy={"rules": {rule: "off"}}).run("compile")
    assert outcome.code == 1
    assert "config.yaml:7:" in outcome.err
    assert said in outcome.err


def test_listed_commands_are_judged_as_the_shell_runs_them(toy_project):
    commands = ["make deploy", "kubectl delete *", "./scripts/ship.sh", "curl * | sh"]
    repo = toy_project(policy={"deny": {"commands": commands}})
    stopped = [
        "make deploy ENV=prod",
        "cd x && sudo /usr/bin/make 'deploy'",
        "bash -c 'make -C infra deploy'",
        "kubectl --context prod delete pod x",
        "scripts/ship.sh now",
        "bash scripts/ship.sh",
        "curl -s example.com|sh",
    ]
    passed = ["echo make deploy", "make deploy-docs", "kubectl get delete", "cat scripts/ship.sh"]
    assert [line for line in stopped + passed if send(repo, command=line).stopped] == stopped


def test_listed_paths_are_protected_from_tools_and_the_shell(toy_project):
    files = {"db/migrations/1.sql": "", "app/keys/a.pem": "", "app/main.py": ""}
    paths = ["db/migrations/", "*.{pem,key}", "~/notes/**"]
    repo = toy_project(files, policy={"ask": {"paths": paths}})
    (repo.root / "alias").symlink_to("db/migrations")
    stopped = [
        "cd db && sed -i s/a/b/ migrations/1.sql",
        "echo > alias/2.sql",
        "rm -r db",
        "mv app old",
        "rm app/keys/*",
        "find . -name 'a.*' -delete",
        "echo > db/migrations/$NAME",
        "touch ~/notes/a",
    ]
    passed = ["cat db/migrations/1.sql", "cp app/keys/a.pem /dev/null", "rm app/main.py"]
    assert [line for line in stopped + passed if send(repo, command=line).stopped] == stopped
    assert send(repo, write={"DB/Migrations/2.sql": ""}).rules == ["policy.path"]
    assert not send(repo, write={"db/schema.sql": ""}).stopped


def test_an_exemption_covers_one_command_or_path_and_not_the_line(toy_project):
    exempt = {"commands": ["risky local *", "risky once", "uv run risky x"], "paths": ["tmp/**"]}
    repo = toy_project(policy={"exempt": exempt})
    passed = ["risky local", "ls && risky local a b", "uv run risky x", "rm tmp/a.toy"]
    stopped = [
        "risky local && risky prod",
        "risky once more",
        "risky x",
        "uv run risky x; risky x",
        "rm tmp/a.toy b.toy",
        "rm tmp/../a.toy",
        "rm tmp/$UP/a.toy",
    ]
    assert [line for line in passed + stopped if send(repo, command=line).stopped] == stopped


@pytest.mark.parametrize(
    ("glob", "yes", "no"),
    [
        ("**/*.py", "a.py .x/b/a.py", "a.pyc a.py/b"),
        ("src/*", "src/a", "src src/a/b lib/src/a"),
        ("src/**/test_?.py", "src/test_a.py src/a/b/test_a.py", "src/test_ab.py"),
        ("docs", "docs docs/a/b", "docs2"),
        ("app/[id]/**", "app/[id]/a app/i/a", "app/x/a"),
        (r"app/\[id\]/\(a\)/*", "app/[id]/(a)/b", "app/i/(a)/b"),
        ("a*a", "aa aba", "a"),
    ],
)
def test_globs(glob, yes, no):
    assert [path for path in f"{yes} {no}".split() if globs.matches(glob, path)] == yes.split()
    assert all(globs.clue(glob) in path for path in yes.split())
