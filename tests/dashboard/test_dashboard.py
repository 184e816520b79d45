import os
import sys
import time
from unittest import mock

import pytest

from reporeins.api import Refusal
from reporeins.testing.events import send
from reporeins_dashboard import github, graph, plots

CONFIG = ".reporeins/config.yaml"
ISSUE = {
    "number": 12,
    "title": "Slow search",
    "url": "https://example.com/12",
    "labels": [{"name": "bug"}],
    "assignees": [],
}


def add_task(repo, title, *states):
    task = repo.run("backlog", "add", title, "--json").ok().json["id"]
    for state in states:
        repo.run("backlog", "move", task, state).ok()


def test_the_figures_are_the_projects(repo):
    add_task(repo, "Page the list", "implementing")
    add_task(repo, "Old work", "closed")
    repo.run("memory", "add", "long", "A private lesson.").ok()
    repo.run("models", "set", "top", "opus", "--harness=claude").ok()
    for age in (40, 2, 0, 0):
        with mock.patch("time.gmtime", return_value=time.gmtime(time.time() - 86400 * age)):
            send(repo, command="git push --force origin private-branch")

    result = repo.run("dashboard", "--json").ok()

    data = result.json
    assert list(data["unavailable"]) == ["github"]
    assert {s["state"]: s["count"] for s in data["backlog"]["states"] if s["count"]} == {
        "implementing": 1,
        "closed": 1,
    }
    assert [sum(day["counts"].values()) for day in data["guards"]["days"]] == [0] * 27 + [1, 0, 2]
    assert [(r["rule"], r["count"]) for r in data["guards"]["rules"]] == [("git.force-push", 3)]
    assert f"{data['harnesses'][0]['tokens']:,}" in repo.run("explain").ok().out
    assert {a["models"]["claude"] for a in data["roster"] if a["tier"] == "top"} == {"opus"}
    assert {row["name"]: row["tokens"] for row in data["memory"]["budgets"]}["long"]
    assert (data["limits"][0]["name"], data["limits"][0]["used"]) == ("parallel_agents", 1)
    assert data["audit"]["install"] == 100
    assert [(k["from"], k["to"]) for k in data["graph"]["links"]] == [("app.py", "store.py")]
    assert "private" not in result.out


def test_a_new_project_is_told_what_to_do_and_is_not_changed(repo):
    repo.commit()
    shown = repo.run("dashboard").ok().out
    for hint in ("backlog add", "guard test", "memory add", "eval --dry-run", "--tasks"):
        assert hint in shown
    assert not repo.git("status", "--porcelain")


def test_without_a_project_it_points_to_init(make_repo):
    result = make_repo().run("dashboard")
    assert result.code == 1
    assert "reporeins init" in result.err


def test_a_broken_file_hides_no_other_section(repo):
    add_task(repo, "Still listed")
    repo.write(".reporeins/rules/broken.md", "---\nglobs: {a: b}\n---\nText.\n")
    repo.write(".reporeins/local/evals/a.trial.json", '{"vers')
    page = repo.run("dashboard", "--html=-").ok().out
    assert "a.trial.json: is damaged" in page
    assert str(repo.root) not in page
    assert "rules/broken.md:2" in page
    assert "Still listed" in page


def test_only_an_earlier_page_is_replaced(repo):
    repo.write("index.html", "<p>Ours</p>")
    assert repo.run("dashboard", "--html=index.html").code == 1
    assert repo.read("index.html") == "<p>Ours</p>"
    repo.run("dashboard", "--html=out/page.html").ok()
    add_task(repo, "A later task")
    repo.run("dashboard", "--html=out/page.html", "--dry-run").ok()
    assert "A later task" not in repo.read("out/page.html")
    repo.run("dashboard", "--html=out/page.html").ok()
    assert "A later task" in repo.read("out/page.html")


def test_status_needs_no_install(repo):
    add_task(repo, "Page the list", "queued")
    repo.commit()
    clone = repo.clone(crlf=True)
    for python in os.environ.get("REPOREINS_PYTHONS", sys.executable).split(os.pathsep):
        shown = clone.vendored("status", python=python).ok().out
        assert "1 queued" in shown
        assert "Page the list" in shown


def test_github_is_asked_only_on_request(repo, gh):
    calls = gh([{**ISSUE, "title": "Slow\x1b[2J search"}])
    assert repo.run("dashboard", "--json").ok().json["github"] is None
    repo.write(CONFIG, repo.read(CONFIG) + "backlog: {github: acme/shop}\n")
    repo.run("compile").ok()
    repo.run("dashboard", "--no-tasks").ok()
    assert not calls.exists()
    shown = repo.run("dashboard").ok().out
    assert "--repo=acme/shop" in calls.read_text()
    assert "[2J search" in shown
    assert "\x1b" not in shown


def test_each_fault_of_gh_is_named(repo, gh, monkeypatch):
    for answer, code, cause in [("Log in first", 4, "Log in first"), ("{", 0, "list of issues")]:
        gh(answer, code)
        with pytest.raises(Refusal, match=cause):
            github.issues(repo.root, "", True)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Refusal, match="not on PATH"):
        github.issues(repo.root, "", True)


def test_a_large_graph_is_drawn_by_module():
    files = [{"id": f"{m}/{n}", "type": "file", "module": f"{m}/"} for m in "ab" for n in range(20)]
    modules = [{"id": name, "type": "module"} for name in ("a/", "b/")]
    edges = [
        {"from": f"a/{n}", "to": f"b/{n}", "type": "depends", "source": "import"} for n in range(20)
    ]
    links = graph.outline({"nodes": files + modules, "edges": edges})["links"]
    assert links == [{"from": "a/", "type": "depends", "to": "b/", "count": 20}]


def test_a_small_difference_is_not_plotted_as_a_tie():
    pairs = [{"variant": score, "against": 0.5} for score in (0.5, 0.51, 0.49, 1)]
    assert plots.histogram(pairs) == {0: 1, 1: 1, -1: 1, 5: 1}
