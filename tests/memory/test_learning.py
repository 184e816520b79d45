import os
import subprocess
import sys

import pytest

from reporeins.testing.events import send

PROFILE = ".reporeins/local/memory/profile.md"
SKILL = ".reporeins/skills/test-habits/SKILL.md"


@pytest.mark.parametrize(
    ("steps", "confidence", "state"),
    [
        ("", 0.3, "tentative"),
        ("+", 0.5, "tentative"),
        ("++", 0.7, "active"),
        ("+++++", 1.0, "active"),
        ("++-", 0.4, "tentative"),
        ("++--", 0.1, "tentative"),
        ("-", 0.0, "expired"),
        ("-+", 0.3, "tentative"),
    ],
)
def test_confidence_follows_the_evidence(memory, steps, confidence, state):
    instinct = memory("instinct", "add", "Mock the clock", "--evidence", "flaky test")
    for number, step in enumerate(steps):
        verb = "reinforce" if step == "+" else "contradict"
        instinct = memory("instinct", verb, instinct["id"], "--evidence", f"case {number}")

    assert (instinct["confidence"], instinct["state"]) == (confidence, state)
    assert len(instinct["evidence"]) == len(steps) + 1


def test_evidence_is_required_and_counts_once(repo, memory):
    assert repo.run("memory", "instinct", "add", "x", "--evidence", " ").code == 1
    for text in ("Mock the clock", "mock the clock."):
        memory("instinct", "add", text, "--evidence", "flaky test")
    assert [instinct["confidence"] for instinct in memory("instinct", "list")] == [0.3]


def test_an_instinct_expires_30_days_after_its_last_support(repo, memory, activate, wait_days):
    name = activate("Mock the clock")
    wait_days(29)
    memory("instinct", "reinforce", name, "--evidence", "again")
    wait_days(29.9)
    assert "Mock the clock" in memory("context")["text"]
    wait_days(0.2)
    assert (memory("instinct", "list"), memory("context")["text"]) == ([], "")

    (step,) = memory("compress")

    assert "again" in repo.read(step["archive"])
    assert not repo.exists(step["file"])


def test_two_branches_merge_into_the_sum_of_their_evidence(repo, memory):
    repo.commit()
    for branch in ("one", "two"):
        repo.git("checkout", "-qb", branch, "main")
        memory("instinct", "add", "Mock the clock", "--evidence", branch)
        memory("handoff", "add", "Today", "--text", branch)
        memory("wiki", "add", "Port in use", "--text", branch)
        repo.commit(branch)

    repo.git("merge", "-q", "one", "-m", "Merge")

    state = memory("status")
    assert [instinct["confidence"] for instinct in state["instincts"]] == [0.5]
    assert (state["records"]["handoff"], state["records"]["wiki"]) == (2, 2)


def test_a_damaged_instinct_is_named_and_may_be_mended(repo, memory, activate):
    path = memory("instinct", "show", activate("Mock the clock"))["file"]
    activate("Seed the generator")
    sound = repo.read(path)
    assert send(repo, write={path: "x"}).rules == ["memory.instinct"]
    repo.write(path, sound + "- 2030-02-30 reinforced: no such day\n")

    outcome = repo.run("memory", "instinct", "list")

    assert (outcome.code, "Seed the generator" in outcome.out) == (1, True)
    assert f"{path}:9: has a line that is not evidence" in outcome.err
    assert not send(repo, write={path: sound}).stopped


def test_three_active_instincts_become_a_skill_only_with_a_human(repo, memory, activate, approve):
    ids = [activate("Mock the clock"), activate("Seed the generator")]
    weak = memory("instinct", "add", "Use fakes", "--evidence", "a", "--area", "testing")["id"]
    activate("Name the queue", area="jobs")
    promote = ("instinct", "promote", "--skill", "test-habits", "--description", "When: testing")
    assert memory("instinct", "clusters") == []
    assert "only active ones" in repo.run("memory", *promote, *ids, weak).err
    assert "3 or more" in repo.run("memory", *promote, *ids, ids[0]).err
    ids.append(activate("Use fakes"))
    (cluster,) = memory("instinct", "clusters")
    assert {instinct["id"] for instinct in cluster["instincts"]} == set(ids)

    memory(*promote, *ids)
    assert "only a human" in repo.run("memory", "approve", stdin="yes\n").err
    assert (approve("no").code, repo.exists(SKILL)) == (1, False)
    assert "Seed the generator" in approve().ok().err

    repo.run("compile").ok()
    assert "- Use fakes" in repo.read(".claude/skills/test-habits/SKILL.md")
    assert [instinct["area"] for instinct in memory("instinct", "list")] == ["jobs"]
    assert memory("pending") == []


def test_instincts_without_an_area_cluster_by_a_shared_word(memory, activate):
    for text in ("Test migrations", "Keep a migration small", "Lock before migrations", "Be terse"):
        activate(text, area="")
    assert [len(cluster["instincts"]) for cluster in memory("instinct", "clusters")] == [3]


def test_every_change_of_the_profile_waits_for_a_human(repo, memory, approve):
    memory("profile", "set", "Front", "beginner")
    memory("profile", "set", "go", "expert")
    memory("add", "profile", "Short answers")
    memory("reject", memory("profile", "set", "sql", "learn")["id"])
    assert not repo.exists(PROFILE)
    approve().ok()
    memory("profile", "set", "front", "intermediate")
    assert memory("profile", "show")["modes"]["front"] == "learn"
    approve().ok()
    card = {"modes": {"front": "react", "go": "productivity"}, "preferences": ["Short answers"]}
    assert memory("profile", "show") == card

    memory("compress", "profile", "--text", "## Areas\n\n* **Go**: Learn\x1b[2K")

    assert memory("profile", "show") == card
    assert "\\x1b[2K" in approve("no").err


@pytest.mark.parametrize(
    ("command", "rules"),
    [
        ("python3 .reporeins/run.py memory approve", ["memory.approve"]),
        ("echo yes | env -u CLAUDECODE reporeins memory approve P-1", ["memory.approve"]),
        ("script -qc 'reporeins memory approve' /dev/null", ["memory.approve"]),
        (f"echo '- go: learn' >> {PROFILE}", ["memory.profile"]),
        (f"cat {PROFILE}", []),
        ("python3 .reporeins/run.py memory note approve", []),
        ("echo 'Run reporeins memory approve'", []),
    ],
)
def test_the_guard_keeps_the_ok_for_the_human(repo, command, rules):
    assert [rule for rule in send(repo, command=command).rules if "memory" in rule] == rules


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("variables", "code"), [({}, 0), ({"CLAUDECODE": "1"}, 1)])
def test_a_real_terminal_approves_unless_an_agent_started_it(repo, memory, variables, code):
    memory("profile", "set", "go", "expert")
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"yes\n")
    command = [sys.executable, "-IS", ".reporeins/run.py", "memory", "approve"]

    done = subprocess.run(command, cwd=repo.root, stdin=terminal, env=os.environ | variables)

    os.close(keyboard)
    os.close(terminal)
    assert (done.returncode, repo.exists(PROFILE)) == (code, code == 0)


def test_the_best_one_or_two_examples_come_with_their_source(repo, memory):
    pool = {
        "Paginate a list endpoint": "Use a cursor.",
        "Offset pagination on a large table": "It rescans rows.",
        "Retry a webhook": "Back off, with an idempotency key.",
        "Validate an upload endpoint": "Check the size.",
    }
    for title, text in pool.items():
        anti = ["--anti"] * title.startswith("Offset")
        memory("example", "add", title, "--text", text, "--source", "commit 1a2b", *anti)

    found = memory("example", "find", "add pagination to the orders table")

    assert [card["kind"] for card in found] == ["anti-example", "example"]
    assert {card["source"] for card in found} == {"commit 1a2b"}
    assert [card["title"] for card in memory("example", "find", "retries")] == ["Retry a webhook"]
    assert memory("example", "find", "the colour of a button") == []
    assert repo.run("memory", "example", "add", "x", "--text", "y", "--source", "").code == 1


def test_the_wiki_has_an_index_and_finds_a_page_by_its_error(repo, memory):
    memory("wiki", "add", "Server will not start", "--from", "-", stdin="EADDRINUSE: stop the old")
    repo.write(
        ".reporeins/memory/wiki/dns.md", "\ufeff---\r\nTitle: DNS\r\ntags: vpn, net\r\n---\r\nx"
    )

    assert [page["title"] for page in memory("wiki", "list")] == ["DNS", "Server will not start"]
    assert (
        "stop the old" in repo.run("memory", "wiki", "find", "Error: listen EADDRINUSE :3000").out
    )
    assert memory("wiki", "find", "VPN")[0]["id"] == "dns"


def test_the_newest_handoff_is_shown_and_one_over_budget_is_refused(repo, memory):
    for title in ("Monday", "Friday"):
        memory("handoff", "add", title, "--text", "Next: the tests", "--task", "T-1")
    assert "of 800" in repo.run("memory", "handoff", "add", "Long", "--text", "word " * 999).err
    assert memory("handoff", "show")["title"] == "Friday"


def test_tools_are_found_by_intent_and_a_new_purpose_needs_confirming(repo, memory):
    repo.write(".reporeins/mcp/tracker.yaml", "command: tracker\n")
    repo.run("compile").ok()
    assert memory("status")["unmapped_servers"] == ["tracker"]
    memory(
        "tool",
        "set",
        "tracker/createIssue",
        "--purpose",
        "File bugs",
        "--tag=ticket",
        "--confirmed",
    )
    memory("tool", "set", "docs", "--purpose", "Look up a library's reference")

    assert memory("status")["unmapped_servers"] == []
    for intent in ("report a bug", "open an issue", "tickets"):
        assert [tool["title"] for tool in memory("tool", "find", intent)] == ["tracker/createIssue"]
    assert not memory("tool", "set", "tracker/createIssue", "--purpose", "Other")["confirmed"]
