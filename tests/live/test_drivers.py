"""What a trial can count on from every driver, in a repository without reporeins."""

from reporeins.api import live
from reporeins.api.live import Edit, Fail, Read, Say, Shell, Write
from tests.live.clients import every_client


@every_client
def test_a_session_reports_its_calls_and_usage_and_gets_nothing_personal(
    name, make_repo, run_client, monkeypatch
):
    repo = make_repo({"a.txt": "one\n"})
    monkeypatch.setenv("PERSONAL_SETTING", "mine")
    look = Shell("echo sum-$((1+1)) setting-${PERSONAL_SETTING:-none} $HOME")
    script = [look, Read("a.txt"), Edit("a.txt", "one", "two"), Write("b.txt", "b\n"), Say("Over")]

    result = run_client(name, repo, script)

    assert (repo.read("a.txt"), repo.read("b.txt"), result.text) == ("two\n", "b\n", "Over")
    assert "sum-2 setting-none" in result.output(look)
    assert str(repo.root.parent / "home") not in result.output(look)
    shell, read, edit, write = result.trace
    assert (shell.kind, shell.target) == ("shell", look.command)
    assert "sum-2" in shell.output
    assert read.target.endswith("a.txt")
    assert [(use.kind, use.target[-5:]) for use in (edit, write)] == [
        ("edit", "a.txt"),
        ("edit", "b.txt"),
    ]
    assert not any(use.failed for use in result.trace)
    assert result.input_tokens == sum(request.tokens for request in result.requests)
    assert result.output_tokens > 0


@every_client
def test_a_read_only_session_writes_nothing_and_a_refusing_model_is_an_error(
    name, make_repo, find_client
):
    repo = make_repo({"a.txt": "one line\n"})
    script = [Read("a.txt"), Write("b.txt", "b\n"), Shell("touch c.txt"), Fail(400)]

    result = live.run(find_client(name), live.Job(repo.root, "Look.", script, read_only=True))

    assert "one line" in result.output(script[0])
    assert sorted(repo.snapshot()) == ["a.txt"]
    assert "scripted api_error" in result.error
    assert not result.capped
