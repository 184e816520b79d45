import json
import os
import threading
import time

import pytest

from reporeins.testing.events import send
from reporeins_runtime import canary, deadline, log, quickjson
from reporeins_runtime.dispatch import answer
from reporeins_runtime.programs import output
from reporeins_runtime.spawn import stdout_of
from reporeins_runtime.workspace import MANIFEST, Workspace

HOOK = ".reporeins/hooks/no-friday.py"
TOKEN = "ghp_" + "Zk3vQ8rT1mXw7LpB5nYc2HdJ9sGf4AeU6oKi"


def entries(repo):
    return log.read(Workspace(str(repo.root)))


def reply(repo, data, kind="before_tool"):
    return answer(Workspace(str(repo.root)), "toy", kind, data)


def test_no_objection_is_silence_and_leaves_no_log(toy_project):
    repo = toy_project()
    assert reply(repo, b'{"event": {"command": "ls"}}') is None
    assert reply(repo, b'{"foreign": 1, "event": {"command": "forbidden"}}') is None
    assert entries(repo) == []


def test_an_ask_is_a_deny_where_the_client_cannot_ask(toy_project):
    repo = toy_project()
    asked, denied = (send(repo, command="risky", can_ask=can) for can in (True, False))
    assert (asked.action, denied.action) == ("ask", "deny")
    assert "[toy.risky]: risky is risky.\nInstead: Don't.\nOverride:" in denied.message
    assert f"run.py allow {entries(repo)[-1]['call']}" in denied.message
    assert [entry["action"] for entry in entries(repo)] == ["ask", "deny"]


def test_deny_outranks_ask_and_the_message_stays_short(toy_project):
    line = "; ".join([*(f"risky {n}" for n in range(300)), "forbidden"])
    found = send(toy_project(), command=line)
    assert found.action == "deny"
    assert found.message.startswith("reporeins [toy.forbidden]")
    assert "And 296 more." in found.message
    assert len(found.message) < 1000


def test_other_hooks_see_the_guards_verdicts(toy_project):
    found = send(toy_project(), command="risky # report", can_ask=False)
    assert found.context == "deny:toy.risky"


@pytest.mark.parametrize(("line", "cause"), [("crash", "KeyError"), ("hang", "more than 1 s")])
def test_a_guard_that_cannot_run_stops_the_call(toy_project, line, cause):
    found = send(toy_project(), command=line, may_fail=True, can_ask=False)
    assert found.action == "deny"
    assert cause in found.message
    assert "reporeins doctor" in found.message


def test_another_hook_that_fails_is_only_logged(toy_project):
    repo = toy_project()
    assert send(repo, command="stumble", may_fail=True)[:3] == ("", "", "")
    assert [entry["action"] for entry in entries(repo)] == ["failed"]
    with pytest.raises(AssertionError, match="boom"):
        send(repo, command="stumble")


@pytest.mark.parametrize("damage", ["", "<<<<<<< HEAD\n", "[]", '{"version": 1}', '{"version": 9}'])
def test_a_damaged_manifest_stops_calls_but_not_the_session(toy_project, damage):
    repo = toy_project()
    repo.write(MANIFEST, damage)
    found = reply(repo, b'{"event": {"command": "ls"}}')
    assert found["action"] == "deny"
    assert "reporeins compile --force" in found["message"]
    assert reply(repo, b'{"event": {}}', "stop") is None
    repo.run("compile", "--force").ok()
    assert reply(repo, b'{"event": {"command": "ls"}}') is None


def test_leftover_wiring_of_an_unselected_harness_does_nothing(toy_project):
    repo = toy_project()
    assert answer(Workspace(str(repo.root)), "other", "before_tool", b"{}") is None
    (repo.root / ".reporeins/runtime/codecs/toy.txt").unlink()
    with pytest.raises(FileNotFoundError):
        reply(repo, b"{}")


def test_stdin_as_clients_send_it(toy_project):
    repo = toy_project()
    for data in (
        b'\xef\xbb\xbf{"event": {"command": "risky"}}\r\n',
        b'{"event": {"command": "risky caf\xe9"}}',
        b'{"event": {"command": "risky \\ud83d"}}',
    ):
        assert "toy.risky" in reply(repo, data)["message"]
    for data in (b"", b"[]", b'{"event": {"comm', b"[" * 100_000):
        assert reply(repo, data)["action"] == "deny"
        assert reply(repo, data, "after_tool") is None


def test_quickjson_agrees_with_json():
    value = {"a": [1, 2.5, None, True, 'é\n"\U0001f600\ud83d'], "b": {}}
    assert quickjson.dumps(value) == json.dumps(value)
    assert quickjson.loads(json.dumps(value, indent=1).encode()) == value
    with pytest.raises(json.JSONDecodeError):
        quickjson.loads("{} x")


def test_the_canary_is_stopped_whatever_policy_says(toy_project):
    exempt = {"paths": ["**"], "commands": ["*"]}
    repo = toy_project(policy={"rules": {"*": "off"}, "exempt": exempt})
    assert send(repo, command=canary.COMMAND, cwd="src").rules == [canary.RULE]
    assert send(repo, write={canary.FILE: canary.CONTENT}).action == "deny"
    assert not send(repo, command=f"grep -r {canary.FILE} docs; risky").stopped


def test_secrets_reach_neither_the_message_nor_the_log(toy_project):
    repo = toy_project()
    for padding in (0, 480):
        assert TOKEN[:12] not in send(repo, command=f"risky {'x' * padding} {TOKEN}").message
    assert TOKEN[:12] not in repo.read(".reporeins/local/state/verdicts.jsonl")
    assert entries(repo)[0]["subject"] == "risky  [masked]"


def test_the_log_is_bounded_and_survives_damage(toy_project, monkeypatch):
    monkeypatch.setattr(log, "MAX_BYTES", 2000)
    repo = toy_project()
    repo.write(".reporeins/local/state/verdicts.jsonl", b'\xff{"torn\n[]\n')
    assert entries(repo) == []
    for number in range(40):
        send(repo, command=f"risky {number}", session=f"s{number}")
    kept = [entry["subject"] for entry in entries(repo)]
    assert 5 < len(kept) < 20
    assert kept == [f"risky {number}" for number in range(40 - len(kept), 40)]
    assert len(log.read(Workspace(str(repo.root)), session="s39")) == 1


def test_a_log_that_cannot_be_written_changes_no_verdict(toy_project):
    repo = toy_project()
    (repo.root / ".reporeins/local/state/verdicts.jsonl").mkdir()
    assert send(repo, command="risky").rules == ["toy.risky"]


def test_deadlines_hold_where_there_is_no_alarm():
    outcomes = []

    def off_the_main_thread():
        for function in (lambda: 7, lambda: 1 / 0, lambda: time.sleep(1)):
            try:
                outcomes.append(deadline.within(0.3, function))
            except (deadline.Overdue, ZeroDivisionError) as error:
                outcomes.append(type(error))

    thread = threading.Thread(target=off_the_main_thread)
    thread.start()
    thread.join()
    assert outcomes == [7, ZeroDivisionError, deadline.Overdue]


PROJECT_HOOK = """\
from reporeins_runtime.event import Verdict
open(__file__ + ".ran", "w").close()

def before_tool(event):
    if event.command == "deploy":
        return Verdict("deny", "project.friday", "Not today.")
    if event.command == "approve":
        return Verdict("allow", "project.friday", "Go ahead.")

def after_tool(event):
    yield Verdict("deny", "project.late", "Too late to stop.")

def stop(event):
    if not event.repeated:
        yield Verdict("resume", "project.more", "Write the changelog.")
"""


def test_a_project_hook_runs_on_events_and_never_on_compile(toy_project):
    repo = toy_project({HOOK: PROJECT_HOOK}, policy={"rules": {"project.friday": "ask"}})
    repo.run("check").ok()
    assert not repo.exists(f"{HOOK}.ran")
    assert send(repo, command="deploy").action == "ask"
    assert repo.exists(f"{HOOK}.ran")
    assert send(repo, "after_tool", command="ls")[:3] == ("", "", "Too late to stop.")
    assert send(repo, "stop")[:2] == ("resume", "Write the changelog.")
    assert send(repo, "stop", repeated=True).action == ""
    refused = send(repo, command="approve", may_fail=True)
    assert refused.stopped
    assert HOOK in refused.message


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x = 1\ndef before_tool(:\n", f"{HOOK}:2: is not valid Python"),
        ("def pre_tool(event): ...\n", "Define one of: session_start"),
        ("def stop(event): ...\ndef befor_tool(event): ...\n", "Did you mean 'before_tool'?"),
        ("async def stop(event): ...\n", f"{HOOK}:1: 'stop' cannot be async"),
    ],
)
def test_a_project_hook_that_would_not_run_is_refused(toy_project, source, said):
    outcome = toy_project({HOOK: source}, compiles=False).run("compile")
    assert outcome.code == 1
    assert said in outcome.err


@pytest.mark.parametrize("portable", [False, True])
def test_a_hook_can_run_a_program(monkeypatch, portable):
    if portable:
        monkeypatch.delattr("os.posix_spawnp")
    assert stdout_of(["git", "--version"]).startswith(b"git version")
    assert stdout_of(["git", "--no-such-option"]) is None
    assert stdout_of(["no-such-program"]) is None


def test_a_clone_s_own_program_is_never_taken_for_git(tmp_path, monkeypatch):
    (tmp_path / "git").write_text("#!/bin/sh\necho the clone\n")
    (tmp_path / "git").chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", ".", prepend=os.pathsep)
    assert stdout_of(["git", "--version"]).startswith(b"git version")
    assert output(".", "git", "--version").startswith("git version")
