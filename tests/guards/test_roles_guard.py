"""Agents' limits, through a compiled project."""

import pytest

from reporeins.testing.events import send

AGENTS = {
    "reader": "tools: [read, search, shell]",
    "lead": "tools: [read, shell, delegate]\ncoordinator: true\ndelegates: [junior]",
    "junior": "tools: [read, search, edit]\nlevel: junior",
    "trainee": "level: junior",
    "senior": "level: senior",
}
READS = """
pytest -q 2>&1 | tee /tmp/out.txt
npm ci && npm test
npm install
uv run ruff format --check . && ruff check .
black --diff src
git --no-pager diff main && git log -3 && git stash list
git branch -a --contains HEAD
git config --get user.name
mkdir -p build && go test ./... > build/out.txt
cp -r . /tmp/copy && cd /tmp/copy && git checkout main && sed -i s/a/b/ app.py
python3 .reporeins/run.py backlog list
"""
WRITES = """
sed -i s/a/b/ app.py
echo x >> app.py
python3 -c "open('app.py', 'w')"
echo A=1 > .env
touch "$name"
git --no-pager commit -am x
git stash
git branch topic
uv run ruff check --fix .
npx prettier --write .
npm install left-pad
npm run lint:fix
reporeins compile
"""


@pytest.fixture
def repo(make_repo):
    agent = "---\ndescription: A role.\n{}\n---\nWork.\n"
    files = {f".reporeins/agents/{name}.md": agent.format(text) for name, text in AGENTS.items()}
    config = "harnesses: [claude]\nroles:\n  senior_paths: ['*.{tf,hcl}']\n"
    repo = make_repo({**files, ".reporeins/config.yaml": config, ".gitignore": "build/\n.env\n"})
    repo.run("compile").ok()
    return repo


def rules(repo, agent, **call):
    return [rule for rule in send(repo, agent=agent, **call).rules if rule.startswith("roles.")]


def test_a_read_only_agent_runs_checks_but_changes_nothing(repo):
    for command in READS.strip().splitlines():
        assert rules(repo, "reader", command=command) == [], command
    for command in WRITES.strip().splitlines():
        assert rules(repo, "Reader", command=command) == ["roles.read-only"], command
        assert rules(repo, "senior", command=command) == rules(repo, "", command=command) == []


def test_a_tool_that_an_agent_lacks_is_denied(repo):
    assert rules(repo, "reader", write={"app.py": ""}) == ["roles.tool"]
    assert rules(repo, "reader", tool="web") == ["roles.tool"]
    assert rules(repo, "reader", delegate="senior") == ["roles.tool"]
    assert rules(repo, "junior", command="ls") == ["roles.tool"]
    assert rules(repo, "reader", reads=["app.py"]) == []
    assert rules(repo, "built-in", write={"app.py": ""}) == []


def test_a_coordinator_merges_and_starts_its_own_agents(repo):
    assert rules(repo, "lead", command="git merge topic") == []
    assert rules(repo, "lead", command="echo x > app.py") == ["roles.read-only"]
    assert rules(repo, "lead", delegate="junior") == []
    assert rules(repo, "lead", delegate="senior") == ["roles.delegate"]


def test_a_junior_hands_reserved_paths_to_a_senior(repo):
    for path in ("src/auth/a.py", "web/useAuth.ts", "db/migrate/1.rb", "Payments.cs", "a/main.tf"):
        assert rules(repo, "junior", write={path: ""}) == ["roles.escalate"], path
        assert rules(repo, "senior", write={path: ""}) == []
    for path in ("src/author.py", "docs/auth.md"):
        assert rules(repo, "junior", write={path: ""}) == []
    answer = send(repo, agent="trainee", command="sed -i s/a/b/ billing/tax.py")
    assert answer.action == "deny"
    assert "Seniors: engineer, senior." in answer.message
