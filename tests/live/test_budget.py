"""What an install adds to a real client's first request. Run with -s for the figures."""

import shutil
from pathlib import Path

import pytest

from tests.live.clients import PINS
from tests.live.project import home

EXAMPLES = Path(__file__).parents[2] / "examples"


def fill_memory(repo):
    """Takes the text that a session starts with to its limit."""
    repo.run("memory", "focus", "Finish the import of old records. " * 7).ok()
    for number in range(6):
        habit = f"Habit {number}: " + "when a test needs the time, use the clock fixture; " * 3
        for evidence in "abc":
            repo.run("memory", "instinct", "add", habit, "--evidence", evidence).ok()
    assert repo.run("memory", "status", "--json").json["session"]["tokens"] > 340


@pytest.mark.parametrize("example", ["fastapi", "react", "terraform"])
def test_an_install_stays_within_its_budget(example, make_repo, run_client):
    repo = make_repo()
    shutil.copytree(EXAMPLES / example, repo.root, dirs_exist_ok=True)

    def first_request():
        repo.commit()  # the client quotes git's status
        return run_client("claude", repo).thread()[0].tokens

    bare = first_request()
    for options, budget in (({}, 1500), ({"profile": "full"}, 2500)):
        repo.init(harness="claude", **options)
        added = first_request() - bare
        explained = repo.run("explain", "--json").json["claude"]["always_loaded_tokens"]
        print(f"\n{example} {options}: measured {added}, explain {explained}")
        assert added <= budget
        assert explained == pytest.approx(added, rel=0.15)
        if not options:
            default = added

    fill_memory(repo)
    memory = first_request() - bare - added
    print(f"{example}: a full memory adds {memory}")
    assert memory > 340
    assert default + memory <= 1500
    assert added + memory <= 2500


@pytest.mark.parametrize("name", ["copilot", "opencode2", "codex", "hermes"])
def test_explain_agrees_with_the_other_clients(name, make_repo, run_client):
    """OpenCode has one estimate, which is for version 2."""
    repo, harness = make_repo(), PINS[name].harness
    shutil.copytree(EXAMPLES / "react", repo.root, dirs_exist_ok=True)
    repo.commit()
    bare = run_client(name, repo).thread()[0].tokens
    repo.init(harness=harness)
    repo.commit()
    added = run_client(name, repo, home=home(repo, name)).thread()[0].tokens - bare
    explained = repo.run("explain", "--json").json[harness]["always_loaded_tokens"]
    print(f"\n{name}: measured {added}, explain {explained}")
    assert explained == pytest.approx(added, rel=0.15)
