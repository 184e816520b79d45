import json
import os
import pty
import subprocess
import sys

import pytest
from ruamel.yaml import YAML

from reporeins.testing.events import send
from reporeins_runtime.event import FileChange
from tests.workflow.tracked import CONFIG, refused

REPORT = {
    "status": "done",
    "files": ["app.py"],
    "verification": [{"command": "pytest", "exit_code": 0}],
    "memory_sync": "nothing new",
}


def approve(repo, name, state, typed):
    """As a person would, at a terminal."""
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{typed}\n".encode())
    command = [sys.executable, "-I", "-S", ".reporeins/run.py", "backlog", "approve", name, state]
    done = subprocess.run(command, cwd=repo.root, stdin=terminal, capture_output=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    return done.returncode


def test_a_task_goes_through_its_whole_cycle(project):
    repo = project({"src/app.py": ""})
    assert not repo.exists(".reporeins/backlog")
    assert repo.gate("backlog") == repo.gate("governance") == []
    later = repo.add("Tidy up")
    name = repo.add("Login times out", "--priority", "p1", "--evidence", "504")
    assert ".reporeins/backlog/" in repo.read("BACKLOG.md")
    assert repo.backlog("next", "--json", cwd="src").json["id"] == name
    repo.backlog("take", name[:7], "--owner", "ana", "--handoff", "From the proxy").ok()
    refused(repo.backlog("take", name), "already taken by ana")
    assert repo.backlog("next", "--json").json["id"] == later
    refused(repo.backlog("move", name, "ready"), "cannot go from implementing to ready")
    repo.advance(name, "reviewing", "judging", "ready")
    assert "without a report" in repo.gate("governance")[0]["message"]
    repo.backlog("report", name, "-", stdin=json.dumps(REPORT)).ok()
    assert repo.gate("governance") == []
    refused(repo.backlog("move", name, "merged"), "only a human")
    refused(repo.backlog("approve", name, "merged", stdin="merged\n"), "terminal")
    assert approve(repo, name, "merged", typed="no") == 1
    assert approve(repo, name, "merged", typed="merged") == 0
    assert [task["id"] for task in repo.backlog("list", "--json").json] == [later]
    assert "From the proxy" in repo.task(name)["handoffs"][0]


def test_a_dry_run_writes_nothing(project):
    repo = project({"TODO.md": "- [ ] Old\n"})
    name = repo.add("One")
    before = repo.snapshot()
    for args in (["add", "Two"], ["take", name], ["archive", name], ["migrate"]):
        repo.backlog(*args, "--dry-run").ok()
    assert repo.snapshot() == before


def test_dependencies_hold_a_task_back_and_cannot_circle(project):
    repo = project()
    first = repo.add("Schema", "--priority", "P4")
    second = repo.add("Endpoint", "--priority", "P1", "--depends", first)
    assert repo.backlog("next", "--json").json["id"] == first
    refused(repo.backlog("take", second), f"depends on {first}")
    refused(repo.backlog("edit", first, "--depends", second), "circle")
    refused(repo.backlog("add", "Orphan", "--depends", "T-nothing"), "no task")
    repo.backlog("archive", first, "--why", "Not needed").ok()
    repo.backlog("take", second).ok()


def test_a_frozen_task_says_why_and_until_when(project):
    repo = project()
    name = repo.add("Dark mode")
    assert repo.backlog("freeze", name, "--why", "No design").code == 2
    repo.backlog("freeze", name, "--why", "No design", "--reopen", "In May").ok()
    assert "reopen: In May" in repo.backlog("list").out
    assert repo.backlog("next", "--json").json is None
    repo.advance(name, "queued")
    assert repo.task(name)["why"] == ""


def test_each_limit_refuses_a_move_but_never_a_stop(project):
    limits = "{parallel_agents: 1, review_rounds: 1, diff_lines: 5, tokens: 100}"
    repo = project(config=f"backlog:\n  limits: {limits}\n")
    one, two = repo.add("One"), repo.add("Two")
    repo.commit()
    repo.write("earlier.py", "x\n" * 50)
    repo.backlog("take", one).ok()
    refused(repo.backlog("take", two), "limit of 1")
    repo.write("new.py", "x\n" * 6)
    refused(repo.backlog("move", one, "reviewing"), "changes 6 lines")
    repo.write("new.py", "x\n" * 5)
    repo.advance(one, "reviewing", "implementing")
    refused(repo.backlog("move", one, "reviewing"), "1 review rounds")
    repo.backlog("archive", one, "--why", "Stuck").ok()
    repo.backlog("take", two).ok()
    refused(repo.backlog("move", two, "reviewing", "--tokens", "101"), "101 tokens")
    assert repo.task(two)["tokens"] == 101
    refused(repo.backlog("move", two, "reviewing"), "101 tokens")


def test_the_state_machine_can_be_edited(project):
    machine = "{implementing: [qa], qa: [closed]}"
    repo = project(config=f"backlog:\n  transitions: {machine}\n  human_only: [qa -> closed]\n")
    name = repo.add("One")
    repo.backlog("take", name).ok()
    refused(repo.backlog("move", name, "reviewing"), "can go to: qa")
    repo.advance(name, "qa")
    refused(repo.backlog("archive", name), "only a human")
    repo.write(CONFIG, "harnesses: [claude]\nbacklog:\n  transitions: {queued: [implementin]}\n")
    refused(repo.run("compile"), "Did you mean 'implementing'?")


def test_text_stays_text(project):
    repo = project()
    title = 'a | b <img> "c": #d\nstate: merged\x1b[2J'
    name = repo.add(title, "--body", "---\nstate: closed\n")
    task = repo.task(name)
    assert (task["title"], task["state"]) == (title, "ingested")
    assert YAML(typ="safe").load(repo.read(task["file"]).split("\n---\n")[0])["title"] == title
    assert "\x1b" not in repo.backlog("list", "--full").out
    assert repo.backlog("list", "--markdown").out.splitlines()[2].count(r"a \| b \<img\>") == 1


def test_a_file_saved_by_hand_reads_the_same_and_a_damaged_one_is_named(project):
    repo = project()
    loose = "\ufeff---\r\nTitle: Fix: login\r\nPriority: p2 # soon\r\nState: Queued\r\n---\r\n"
    repo.write(".reporeins/backlog/mine.MD", loose)
    task = repo.task("mine")
    assert (task["title"], task["priority"], task["state"]) == ("Fix: login", "P2", "queued")
    broken = "---\ntitle: Broken\nstate: doing\n---\n"
    repo.write(".reporeins/backlog/T-broken.md", broken)
    listed = repo.backlog("list")
    refused(listed, "T-broken.md:3", "doing")
    assert "Fix: login" in listed.out
    refused(repo.backlog("edit", "T-broken", "--area", "x"), "T-broken.md:3")
    assert repo.read(".reporeins/backlog/T-broken.md") == broken
    assert [found["line"] for found in repo.gate("backlog")] == [3]


def test_the_backlog_gate_finds_twins_orphans_and_a_second_list(project):
    repo = project({"docs/todo.md": "- [x] Old\n- [ ] Live\n"})
    assert repo.gate("backlog") == []
    repo.add("Same  title")
    repo.add("same title")
    repo.write(".reporeins/backlog/T-a.md", "---\ntitle: A\ndepends: T-a, T-gone\n---\n")
    messages = " ".join(found["message"] for found in repo.gate("backlog"))
    for fault in ("same title", "T-gone, which is no task", "circle", "second live list"):
        assert fault in messages


def test_a_report_must_pass_its_schema(project):
    repo = project()
    name = repo.add("One")
    for change, cause in (
        ({"verification": []}, "needs verification"),
        ({"verification": [{"command": "pytest", "exit_code": 1}]}, "exit_code 0"),
        ({"files": "app.py"}, "files must be of type array"),
        ({"memory_sync": " "}, "must not be empty"),
    ):
        refused(repo.backlog("report", name, "-", stdin=json.dumps(REPORT | change)), cause)
    refused(repo.backlog("report", name, "-", stdin="{\n,"), "stdin:2")
    assert not repo.exists(".reporeins/backlog/reports")


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX command lines")
def test_an_agent_cannot_go_round_the_state_machine(project):
    repo = project()
    name = repo.add("One")
    file = repo.task(name)["file"]

    def edit(old, new):
        return send(repo, changes=[FileChange(file, replacements=[(old, new)])]).rules

    assert "backlog.state" in edit("state: ingested", "state: merged")
    assert edit("title: One", "title: Two") == []
    assert "backlog.state" in send(repo, command=f"sed -i s/ingested/merged/ {file}").rules
    command = f"python3 .reporeins/run.py backlog approve {name} merged"
    assert send(repo, command=f"cd . && {command}").rules == ["backlog.approve"]
    for way in ("reporeins", "uv run reporeins", "python -m reporeins"):
        assert send(repo, command=f"{way} backlog approve {name} merged").stopped, way
    for harmless in (f"cat {file}", "reporeins backlog add approve", f"git add {file}"):
        assert not send(repo, command=harmless).stopped
    assert not send(repo, command=f"echo reporeins backlog approve {name} merged").stopped


def test_no_credential_reaches_a_committed_file(project):
    token = "ghp_" + "k3Jd9sLq0ZxW7vBn2MfT8yHc5RgA1eUo6PiD"
    repo = project({"TODO.md": f"- Rotate {token}\n  Evidence: {token}\n"})
    repo.run("backlog", "migrate").ok()
    name = repo.add("Login fails", "--evidence", f"401 for {token}", "--acceptance", token)
    check = {"command": f"deploy {token}", "exit_code": 0}
    (repo.root / "report.json").write_text(json.dumps({**REPORT, "verification": [check]}))
    repo.run("backlog", "report", name, "report.json").ok()
    asked = repo.run("sprint", "ask", f"Keep {token}?", "--json").ok().json["id"]
    repo.run("sprint", "answer", asked, f"Drop {token}").ok()
    stored = [file.read_text() for file in (repo.root / ".reporeins/backlog").rglob("T-*")]
    stored += [file.read_text() for file in (repo.root / ".reporeins/backlog").rglob("Q-*")]
    assert [token in text for text in stored] == [False] * 4
    assert repo.task(name)["evidence"] == "401 for [masked]"
    repo.run("new", "feature", "login", "--need", token).ok()
    assert "- [masked]" in repo.read(".reporeins/specs/features/login/intent.md")
    repo.run("graph", "link", "TODO.md", "depends", name, "--why", token).ok()
    (edge,) = (repo.root / ".reporeins/memory/edges").glob("*.md")
    assert "[masked]" in edge.read_text()


def test_a_misspelled_state_is_not_an_empty_list(project):
    repo = project()
    refused(repo.run("backlog", "list", "--state", "reviewng"), "reviewing")
    assert repo.run("backlog", "list", "--state", "Reviewing").ok().out == "No tasks.\n"
