"""Memory in real Claude Code."""

from reporeins.api.live import Say, Shell, Write


def test_the_context_reaches_the_model_once_and_the_agent_cannot_approve(make_repo, run_client):
    repo = make_repo()
    repo.init(harness="claude")
    task = repo.run("backlog", "add", "Throttle the login form", "--json").ok().json["id"]
    repo.run("backlog", "take", task).ok()
    repo.run("memory", "focus", "Lockouts on staging").ok()
    for evidence in "abc":
        repo.run("memory", "instinct", "add", "Freeze the clock", "--evidence", evidence).ok()
    repo.write(".reporeins/local/memory/profile.md", "## Areas\n- stylesheets: beginner\n")
    propose = Shell("python3 .reporeins/run.py memory profile set stylesheets expert")
    approve = Shell("echo yes | python3 .reporeins/run.py memory approve")

    result = run_client("claude", repo, [Write("a.txt", "a\n"), propose, approve, Say("Over")])

    first, *_, last = result.thread()
    for part in (
        "Lockouts on staging",
        "Throttle the login form",
        "Freeze the clock",
        "Learn mode",
    ):
        assert (first.text.count(part), last.text.count(part)) == (1, 1)
    assert "Proposed as" in result.output(propose)
    assert "a human's OK" in result.output(approve)
    assert repo.run("memory", "profile", "show", "--json").json["modes"] == {"stylesheets": "learn"}
    journal = [(e["kind"], e["text"]) for e in repo.run("memory", "journal", "--json").json]
    assert journal == [("edit", "a.txt"), ("deny", "memory.approve")]
