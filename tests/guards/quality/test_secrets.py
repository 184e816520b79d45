import json
from pathlib import Path

from reporeins.testing.events import send
from reporeins_guard_secrets.runtime.guard import check
from reporeins_runtime.event import FileChange
from tests.guards.corpus import CASES, event_of, make_project
from tests.guards.quality.credentials import draw, fill

STORED = [
    "echo 'A=«github»' >> .env",
    "printf 'A=%s\\n' «github» | tee -a .env.local > /dev/null",
    "cd web && cat > .env <<EOF\nA=«github»\nB='«pem»'\nEOF",
    'KEY=«stripe»; echo "A=$KEY" >> .env',
    "grep -q ^A= .env || echo A=«github» >> .env",
    "sed -i 's/^A=.*/A=«github»/' .env",
    "bash -c 'echo A=«github» >> new/folder/.env'",
]
LEAKED = [
    "echo A=«github» >> .env.production",
    "echo A=«github» | tee .env notes.txt",
    "echo A=«github» >> .env && gh auth login --with-token <<< «github»",
    "echo A=«github» >> .env; echo B=«stripe» > b.txt",
    "ssh host 'echo A=«github» >> .env'",
    "echo A=«github» >> $SOMEWHERE/.env",
    "cat .env # «github»",
    "if ((( «github»",
]


def test_the_labelled_cases(tmp_path):
    root = make_project(tmp_path)
    files = (
        CASES / "open.jsonl",
        CASES / "fresh-7.jsonl",
        Path(__file__).with_name("secrets.jsonl"),
    )
    cases = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    cases = [case for case in cases if case["guard"] == "secret" or case["expect"] == "allow"]
    assert [c for c in cases if any(check(event_of(c, root))) != (c["expect"] == "stop")] == []


def test_a_command_may_take_a_credential_only_to_the_store(project):
    repo = project({"web/a.txt": ""})
    assert [c for c in STORED if send(repo, command=fill(c)).stopped] == []
    assert [c for c in LEAKED if "secrets.command" not in send(repo, command=fill(c)).rules] == []
    powershell = fill("Add-Content -Path .env -Value 'A=«github»'")
    assert not send(repo, command=powershell, dialect="powershell").stopped


def test_only_an_env_file_that_git_ignores_is_a_store(project):
    repo = project({"app.py": ""})
    text = fill("A=«github»\n")
    assert not send(repo, write={".env": text}).stopped
    assert "Git does not ignore" in send(repo, write={".env.production": text}).message
    (repo.root / ".env.local").symlink_to("app.py")
    assert send(repo, write={".env.local": text}).action == "deny"
    repo.write(".env", "")
    repo.git("add", "-f", ".env")
    assert send(repo, write={".env": text}).action == "deny"


def test_an_edit_is_judged_by_what_it_brings(project):
    repo = project({"a.py": fill('old = "«github»"\nDB_PASSWORD = "unset"\n')})

    def edit(old, new):
        return send(repo, changes=[FileChange("a.py", replacements=[(fill(old), fill(new))])])

    assert edit("unset", "«password»").action == "ask"
    assert not edit("old =", "older =").stopped
    assert not edit('"«github»"', 'os.environ["A"]').stopped
    assert not send(repo, write={"a.py": repo.read("a.py") + "x = 1\n"}).stopped


def test_the_value_is_neither_echoed_nor_logged(project):
    repo = project()
    answers = [
        send(repo, command=fill("git push https://ci:«password»@example.com/a.git")),
        send(repo, command=fill("rm -rf ~/«github»"), can_ask=False),
        send(repo, write={"a.py": fill("\nx = '«github»'")}),
    ]
    assert "a GitHub token into a.py:2" in answers[2].message
    kept = [f.read_text() for f in (repo.root / ".reporeins/local/state").rglob("*") if f.is_file()]
    said = "".join([*kept, *(answer.message for answer in answers)])
    assert "secrets.command" in "".join(kept)
    assert draw("github") not in said
    assert draw("password") not in said


def test_policy_exempts_a_folder_of_fixtures(project):
    repo = project(config="policy: {exempt: {paths: ['fixtures/**']}}")
    assert not send(repo, write={"fixtures/key.pem": draw("pem")}).stopped
    assert not send(repo, command=fill("echo «jwt» > fixtures/t")).stopped
    assert send(repo, write={"key.pem": draw("pem")}).stopped
