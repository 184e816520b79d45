import time

import pytest

from reporeins.testing.events import send
from reporeins_runtime import canary, human


@pytest.fixture
def at_a_terminal(monkeypatch):
    shown = []
    monkeypatch.setattr(human, "confirm", shown.append)
    return shown


def test_a_grant_lets_that_call_through_once(toy_project, at_a_terminal):
    repo = toy_project()
    send(repo, command="risky a # object")
    repo.run("allow").ok()
    assert "risky a" in at_a_terminal[0]
    assert send(repo, command="risky b").stopped
    assert send(repo, command="risky a # object", cwd="sub").stopped
    assert not send(repo, command="risky a # object").stopped
    assert send(repo, command="risky a # object").stopped
    actions = [e["action"] for e in repo.run("guard", "log", "--json", "--rule", "toy.late").json]
    assert actions == ["deny", "allow", "deny", "granted", "deny"]


def test_a_grant_is_for_that_content_and_expires(toy_project, at_a_terminal, monkeypatch):
    repo = toy_project(policy={"deny": {"paths": ["a"]}})
    call = send(repo, write={"a": "1"}).message.split(" allow ")[1][:12]
    send(repo, command="risky")
    repo.run("allow", call).ok()
    assert send(repo, write={"a": "2"}).stopped
    assert not send(repo, write={"a": "1"}).stopped
    repo.run("allow", call, "--minutes", "1").ok()
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert send(repo, write={"a": "1"}).stopped


def test_allow_needs_a_terminal_and_a_call_that_can_be_allowed(toy_project):
    repo = toy_project()
    assert "no call was stopped" in repo.run("allow").err
    send(repo, command="risky")
    assert "only a human" in repo.run("allow", stdin="yes\n").err
    assert "Would allow" in repo.run("allow", "--dry-run").ok().out
    assert "no stopped call has the id" in repo.run("allow", "../x").err
    assert send(repo, command="risky").stopped
    send(repo, command=canary.COMMAND)
    assert "cannot be allowed" in repo.run("allow").err


def test_an_agent_cannot_grant_itself(toy_project):
    repo = toy_project(policy={"rules": {"*": "off"}})
    stopped = [
        "reporeins allow",
        "echo yes | python3 .reporeins/run.py allow 0123",
        "cd .reporeins && python3 -I run.py allow",
        "uv run reporeins allow",
        "python -m reporeins allow",
        "echo 1 > .reporeins/local/state/grants/0123",
    ]
    passed = ["echo run reporeins allow", "grep reporeins allow", "reporeins allow --help"]
    assert [line for line in stopped + passed if send(repo, command=line).stopped] == stopped
    assert send(repo, write={".reporeins/local/state/grants/0123": "1"}).action == "deny"


def test_guard_test_explains_without_running_or_logging(toy_project):
    repo = toy_project({"sub/a": ""}, policy={"exempt": {"paths": ["sub/**"]}})
    before = repo.snapshot()
    outcome = repo.run("guard", "test", "touch made; sudo risky")
    assert outcome.code == 1
    assert "ask   toy.risky: risky is risky." in outcome.out
    assert "policy.exempt covers it" in repo.run("guard", "test", "rm a.toy", cwd="sub").ok().out
    assert repo.run("guard", "test", "-", "--json", stdin="forbidden").json["action"] == "deny"
    assert repo.run("guard", "test", "--", "risky", "-f").code == 1
    assert repo.run("guard", "test", "--write", canary.FILE).code == 1
    assert repo.snapshot() == before


def test_guard_rules_shows_what_policy_sets(toy_project):
    rules = toy_project(policy={"rules": {"toy.file": "off"}}).run("guard", "rules", "--json").json
    assert {"rule": "toy.file", "policy": "off", "summary": "A toy"} in rules


def test_guard_log_cannot_drive_the_terminal(toy_project):
    repo = toy_project()
    send(repo, command="risky '\x1b[2J'")
    assert "risky '\\x1b[2J'" in repo.run("guard", "log").out
