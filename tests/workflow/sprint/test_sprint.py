import shutil
from pathlib import Path

from reporeins.testing.events import send
from reporeins_sprint.runtime.slices import split
from tests.workflow.tracked import Tracked, refused

START = "python3 .reporeins/run.py sprint start"


def sprint(repo, *args):
    return repo.run("sprint", *args)


def iterate(repo, *record):
    name = sprint(repo, "next", "--json").ok().json["task"]["id"]
    sprint(repo, "record", *record).ok()
    return name


def stopped(repo):
    outcome = sprint(repo, "next", "--json")
    assert outcome.code == 1
    return outcome.json["stopped"]


def test_three_iterations_by_default_and_ten_at_most(project):
    repo = project()
    assert not sprint(repo, "status", "--json").ok().json["running"]
    refused(sprint(repo, "next"), "no sprint")
    refused(sprint(repo, "start"), "no task can start")
    names = [repo.add(f"Task {n}") for n in range(4)]
    assert sprint(repo, "start", "11").code == sprint(repo, "start", "0").code == 2
    before = repo.snapshot()
    sprint(repo, "start", "--dry-run").ok()
    assert repo.snapshot() == before
    sprint(repo, "start").ok()
    refused(sprint(repo, "start"), "already running")
    refused(sprint(repo, "record", "done"), "no task is in hand")
    assert sprint(repo, "next").out == sprint(repo, "next").out
    assert [iterate(repo, "done", "--tokens", "7") for _ in range(3)] == names[:3]
    assert "all its iterations" in stopped(repo)
    states = [(repo.task(name)["state"], repo.task(name)["tokens"]) for name in names]
    assert states == [("reviewing", 7)] * 3 + [("ingested", 0)]


def test_a_scope_bounds_the_tasks(project):
    repo = project()
    repo.add("Elsewhere", "--priority", "P1")
    inside = [repo.add("By area", "--area", "API"), repo.add("By path", "--paths", "src/db/a.py")]
    refused(sprint(repo, "start", "apy"), "Did you mean 'api'?")
    sprint(repo, "start", "api,src/db/").ok()
    assert [iterate(repo, "done"), iterate(repo, "done")] == inside
    assert "no task in its scope" in stopped(repo)


def test_two_blocked_tasks_in_a_row_stop_it_and_questions_wait(project):
    repo = project()
    for n in range(5):
        repo.add(f"Task {n}")
    sprint(repo, "start", "10").ok()
    iterate(repo, "blocked", "--note", "No access")
    iterate(repo, "done")
    asked = iterate(repo, "blocked", "--question", "Which database?")
    sprint(repo, "next").ok()
    refused(sprint(repo, "record", "blocked"), "needs its reason")
    sprint(repo, "record", "blocked", "--note", "Flaky").ok()
    assert "two tasks in a row" in stopped(repo)
    (question,) = sprint(repo, "status", "--json").json["questions"]
    assert (question["task"], repo.task(asked)["state"]) == (asked, "parked")
    sprint(repo, "answer", question["id"], "Postgres").ok()
    assert sprint(repo, "status", "--json").json["questions"] == []
    assert repo.task(asked)["state"] == "queued"
    assert "Postgres" in repo.task(asked)["handoffs"][-1]


def test_a_guard_stops_it_and_the_agent_cannot_start_again(project):
    repo = project()
    first, _ = repo.add("One"), repo.add("Two")
    assert send(repo, command="git push --force").stopped
    assert not send(repo, command=START).stopped
    sprint(repo, "start").ok()
    sprint(repo, "next").ok()
    assert not send(repo, command="ls").stopped
    assert sprint(repo, "status", "--json").json["running"]
    rule = send(repo, command="git push --force").rules[0]
    assert rule in stopped(repo)
    assert send(repo, command=START).rules == ["sprint.restart"]
    assert not send(repo, command=START, session="another").stopped
    assert send(repo, command="reporeins sprint split --yes").rules == ["sprint.worktrees"]
    assert not send(repo, command="reporeins sprint split").stopped
    sprint(repo, "start").ok()
    assert iterate(repo, "done") == first


def test_a_damaged_state_is_named_and_kept(project):
    repo = project()
    repo.add("One")
    repo.write(".reporeins/local/state/sprint.json", '{"version": 1}')
    refused(sprint(repo, "start"), "sprint.json", "damaged")
    assert repo.read(".reporeins/local/state/sprint.json") == '{"version": 1}'


def test_tasks_that_may_touch_the_same_file_share_a_slice():
    def task(name, *paths, area=""):
        return {"id": name, "paths": paths, "area": area}

    free = [
        task("a", "src/api"),
        task("b", "./src/API/users.py", "db/*.sql"),
        task("c", "db/one.sql"),
        task("d", "src/api2", area="web"),
        task("e", area="Web"),
        task("f", "docs/x.md"),
        task("g"),
        task("h", "ops/run.sh"),
    ]
    groups, left = split(free, [task("busy", "ops/")])
    assert ["".join(task["id"] for task in group) for group in groups] == ["abc", "de", "f"]
    assert sorted(left) == ["g", "h"]


def test_split_makes_worktrees_once_approved_and_repair_archives_first(project):
    repo = project({"api/a.py": "one\n", "web/b.js": "", ".gitignore": ".env\n"})
    repo.commit()
    names = [repo.add("Api", "--paths", "api"), repo.add("Web", "--paths", "web")]
    plan = sprint(repo, "split", "--json").ok().json
    assert [entry["tasks"] for entry in plan["slices"]] == [[name] for name in names]
    refused(sprint(repo, "split", "--yes"), "Commit them")
    assert repo.git("branch", "--list", "sprint/*") == ""
    repo.commit()
    sprint(repo, "split", "--yes").ok()
    api, web = plan["slices"]
    repo.spawn("sh", "-c", api["command"]).ok()
    tree = Tracked(Path(api["worktree"]))
    assert sprint(tree, "next", "--json").json["task"]["id"] == names[0]
    refused(repo.backlog("take", names[0]), "already taken")

    tree.write("api/kept.py", "committed\n")
    tree.git("add", "api")
    tree.git("commit", "-qm", "Keep")
    tree.git("checkout", "-q", "--detach")
    tree.git("commit", "-q", "--allow-empty", "-m", "On no branch")
    tree.write("api/a.py", "staged\n")
    tree.git("add", "api")
    for path in ("api/a.py", "new.txt", ".env"):
        tree.write(path, "unsaved\n")
    refused(sprint(tree, "repair", api["name"]), "from inside")
    archive = Path(sprint(repo, "repair", api["branch"], "--json").ok().json["archive"])
    for path in ("api/a.py", "new.txt", ".env"):
        assert (archive / "files" / path).read_text() == "unsaved\n"
    assert "+staged" in (archive / "staged.patch").read_text()
    assert "On no branch" in repo.git("log", "--branches=sprint-archive")
    assert (tree.git("status", "--porcelain"), tree.read("api/kept.py")) == ("", "committed\n")

    shutil.rmtree(web["worktree"])
    sprint(repo, "repair", web["worktree"]).ok()
    assert Path(web["worktree"], "web/b.js").exists()
    refused(sprint(repo, "repair", "main"), "no slice")


def test_a_slice_s_question_reaches_the_human_in_the_main_worktree(project):
    repo = project({"api/a.py": ""})
    repo.add("Api", "--paths", "api")
    sprint(repo, "ask", "Asked before the split?").ok()
    repo.commit()
    (entry,) = sprint(repo, "split", "--yes", "--json").ok().json["slices"]
    asked = sprint(Tracked(Path(entry["worktree"])), "ask", "Which store?", "--json").ok().json
    status = sprint(repo, "status").ok().out
    assert status.count("Asked before the split?") == status.count("Which store?") == 1
    repo.spawn("sh", "-c", status.split("A human answers: ")[1].splitlines()[0]).ok()
    assert asked["id"] not in sprint(repo, "status").ok().out
