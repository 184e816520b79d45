import time

import pytest

from reporeins.testing.events import send

RUN = "python3 .reporeins/run.py"


@pytest.fixture
def repo(make_repo):
    config = "harnesses: [claude]\npolicy:\n  ask: {commands: ['make deploy']}\n"
    repo = make_repo({".reporeins/config.yaml": config + "plugins: {disable: [squad]}\n"})
    repo.run("compile").ok()
    return repo


def test_an_absence_from_start_to_its_end(repo, monkeypatch):
    assert not send(repo, "prompt", prompt="Go").context
    assert send(repo, "stop").action != "resume"
    assert "Ask the user directly" in repo.run("away", "ask", "Which?").err

    repo.vendored("away", "start", "1h30m").ok()
    assert repo.run("away", "status", "--json").json["until"] == pytest.approx(
        time.time() + 5400, abs=60
    )
    assert "do not wait" in send(repo, "session_start", compacted=True).context
    assert send(repo, "stop").action == "resume"
    assert send(repo, "stop", repeated=True).action != "resume"
    for _ in range(2):
        repo.run("away", "ask", "Tabs\n- or spaces?", "--assumed", "tabs").ok()
    assert repo.run("away", "clear").code == 1

    later = time.time() + 5401
    monkeypatch.setattr(time, "time", lambda: later)
    assert send(repo, "stop").action != "resume"
    assert "away status" in send(repo, "prompt", prompt="Back").context
    assert not send(repo, "prompt", prompt="Next").context
    assert repo.run("away", "status", "--json").json["questions"] == [
        "Tabs - or spaces? Assumed: tabs"
    ]
    repo.run("away", "clear").ok()
    assert repo.run("away", "status", "--json").json["questions"] == []


def test_guards_only_tighten(repo):
    assert send(repo, command="make deploy").action == "ask"
    repo.run("away", "start").ok()
    answer = send(repo, command="make deploy")
    assert (answer.action, answer.rules[-1]) == ("deny", "away.approval")
    assert send(repo, command="git push --force origin main").action == "deny"
    assert not send(repo, command="make test").stopped
    repo.run("away", "stop").ok()
    assert send(repo, command="make deploy").action == "ask"


def test_an_agent_changes_the_period_only_after_a_message_from_the_user(repo):
    assert not send(repo, command=f"{RUN} away start").stopped
    repo.run("away", "start").ok()
    for verb in ("start 12h", "stop"):
        assert send(repo, command=f"{RUN} away {verb}").rules == ["away.renew"]
    assert not send(repo, command=f"{RUN} away ask start").stopped
    send(repo, "prompt", prompt="I am back")
    assert not send(repo, command=f"{RUN} away stop").stopped


def test_bad_durations_and_damaged_state_leave_it_off(repo):
    for duration in ("", "0m", "13h", "90", "soon"):
        assert repo.run("away", "start", duration).code == 2
    repo.run("away", "start", "--dry-run").ok()
    assert not repo.run("away", "status", "--json").json["away"]
    for state in ("junk", "1 99999999999999999999 0", f"2 {int(time.time()) + 99} 0"):
        repo.write(".reporeins/local/state/away", state)
        assert not send(repo, "prompt", prompt="Go").context
