import pytest

from reporeins.testing.events import send
from reporeins_guard_verify.runtime.runner import run
from tests.guards.quality.credentials import draw, fill

COMMANDS = "commands:\n  lint: echo >> ../runs; ! grep bad a.py\n  typecheck: test ! -f untyped\n"


def runs(repo):
    return len(repo.read("../runs")) if repo.exists("../runs") else 0


@pytest.mark.parametrize("git", [True, False])
def test_it_runs_once_and_only_after_a_change(project, git):
    repo = project({"a.py": ""}, COMMANDS, git=git)
    repo.write("a.py", "bad, from before the session")
    send(repo, "session_start")
    assert (send(repo, "stop").rules, runs(repo)) == ([], 0)
    repo.write("a.py", "good")
    assert (send(repo, "stop").rules, runs(repo)) == ([], 1)
    assert (send(repo, "stop").rules, runs(repo)) == ([], 1)


@pytest.mark.parametrize("client_says_so", [True, False])
def test_a_failure_sends_the_agent_back_once(project, client_says_so):
    repo = project({"a.py": ""}, COMMANDS)
    send(repo, "session_start")
    repo.write("a.py", fill("bad «github»"))
    repo.write("untyped", "")
    repo.commit()
    send(repo, "session_start", compacted=True)
    assert send(repo, "stop", subagent="1").rules == []
    answer = send(repo, "stop")
    assert (answer.action, answer.rules) == ("resume", ["verify.lint", "verify.typecheck"])
    assert "bad [masked]" in answer.message
    assert draw("github") not in answer.message
    repo.write("a.py", "still bad")
    assert send(repo, "stop", repeated=client_says_so).rules == []
    assert runs(repo) == 1


def test_a_missing_tool_blocks_nothing_and_a_rule_that_is_off_does_not_run(project):
    config = "commands: {lint: echo >> ../runs, typecheck: no-such-tool}\n"
    repo = project(config=config + "policy: {rules: {verify.lint: off}}")
    assert send(repo, "stop").rules == []
    repo.write("a.py", "")
    answer = send(repo, "stop")
    assert (answer.action != "resume", runs(repo)) == (True, 0)
    assert "could not start" in answer.context


def test_a_slow_command_is_ended_and_long_output_is_cut(tmp_path):
    assert run("sleep 60", str(tmp_path), 0.05) == (None, "")
    code, said = run("seq 5000; exit 3", str(tmp_path), 30)
    assert (code, said[:2], said[-4:], len(said) < 3100) == (3, "1\n", "5000", True)
