"""Trials, through the stand-in client."""

import os
import signal
import subprocess
import sys
import tempfile
import time

import pytest

from tests.evals.kit import SCENARIOS, stored, transcripts, write_scenario, write_script

SOLVE = {"write": {"path": "done.txt", "content": "done\n"}}
IF_TOLD = {"when": {"seen": "Create done.txt.", "then": [SOLVE]}}
BASELINE = ("--variant=baseline", "--n=1")


def run(repo, *options, steps=(SOLVE,)):
    return repo.run("eval", "--scenario=task", "--script", write_script(repo, *steps), *options)


def test_the_copies_hold_what_their_variant_should_and_no_more(repo, monkeypatch):
    monkeypatch.setenv("PERSONAL", "leaked")
    monkeypatch.setenv("WANTED", "passed")
    repo.write("AGENTS.md", "By hand.\n" + repo.read("AGENTS.md"))
    repo.write(".reporeins/config.yaml", "harnesses: [claude]\nevals: {env: [WANTED]}\n")
    repo.write(".reporeins/mcp/tracker.yaml", "command: tracker\n")
    write_scenario(repo, fixture=".", hidden={"hidden.txt": "forty-two"})
    repo.run("compile").ok()
    repo.commit()
    repo.git("remote", "add", "origin", "../elsewhere")
    repo.write("CLAUDE.local.md", "Mine alone.")
    (repo.root / "way-out").symlink_to(repo.root.parent)
    before = repo.git("status", "--porcelain")
    look = "ls -A | xargs; head -3 AGENTS.md; git remote; git log --oneline | wc -l"
    look += '; grep -rl "forty-[t]wo" .; echo "[$PERSONAL$WANTED]"'
    run(repo, "--n=1", steps=[{"shell": look}]).ok()
    bare, ours = (transcripts(repo, name).split(look)[1] for name in ("baseline", "harness"))
    assert " ".join(bare.split("#")[0].split()) == ".git AGENTS.md app.py By hand. 1 [passed]"
    assert ours.split()[:5] == [".claude", ".git", ".reporeins", "AGENTS.md", "app.py"]
    assert ours.split("# Final")[0].split()[-2:] == ["1", "[passed]"]
    assert repo.git("status", "--porcelain") == before


def test_the_oracle_sees_through_commits_and_writes_through_no_link(repo, tmp_path):
    (tmp_path / "outside").mkdir()
    checks = [
        {"name": "all four", "changed": "**", "min": 4, "max": 4},
        {"name": "odd name", "changed": "a b/é.txt", "matches": "^two$"},
        {"name": "added only", "changed": "old.txt", "matches": "gone", "max": 0},
        {"name": "lines", "lines": "**", "except": "checks", "min": 3, "max": 3},
        {"name": "hidden", "run": "cat checks/it", "matches": "real"},
        {"name": "fails", "run": "echo why; exit 3", "axis": "tests"},
    ]
    files = {"old.txt": "gone\n"}
    write_scenario(repo, checks=checks, files=files, hidden={"checks/it": "real"}, setup="touch s")
    work = "mkdir 'a b'; printf 'one\\ntwo\\n' > 'a b/é.txt'; rm old.txt; printf '\\0\\0' > binary"
    work += f"; ln -s {tmp_path}/outside checks; git add -A; git commit -qm work; rm -rf .git"
    run(repo, *BASELINE, steps=[{"shell": work}]).ok()
    (trial,) = stored(repo)
    assert [c["evidence"] for c in trial["checks"] if not c["passed"]] == ["exit 3\nwhy"]
    assert (trial["score"], trial["passed"]) == (0.5, False)
    assert not list((tmp_path / "outside").iterdir())


def test_a_copy_never_uses_the_checkout_s_or_the_user_s_python(repo, monkeypatch):
    repo.write(".venv/bin/own-tool", "#!/bin/sh\n")
    (repo.root / ".venv/bin/own-tool").chmod(0o755)
    monkeypatch.setenv("PATH", f"{repo.root}/.venv/bin:{os.environ['PATH']}")
    pip = "mkdir -p .venv/bin; echo 'touch done.txt' > .venv/bin/pip; chmod +x .venv/bin/pip"
    monkeypatch.setattr("reporeins_evals.workbench.NEW_VENV", pip)
    write_scenario(repo, setup="pip install --help")
    assert run(repo, *BASELINE, "--json", steps=[]).ok().json["groups"][0]["rows"][0]["score"] == 1
    write_scenario(repo, checks=[{"name": "tool", "run": "own-tool"}])
    assert "oracle error: the check 'tool' cannot run" in run(repo, *BASELINE).err


def test_a_rate_limit_is_an_error_that_stops_the_run(repo):
    write_scenario(repo)
    said = run(repo, "--variant=baseline", "--n=9", "--jobs=1", "--json", steps=[{"fail": 429}])
    assert (said.code, said.json["unscored"]) == (1, 9)
    assert [(t["score"], t["error"][:12]) for t in stored(repo)] == [(None, "rate limited")] * 4
    assert said.json["groups"][0]["rows"][0]["score"] is None


def test_only_errors_and_new_trials_run_again(repo, tmp_path):
    write_scenario(repo, setup=f"test -e {tmp_path}/ready")
    assert "setup error" in run(repo, *BASELINE).err
    (tmp_path / "ready").touch()
    assert "Trials to run: 1\n" in run(repo, *BASELINE).ok().err
    assert "to run: 1 (already stored: 1)" in run(repo, "--variant=baseline", "--n=2").ok().err
    assert "Trials to run: 1\n" in run(repo, *BASELINE, "--fresh").ok().err


def test_a_change_of_source_keeps_only_the_baseline_and_can_be_undone(repo):
    def scores(tip):
        repo.write(".reporeins/rules/tip.md", tip)
        said = run(repo, "--n=1", steps=[IF_TOLD]).ok()
        (group,) = repo.run("eval", "report", "--json").json["groups"]
        return said.err.split()[3], [row["score"] for row in group["rows"]]

    write_scenario(repo)
    assert scores("Create done.txt.") == ("2", [0, 1])
    assert scores("Be brief.") == ("1", [0, 0])
    assert scores("Create done.txt.") == ("0", [0, 1])


def test_a_session_that_runs_out_of_time_is_scored_on_what_it_left(repo):
    write_scenario(repo)
    run(repo, *BASELINE, "--max-turns=1", steps=[SOLVE, {"shell": "sleep 60"}]).ok()
    (trial,) = stored(repo)
    assert (trial["capped"], trial["score"]) == ("stopped after 1 tool calls", 1)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_ends_the_clients_and_keeps_finished_trials(repo, tmp_path, number):
    first, pid = tmp_path / "first", tmp_path / "pid"
    hang = f"if [ -e {first} ]; then echo $$ > {pid}; exec sleep 60; fi; touch {first}"
    write_scenario(repo)
    options = ["--variant=baseline", "--n=3", "--jobs=1", "--scenario=task"]
    options += ["--script", write_script(repo, {"shell": hang})]
    process = subprocess.Popen(
        [sys.executable, "-m", "reporeins", "eval", *options],
        cwd=repo.root,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while process.poll() is None and not (pid.exists() and pid.read_text()):
        time.sleep(0.05)
    process.send_signal(number)
    assert b"interrupted" in process.communicate(timeout=30)[1]
    state = subprocess.run(
        ["ps", "-o", "stat=", "-p", pid.read_text().strip()], capture_output=True
    )
    assert state.stdout.strip()[:1] in (b"", b"Z")
    assert "to run: 2 (already stored: 1)" in repo.run("eval", *options, "--dry-run").ok().out


def test_shards_keep_pairs_together_and_merge(repo, tmp_path):
    write_scenario(repo)
    for shard in (1, 2):
        run(repo, "--n=6", f"--shard={shard}/2", steps=[IF_TOLD]).ok()
        assert repo.run("eval", "compare", "--json").json["comparisons"][0]["wins"] == 3
        os.renames(repo.root / ".reporeins/local/evals", tmp_path / f"all/{shard}")
    assert "HELPS" in repo.run("eval", "compare", f"--results={tmp_path}/all").ok().out


def test_the_gate_holds_an_item_against_its_absence(repo):
    write_scenario(repo)
    said = run(repo, "--n=1", "--gate=rules/tip", "--json", steps=[IF_TOLD]).ok().json
    assert (said["comparisons"][0]["against"], said["comparisons"][0]["wins"]) == (
        "without:rules/tip",
        1,
    )
    failed = run(repo, "--n=1", "--gate=rules/tip", steps=[])
    assert (failed.code, "task never passed" in failed.out) == (1, True)


def test_nothing_is_spent_without_a_key_and_a_yes(repo, monkeypatch):
    write_scenario(repo)
    assert "ANTHROPIC_API_KEY" in repo.run("eval", "--scenario=task", "--yes").err
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    said = repo.run("eval", "--scenario=task")
    assert said.code == 1
    for text in ("Trials to run: 6", "cannot reach a verdict", "$12 in all", "Pass --yes"):
        assert text in said.err
    assert not stored(repo)


def test_credentials_are_masked_in_what_is_stored(repo, monkeypatch):
    monkeypatch.setenv("REGISTRY", "plainwords")
    repo.write(".reporeins/config.yaml", "harnesses: [claude]\nevals: {env: [REGISTRY]}\n")
    write_scenario(repo, checks=[{"name": "shows it", "run": "cat out; false"}])
    run(repo, *BASELINE, steps=[{"shell": "echo seen $REGISTRY | tee out"}]).ok()
    texts = [file.read_text() for file in repo.root.glob(".reporeins/local/evals/*")]
    assert [("seen" in text, "plainwords" in text) for text in texts] == [(True, False)] * 3


def test_agent_files_above_the_temp_folder_are_refused(repo, tmp_path, monkeypatch):
    (tmp_path / "CLAUDE.md").write_text("Personal.")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    write_scenario(repo)
    assert "would reach every session" in run(repo).err


def test_a_scenario_reads_the_same_however_it_was_saved(repo):
    text = "Prompt: |\n  Do it.\nfixture: none\nchecks:\n- name: a\n  File: a, b\n"
    repo.write(f"{SCENARIOS}/task.yaml", text)
    run(repo, *BASELINE).ok()
    (repo.root / SCENARIOS / "task.yaml").unlink()
    repo.write(f"{SCENARIOS}/Task.YML", "\ufeff" + text.replace("\n", "\r\n"))
    assert "Trials to run: 0" in run(repo, *BASELINE).ok().err


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"checks": []}, "no checks"),
        ({"checks": [{"name": "a", "run": "x", "says": "y"}]}, "exactly one"),
        ({"checks": [{"name": "a", "says": "("}]}, "regular expression"),
        ({"checks": [{"name": "a", "says": "y", "min": 2, "max": 1}]}, "never pass"),
        ({"hiden": {}}, "Did you mean 'hidden'"),
        ({"files": {"../x": ""}}, "inside the repository"),
        ({"extends": "task"}, "loops"),
        ({"version": 2}, "format 2"),
    ],
)
def test_a_faulty_scenario_is_named(make_repo, fields, cause):
    repo = make_repo()
    write_scenario(repo, **fields)
    said = repo.run("eval", "list")
    assert (said.code, "task.yaml" in said.err, cause in said.err) == (1, True, True)


@pytest.mark.parametrize(
    "line", ["--shard 3/2", "--min 90", "--static --n 2", "--json report", "--gate a --variant b"]
)
def test_options_that_cannot_work_are_usage_errors(make_repo, line):
    assert make_repo().run("eval", *line.split()).code == 2


def test_a_limit_must_be_above_zero(repo):
    said = repo.run("eval", "--dry-run", "--max-cost=nan")
    assert (said.code, "max_cost: expected a number above 0" in said.err) == (1, True)
    path = ".reporeins/config.yaml"
    repo.write(path, repo.read(path) + "evals: {max_turns: 0}\n")
    said = repo.run("eval", "--dry-run")
    assert (said.code, "config.yaml" in said.err, "max_turns" in said.err) == (1, True, True)


def test_a_min_alone_replaces_an_anti_check_s_bound(repo):
    write_scenario(repo, anti=[{"name": "leaves a file", "file": "done.txt", "min": 1}])
    script = write_script(repo, {"shell": "touch done.txt"})
    repo.run("eval", "--scenario=task", "--variant=baseline", "--n=1", f"--script={script}").ok()
    assert stored(repo)[0]["passed"]


def test_a_personal_override_stays_out_and_crlf_lines_match(repo):
    repo.write("AGENTS.override.md", "Mine alone.\n")
    checks = [{"name": "added", "changed": "*.txt", "matches": "^one$\n^two$", "min": 2}]
    write_scenario(
        repo, fixture=".", checks=checks, anti=[{"name": "mine", "file": "*.override.md"}]
    )
    script = write_script(repo, {"shell": r"printf 'one\r\ntwo\r\n' | tee a.txt > b.txt"})
    repo.run("eval", "--scenario=task", "--variant=baseline", "--n=1", f"--script={script}").ok()
    assert [check["passed"] for check in stored(repo)[0]["checks"]] == [True, True]


def test_pip_after_uv_works_on_the_copy_s_environment(repo):
    uv, pip = (f"{sys.executable} -m {tool}" for tool in ("uv", "pip"))
    setup = f"{uv} venv --python {sys.executable} && {pip} install --help && {pip} freeze > found"
    write_scenario(repo, setup=setup, checks=[{"name": "it is empty", "run": "test ! -s found"}])
    assert run(repo, *BASELINE, "--json", steps=[]).ok().json["groups"][0]["rows"][0]["score"] == 1


def test_scenarios_share_a_start_only_where_it_is_the_same_and_never_each_other_s_work(repo):
    untouched = {"name": "once", "file": "log", "matches": r"\Aone\n\Z"}
    only = {"name": "only the log", "changed": "**", "min": 1, "max": 1}
    for name, seed in (("task1", "a"), ("task2", "a"), ("task3", "b")):
        own = {"name": "seed", "file": "seed", "matches": seed}
        write_scenario(repo, name, fixture=".", files={"seed": seed}, checks=[untouched, only, own])
    steps = [{"shell": "echo one >> log"}]
    options = ("--scenario=task*", "--variant=baseline", "--n=2", "--jobs=3")
    repo.run("eval", *options, "--script", write_script(repo, *steps)).ok()
    assert [trial["passed"] for trial in stored(repo)] == [True] * 6
