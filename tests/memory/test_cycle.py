"""One feature, from idea to hand-over, on the FastAPI example in a clone with nothing installed."""

import json
import re
import shutil
import sys
from pathlib import Path

from reporeins.testing.events import send

EXAMPLE = Path(__file__).parents[2] / "examples/fastapi"
FEATURE = ".reporeins/specs/features/count-bookmarks"
METHOD = """
    def count(self) -> int:
        # ADR-0001
        return self._db.execute("SELECT count(*) FROM bookmarks").fetchone()[0]
"""
TEST = """from bookmarks.store import Store


def test_count():
    store = Store(":memory:")
    store.add("https://example.com", "One")
    assert store.count() == 1
"""
INTENT = ("--actor=A reader", "--need=To see how many", "--outcome=A total", "--acceptance=It is 1")


def test_a_feature_goes_through_memory_backlog_specs_graph_gates_and_sprint(make_repo):
    origin = make_repo()
    litter = shutil.ignore_patterns(".venv", "__pycache__")
    shutil.copytree(EXAMPLE, origin.root, ignore=litter, dirs_exist_ok=True)
    origin.init(harness="claude")
    origin.commit()
    repo = origin.clone()
    repo.git("checkout", "-qb", "count")

    def run(*args, **options):
        return repo.vendored(*args, "--json", **options).ok().json

    def failing():
        gates = repo.vendored("gate", "--json").json["gates"]
        return {gate["name"] for gate in gates if not gate["passed"]}

    def fill(path):
        repo.write(path, re.sub("TODO.*", "Count in SQL, in the store.", repo.read(path)))

    assert failing() == set()

    run("memory", "add", "long", "All SQL lives in the store", "--section", "conventions")
    run("memory", "add", "flows", "paths: bookmarks/store.py", "--section", "Browse")
    run("memory", "add", "flows", "surfaces: api", "--section", "Browse")
    task = run("backlog", "add", "Count bookmarks", "--priority=P1", "--evidence=Asked for")["id"]
    run("sprint", "start", "1")
    assert task in repo.vendored("sprint", "next").ok().out
    assert f"Task in progress: {task}" in send(repo, "session_start").context

    run("new", "feature", "Count bookmarks", "--risk=high", *INTENT)
    (adr,) = run("new", "adr", "Count in SQL")["files"]
    repo.write("bookmarks/store.py", repo.read("bookmarks/store.py") + METHOD)
    send(repo, "after_tool", write={"bookmarks/store.py": METHOD})
    assert failing() == {"docs", "qa-plan"}

    fill(adr)
    fill(f"{FEATURE}/scope.md")
    repo.write(f"{FEATURE}/plan.md", "1. Add Store.count, as ADR-0001 says (value: high)\n")
    repo.write("tests/test_count.py", TEST)
    covered = "- bookmarks/store.py: tests/test_count.py::test_count\n"
    repo.write(f"{FEATURE}/tests.md", covered)
    assert "the surface Browse/api" in repo.vendored("gate", "qa-plan").out
    repo.write(f"{FEATURE}/tests.md", covered + "- Browse/api: waived: no route uses it yet\n")

    run("graph", "build")
    assert "bookmarks/store.py" in repo.vendored("graph", "show", "ADR-0001").ok().out
    assert "bookmarks" in run("memory", "show", "codemap")["text"]

    check = repo.spawn(sys.executable, "-Bc", f"{TEST}\ntest_count()").ok()
    report = {
        "status": "done",
        "files": [entry["text"] for entry in run("memory", "journal")],
        "verification": [{"command": "test_count", "exit_code": check.code}],
        "memory_sync": "A convention, a flow and a handoff",
    }
    assert report["files"] == ["bookmarks/store.py"]
    run("sprint", "record", "done", "--note", "Store.count is in")
    for state in ("judging", "ready"):
        run("backlog", "move", task, state)
    assert failing() == {"governance"}
    run("backlog", "report", task, "-", stdin=json.dumps(report))
    run("memory", "handoff", "add", "Counting", "--text", "Next: a route", "--task", task)
    assert failing() == set()
    assert repo.vendored("backlog", "move", task, "merged").code == 1

    repo.commit()
    teammate = repo.clone("teammate")
    assert "Next: a route" in teammate.vendored("memory", "handoff", "show").ok().out
    assert teammate.vendored("memory", "journal", "--json").json == []
    teammate.vendored("gate", "--base", "HEAD~1").ok()
    teammate.run("check").ok()
