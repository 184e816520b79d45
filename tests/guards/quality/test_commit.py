"""An agent's `git commit`, judged before it runs, and `check-commit`."""

from reporeins.testing.events import send
from tests.guards.quality.credentials import draw, fill

LEAK = fill("x = 1\nkey = '«stripe»'\n")


def rules(repo, command, **options):
    return [r for r in send(repo, command=command, **options).rules if r.startswith("commit.")]


def test_the_guard_sees_what_the_line_would_stage(project):
    repo = project({"src/a.py": "", "b.py": ""})
    repo.write("src/new.py", LEAK)
    repo.write("b.py", "breakpoint()\n")
    repo.write(".env", LEAK)
    expected = {
        "git commit -m 'fix: a'": [],
        "git commit -am 'fix: a'": ["commit.debug"],
        "git commit b.py -m 'fix: a'": ["commit.debug"],
        "git add -u && git commit -m 'fix: a'": ["commit.debug"],
        "git add -A && git commit -m 'fix: a'": ["commit.debug", "commit.secret"],
        "cd src && git add . && git commit -m 'fix: a'": ["commit.secret"],
        "git -C src add new.py; git commit -m 'fix: a'": ["commit.secret"],
        "git add -f .env && git commit -m 'fix: a'": ["commit.secret"],
        "git add src/a.py && git commit -m 'fix: a'": [],
        "sed -i /breakpoint/d b.py && git commit -am 'fix: a'": [],
        "git commit --dry-run -a": [],
        "echo git commit -a": [],
    }
    assert {command: rules(repo, command) for command in expected} == expected
    repo.git("add", "src/new.py")
    assert "src/new.py:2 has a Stripe key" in send(repo, command="git commit -m 'fix: a'").message
    assert rules(repo, "git restore --staged src/new.py && git commit -m 'fix: a'") == []
    assert rules(repo, "git commit -m 'fix: a' src/a.py") == []


def test_the_index_is_judged_and_what_was_there_passes(project):
    repo = project(
        {"old.py": LEAK + "breakpoint()\n", "big.bin": b"\0" * 3000}, "commit: {max_file_kb: 2}"
    )
    repo.git("mv", "old.py", "né w.py")
    repo.write("né w.py", (LEAK + "breakpoint()\ny = 2\n").replace("\n", "\r\n"))
    repo.write("big.bin", b"\0" * 4000)
    repo.write("yarn.lock", "a\n" * 3000)
    repo.write("app.js", "console.log(1)\n")
    repo.git("add", "-A")
    repo.write("app.js", LEAK)
    found = repo.run("check-commit", "--json").ok().json
    assert [(each["rule"], each["stops"]) for each in found] == [("commit.print", False)]
    repo.write("movie.bin", b"\0" * 2001)
    repo.git("add", "-A")
    outcome = repo.run("check-commit")
    assert outcome.code == 1
    assert "movie.bin is 3 kB" in outcome.err
    assert "app.js:2 has a Stripe key" in outcome.err
    assert draw("stripe") not in outcome.err


def test_a_merge_does_not_answer_for_the_other_branch(project):
    repo = project()
    repo.git("switch", "-qc", "other")
    repo.write("theirs.py", LEAK)
    repo.commit()
    repo.git("switch", "-q", "main")
    repo.git("merge", "--no-ff", "--no-commit", "other")
    repo.write("ours.py", "breakpoint()\n")
    repo.git("add", "-A")
    assert [each["rule"] for each in repo.run("check-commit", "--json").json] == ["commit.debug"]


def test_messages_follow_the_history(project):
    repo = project()
    assert not send(repo, command="git commit -m 'Add a thing'").stopped
    for number in range(5):
        repo.commit(f"feat: thing {number}")
    heredoc = "git commit -m \"$(cat <<'EOF'\n{}\n\nBody.\nEOF\n)\""
    assert send(repo, command=heredoc.format("Add a thing")).action == "deny"
    assert send(repo, command="git commit -F - <<< wip").action == "deny"
    for subject in ("fix(api)!: --no-verify edge case", "Merge branch 'a'", "fixup! feat: a"):
        assert rules(repo, heredoc.format(subject)) == []
    assert rules(repo, 'git commit -m "$SUBJECT"') == []
    for number in range(5):
        repo.commit(f"Add thing {number}")
    assert rules(repo, "git commit -m 'Add a thing'") == []


def test_a_message_file_as_an_editor_saves_it(project):
    repo = project(config="commit: {messages: conventional}")
    scissors = f"# {'-' * 24} >8 {'-' * 24}"
    repo.write("m", f"\ufeff\r\n# Say why.\r\nfix: a\r\n{scissors}\r\n-{LEAK}")
    repo.run("check-commit", "--message", "m").ok()
    repo.write("m", fill("wip\n\nUse «github»\n"))
    found = repo.run("check-commit", "--message", "m", "--json").json
    assert [each["rule"] for each in found] == ["commit.message", "commit.secret"]
    assert "cannot be read" in repo.run("check-commit", "--message", "none").err


def test_policy_applies_to_git_hooks_too(project):
    policy = (
        "policy: {rules: {commit.print: deny, commit.debug: off}, exempt: {paths: ['keys/**']}}"
    )
    repo = project(config=policy)
    repo.write("keys/a.py", LEAK)
    repo.write("a.js", "debugger;\nconsole.log(1)\n")
    repo.git("add", "-A")
    found = repo.run("check-commit", "--json").json
    assert [(each["rule"], each["stops"]) for each in found] == [("commit.print", True)]
