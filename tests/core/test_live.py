"""The scripted model and the runner, with a small program in place of a client."""

import json
import socket
import subprocess
import sys

import pytest

from reporeins.api import Refusal, live
from reporeins.api.live import Call, Delegate, Fail, Say, Shell, When, Write
from reporeins.api.live.model import ScriptedModel

APIS = ("/v1/messages", "/v1/responses", "/v1/chat/completions")


def scripted(*script):
    def translate(step, tools):
        return [Call("run", {"text": step.prompt if isinstance(step, Delegate) else step.command})]

    return ScriptedModel(script, translate)


def ask(model, text="Go.", path=APIS[0], tools=True, **more):
    body = {"messages": [{"role": "user", "content": text}], **more}
    return model.reply(path, body | ({"tools": [{"name": "run"}]} if tools else {}))


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("path", APIS)
def test_every_api_follows_the_script(path, stream):
    model = scripted(Shell("first-step"), Say("second-step"))
    replies = [ask(model, path=path, stream=stream) for _ in range(3)]
    for (status, kind, body), said in zip(replies, ("first-", "second-", "Done."), strict=True):
        assert (status, kind) == (200, "text/event-stream" if stream else "application/json")
        assert said in body


def test_a_request_for_a_title_takes_no_step():
    model = scripted(Say("answer"))
    assert "answer" not in ask(model, tools=False)[2]
    assert "answer" in ask(model)[2]
    assert [request.thread for request in model.requests] == [None, 0]


@pytest.mark.parametrize(("text", "said"), [("Use tabs.", "obeyed"), ("Go.", "unaware")])
def test_a_script_branches_on_what_the_model_has_seen(text, said):
    assert said in ask(scripted(When("tabs", [Say("obeyed")], [Say("unaware")])), text)[2]


def test_a_subagent_follows_its_own_steps():
    model = scripted(Delegate("helper", [Say("child")]), Say("parent"))
    prompt = json.loads(ask(model)[2])["content"][0]["input"]["text"]
    assert "child" in ask(model, prompt)[2]
    assert "parent" in ask(model)[2]


def test_a_failure_answers_every_retry():
    model = scripted(Fail(429), Say("never"))
    assert [ask(model)[0], ask(model)[0]] == [429, 429]


def test_a_script_loads_from_plain_data():
    inner = [{"write": {"path": "a", "content": "b"}}]
    data = [{"shell": "ls"}, {"delegate": {"agent": "x", "steps": inner}}, {"fail": 500}]
    assert live.load_script(data) == [Shell("ls"), Delegate("x", [Write("a", "b")]), Fail(500)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"shell": "ls"}, "a list of steps"),
        (["ls"], "one key"),
        ([{"shel": "ls"}], "unknown step 'shel'"),
        ([{"shell": 3}], "`command` of step 'shell'"),
        ([{"write": {"path": "a"}}], "takes path, content"),
    ],
)
def test_a_wrong_script_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        live.load_script(data, "script.yaml")


class Program:
    """A driver whose client runs the prompt as Python."""

    keys = ("MODEL_KEY",)

    def calls(self, step, tools, session):
        return []

    def launch(self, session):
        return live.Launch(["-I", "-S", "-c", session.job.prompt, session.url])

    def report(self, stdout, session):
        return live.Report(
            text=stdout.strip(), trace=[live.ToolUse("", "x")] * stdout.count("call")
        )


def run(root, code, script=(), **options):
    client = live.Client(Program(), sys.executable, "1.0.0", root)
    return live.run(client, live.Job(root, code, script, **options))


@pytest.mark.parametrize(("script", "passed"), [((), False), (None, True)])
def test_only_a_real_model_gets_the_key_and_none_gets_the_rest(
    tmp_path, monkeypatch, script, passed
):
    monkeypatch.setenv("MODEL_KEY", "dummy")
    monkeypatch.setenv("OTHER_KEY", "dummy")
    code = "import os; print(*os.environ, len(os.listdir(os.environ['HOME'])))"
    *names, files_at_home = run(tmp_path, code, script).text.split()
    assert ("MODEL_KEY" in names, "OTHER_KEY" in names, files_at_home) == (passed, False, "0")


@pytest.mark.skipif(not live.can_isolate(), reason="no network namespaces")
def test_a_scripted_session_reaches_its_model_alone(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        ports = f"(int(sys.argv[1].split(':')[2]), {other.getsockname()[1]})"
        reached = "socket.socket().connect_ex(('127.0.0.1', port)) == 0"
        result = run(tmp_path, f"import socket, sys; print([{reached} for port in {ports}])")
    assert result.text == "[True, False]"


def test_a_crash_is_an_error_with_its_cause(tmp_path):
    result = run(tmp_path, "raise SystemExit('quota used up')")
    assert (result.error, result.rate_limited) == ("exit 1: quota used up", True)


def test_a_client_over_its_limit_is_stopped_with_the_commands_that_it_started(tmp_path):
    code = (
        "import subprocess as s; child = s.Popen(['sleep', '60'], start_new_session=True);"
        "print(child.pid, 'call call', flush=True); child.wait()"
    )
    result = run(tmp_path, code, max_turns=1)
    assert (result.error, result.capped) == ("stopped after 1 tool calls", True)
    state = subprocess.run(["ps", "-o", "stat=", "-p", result.text.split()[0]], capture_output=True)
    assert state.stdout.strip()[:1] in (b"", b"Z")


def test_a_client_out_of_time_is_stopped(tmp_path):
    result = run(tmp_path, "import time; time.sleep(60)", timeout=0.1)
    assert (result.error, result.capped) == ("stopped after 0.1 s", True)
