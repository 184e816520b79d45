import signal
import subprocess
import sys

import pytest

from reporeins.testing.events import send
from reporeins_runtime.tokens import count_tokens

JOURNAL = ".reporeins/local/memory/journal.tsv"


def edit(repo, path, **fields):
    return send(repo, "after_tool", write={path: ""}, **fields)


def journal(memory):
    return [(entry["kind"], entry["text"]) for entry in memory("journal", "--last", "9999")]


def test_a_session_starts_with_nothing_until_there_is_something(repo, memory, activate, approve):
    assert "memory.context" not in send(repo, "session_start").rules
    task = repo.run("backlog", "add", "Rate limits", "--json").ok().json["id"]
    repo.run("backlog", "take", task).ok()
    memory("focus", "The login form")
    memory("profile", "set", "css", "beginner")
    approve().ok()
    for number in range(7):
        activate(f"Habit number {number}", area=f"area{number}")
    memory("instinct", "add", "A hunch", "--evidence", "once")

    text = send(repo, "session_start").context

    for part in ("Focus: The login form", f"{task} Rate limits", "Learn mode", "css"):
        assert part in text
    assert (text.count("Habit number"), "A hunch" in text) == (6, False)


def test_the_start_of_a_session_never_passes_400_tokens(repo, memory, activate):
    memory("focus", "界" * 5000)
    repo.write(".reporeins/local/memory/profile.md", "## Preferences\n" + "- brief é\n" * 500)
    for number in range(6):
        activate(f"{number} " + "語" * 190)

    text = send(repo, "session_start").context

    assert 380 < count_tokens(text) <= 400
    assert "Focus: 界" in text


def test_edits_and_verdicts_are_journalled_without_their_content(repo, memory):
    send(repo, "after_tool", write={"src/app.py": "private", "/elsewhere/x": ""})
    send(repo, "after_tool", command="cd src && echo private > b.py; cat app.py")
    send(repo, command="git push --force private")
    send(repo, command="git status")

    assert journal(memory)[:2] == [("edit", "src/app.py"), ("edit", "src/b.py")]
    assert all(text.startswith("git.") for _, text in journal(memory)[2:])
    assert len(journal(memory)) > 2
    assert "private" not in repo.read(JOURNAL)


def test_a_full_journal_is_archived_and_learning_is_announced(repo, memory):
    for _ in range(3):
        send(repo, command="git push")
    paths = [f"src/{'deep/' * 40}{number}.txt" for number in range(60)]

    notes = [edit(repo, path).context for path in paths]

    assert ["Learning is due" in note for note in notes].count(True) == 1
    assert memory("status")["journal"]["tokens"] <= 2500
    assert [text for kind, text in journal(memory) if kind == "edit"] == paths


def test_friction_is_what_recurs_since_the_last_review(repo, memory, wait_days):
    for session in "abc":
        send(repo, command="git push", session=session)
        for path in ["a.txt", "b.txt"] * 4 + ["a.txt"] + ["once.txt"] * 6:
            edit(repo, path, session=session)
    for text in ("Forgot the migration", "forgot a migration again", "Migration forgot: users"):
        memory("note", text, "--friction")
        memory("note", "Routine")
    memory("note", "Wrong port", "--friction")

    assert [(group["subject"], group["count"]) for group in memory("friction")] == [
        ("git.push", 3),
        ("Forgot the migration", 3),
        ("a.txt", 3),
    ]
    assert "`friction`" in send(repo, "session_start").context
    memory("friction", "--reviewed")
    assert memory("friction") == []
    for _ in range(3):
        send(repo, command="git push")
    wait_days(31)
    assert memory("friction") == []


@pytest.mark.parametrize(
    ("path", "content", "said"),
    [
        ("long.md", "word " * 4000, "compress long"),
        ("long.md", "<<<<<<< a\n=======\n>>>>>>> b\n", "long.md:1: has a merge conflict"),
        ("wiki/page.md", "No frontmatter", "page.md:1: has no frontmatter"),
    ],
    ids=["over budget", "conflict", "record"],
)
def test_an_edit_of_memory_is_validated(repo, path, content, said):
    path = f".reporeins/memory/{path}"
    repo.write(path, content)
    assert said in edit(repo, path).context
    repo.write(path, "---\ntitle: Fine\n---\n")
    assert edit(repo, path).context == ""


@pytest.mark.parametrize("restarts", [True, False])
def test_compaction_archives_first_and_the_context_returns_once(repo, memory, restarts):
    memory("focus", "The login form")
    memory("note", "Before")

    send(repo, "before_compact")

    archive = (repo.root / ".reporeins/local/memory/archive").glob("*/*")
    assert sorted(path.parent.name for path in archive) == ["journal", "short"]
    answers = [send(repo, "session_start", compacted=True)] if restarts else []
    answers += [send(repo, "after_tool", command="ls") for _ in range(2)]
    assert sum("The login form" in answer.context for answer in answers) == 1


def test_a_torn_line_does_not_swallow_the_next(repo, memory):
    repo.write(JOURNAL, b"2030-01-01T00:0\xff")
    memory("note", "Whole")
    assert journal(memory) == [("note", "Whole")]


WRITER = """
import os, signal, sys
sys.path.insert(0, ".reporeins/runtime")
from reporeins_runtime.main import main
name, root = sys.argv[1], os.getcwd()
if name == "victim":
    os.replace = lambda *paths: os.kill(os.getpid(), signal.SIGKILL)
sys.stdin.read()
main(root, ["memory", "add", "long", f"Line {name}."])
main(root, ["memory", "note", f"{name} " + "x" * 1500])
main(root, ["memory", "instinct", "add", "Shared", "--evidence", name])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_24_writers_and_one_killed_holding_the_lock_lose_nothing(repo, memory):
    repo.vendored("memory", "add", "long", "First.").ok()
    names = [*map(str, range(12)), "victim", *map(str, range(12, 24))]
    writers = [
        subprocess.Popen(
            [sys.executable, "-IS", "-c", WRITER, name], cwd=repo.root, stdin=subprocess.PIPE
        )
        for name in names
    ]
    for writer in writers:
        writer.stdin.close()

    assert [writer.wait(120) for writer in writers] == [0] * 12 + [-signal.SIGKILL] + [0] * 12

    names.remove("victim")
    lines = [line for line in memory("show", "long")["text"].split("\n") if line[:2] == "- "]
    assert sorted(lines) == sorted(["- First.", *(f"- Line {name}." for name in names)])
    assert sorted(text.split()[0] for _, text in journal(memory)) == sorted(names)
    (instinct,) = memory("instinct", "list")
    assert sorted(entry["text"] for entry in instinct["evidence"]) == sorted(names)
