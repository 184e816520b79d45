import pytest

from reporeins.api.tree import Tree
from reporeins_assistant import copies
from tests.assistant.kit import FACT, FILES, PROPOSAL, RULE, SCENARIO, STEP, agent, says
from tests.evals.kit import stored, write_script

INIT = ("init", "--harness=claude", "--stack=none")


@pytest.fixture
def repo(make_repo):
    return make_repo(FILES)


def test_a_proposal_is_shown_and_compiled_and_its_scenario_runs(repo):
    found = {"when": {"seen": "ApiError(404)", "then": [says(PROPOSAL)]}}

    shown = repo.run(*INIT, "--yes", *agent(repo, {"read": "api/orders.py"}, found)).ok().out

    assert "rests on README.md:4" in shown
    assert f"+{RULE['text']}" in shown
    assert FACT["text"] in repo.read("AGENTS.md")
    assert "make deps" in repo.read(".reporeins/config.yaml")
    assert RULE["text"] in repo.read(".claude/rules/api-errors.md")
    repo.run("check").ok()
    repo.write("Makefile", "deps:\n")
    repo.commit()
    for number, code in enumerate(("raise ApiError(409)\n", "return None\n"), 1):
        script = write_script(repo, {"write": {"path": "api/refund.py", "content": code}})
        options = ("--scenario=project-refund", "--variant=harness", "--n=1", f"--script={script}")
        repo.run("eval", *options)
        assert len(stored(repo)) == number
    assert sorted(trial["passed"] for trial in stored(repo)) == [False, True]


def test_each_unfounded_part_is_left_out_with_its_reason(repo):
    repo.write(".env", "MODE=development\n")
    repo.write(".reporeins/rules/mine.md", "My own rule.\n")

    def citing(file, quote):
        return {**FACT, "evidence": [{"file": file, "quote": quote}]}

    faults = {
        "context": {
            "words that README.md does not have": citing("README.md", "Prices are floats."),
            "cites .env": citing(".env", "MODE=development"),
            "quotes too little": citing("README.md", "Shop"),
            "has no evidence": {"text": "Trust me."},
            "an HTML comment": {**FACT, "text": "Hello <!-- there -->"},
            "a hidden character": {**FACT, "text": "Left\u202eright"},
            "an @ path": {**FACT, "text": "See @../notes.md"},
            "past 400 tokens": {**FACT, "text": "word " * 600},
        },
        "rules": {
            "would replace rules/mine": {**RULE, "name": "mine"},
            "needs a name": {**RULE, "name": "../up"},
            "globs that match no file": {**RULE, "globs": ["web/**"]},
        },
        "setup": {"has `make all`": {**STEP, "command": "make deps && make all"}},
        "scenarios": {
            "any change would match": {**SCENARIO, "matches": ".*"},
            "bad regular expression": {**SCENARIO, "matches": "("},
        },
    }
    answer = {kind: [*parts.values()] for kind, parts in faults.items()} | {"hooks": ["x"]}
    answer["rules"].append(RULE)

    shown = repo.run(*INIT, "--yes", *agent(repo, says(answer))).ok().out

    for kind, parts in faults.items():
        for number, reason in enumerate(parts, 1):
            assert reason in shown.partition(f"left out, {kind} {number}:")[2].splitlines()[0]
    assert "'hooks' is nothing that an agent may propose" in shown
    rules = {file.name for file in (repo.root / ".reporeins/rules").iterdir()}
    assert rules == {"mine.md", "api-errors.md"}
    assert repo.read(".reporeins/rules/mine.md") == "My own rule.\n"


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"say": "I had a look."}, "no JSON object"),
        ({"say": '{"context": [{"text": "Whole"}, {"text": "Cut sh'}, "cut short"),
        ({"fail": 429}, "did not finish"),
    ],
)
def test_a_failed_session_writes_nothing(repo, step, cause):
    before = repo.snapshot()
    result = repo.run(*INIT, "--yes", *agent(repo, step))
    assert result.code == 1
    assert cause in result.err
    assert repo.snapshot() == before


def test_a_dry_run_shows_the_proposal_and_a_write_stays_in_the_copy(repo):
    before = repo.snapshot()
    steps = agent(repo, {"write": {"path": "README.md", "content": "Gone"}}, says(PROPOSAL))
    assert RULE["text"] in repo.run(*INIT, "--yes", "--dry-run", *steps).ok().out
    assert repo.snapshot() == before


def test_the_user_is_asked_before_the_session_and_before_the_change(repo, monkeypatch):
    repo.init(harness="claude", stack="none")
    command = ("init", *agent(repo, says(PROPOSAL)))
    refused = repo.run(*command)
    assert (refused.code, "session took" in refused.out) == (1, False)
    monkeypatch.setattr("reporeins.api.cli.confirm", lambda *_, **__: None)
    repo.run(*command, stdin="n\n").ok()
    assert not repo.exists(".reporeins/rules/api-errors.md")
    repo.run(*command, stdin="y\n").ok()
    assert repo.exists(".reporeins/rules/api-errors.md")


def test_no_client_starts_without_the_flag_or_a_key(repo, monkeypatch):
    monkeypatch.setattr("reporeins.api.live.run", lambda *_: pytest.fail("a session started"))
    assert repo.run(*INIT, "--yes", "--agent-model=opus").code == 2
    assert "ANTHROPIC_API_KEY" in repo.run(*INIT, "--yes", "--agent").err
    repo.run(*INIT, "--yes").ok()


def test_the_copy_has_no_credentials_and_nothing_that_a_client_runs(make_repo, tmp_path):
    given = [".env.example", ".github/workflows/ci.yml", ".gitignore", "src/app.py"]
    kept = [".ENV", ".env.local", "tls/site.pem", ".claude/settings.json", ".mcp.json", "out/a.js"]
    repo = make_repo(dict.fromkeys(given + kept, "out/\n"))
    (tmp_path / "outside.txt").write_text("Not the project's")
    (repo.root / "outside.txt").symlink_to(tmp_path / "outside.txt")
    (repo.root / "settings.txt").symlink_to(".env.local")
    assert sorted(copies.for_reading(Tree(repo.root), tmp_path / "copy")) == given
