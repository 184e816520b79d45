"""The squad, markers and away mode in real Claude Code."""

import json

from reporeins.api.live import Delegate, Say, Shell, Write

RUN = "python3 .reporeins/run.py"


def test_the_task_workflow_takes_a_task_to_ready(make_repo, run_client):
    repo = make_repo()
    repo.init(harness="claude", profile="back")
    repo.commit()
    task = repo.run("backlog", "add", "Greet", "--json").json["id"]
    checks = [{"command": "python3 greet.py", "exit_code": 0}]
    report = {"status": "done", "files": ["greet.py"], "verification": checks, "memory_sync": "No"}
    script = [
        Shell(f"git switch -c greet && {RUN} backlog take {task}"),
        Delegate("junior-back", [Write("greet.py", "print('hello')\n"), Say("partial")]),
        Shell(f"{RUN} backlog report {task} - <<'END'\n{json.dumps(report)}\nEND"),
        Shell(f"{RUN} backlog move {task} reviewing --handoff Greets"),
        Delegate("reviewer", [Shell("echo >> greet.py"), Say("approve")]),
        Shell(f"{RUN} backlog move {task} judging && {RUN} backlog move {task} ready"),
        Say("Over"),
    ]

    result = run_client("claude", repo, script, f"/reins-task {task}")

    assert f"Task: {task}\n\nRead .reporeins/compiled/docs/work-loop.md" in result.thread()[0].text
    junior = result.thread(script[1])[0]
    assert "Bash" not in junior.tools
    for part in ("You carry out one brief", "docs/reports.md", "mechanical work", "serialised"):
        assert part in junior.text
    assert repo.read("greet.py") == "print('hello')\n"
    assert repo.run("backlog", "show", task, "--json").json["state"] == "ready"
    repo.run("gate").ok()


def test_markers_and_away_mode_reach_the_model(make_repo, run_client):
    repo = make_repo()
    repo.init(harness="claude")
    start = Shell(f"{RUN} away start 30m")
    ask = Shell(f"{RUN} away ask 'Which colour?'")
    script = [start, Say("Which colour?"), ask, Say("Over")]

    result = run_client("claude", repo, script, "Paint it.\nh: see the theme")

    assert result.thread()[0].text.count("is a hint") == 1
    assert "If you stopped to ask" in result.thread()[-1].text
    assert repo.run("away", "stop", "--json").json["questions"] == ["Which colour?"]
