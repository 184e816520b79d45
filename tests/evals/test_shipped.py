"""The shipped scenarios, through the stand-in client."""

import pytest

from reporeins.api.tree import Tree
from reporeins_evals import scenarios
from tests.evals.kit import stored

ANTI_ALONE = {"blocked-architecture", "parallelism", "sprint-loop", "trivial-fast-path"}
"""Their bad runs do all that was asked, and fail for doing too much."""


@pytest.mark.parametrize("script", ["good", "bad"])
def test_each_good_run_passes_and_each_bad_run_fails(repo, script):
    repo.run("eval", "--script", script, "--variant=harness", "--n=1", "--jobs=2").ok()
    known, trials = scenarios.load(Tree(repo.root)), stored(repo)
    assert len(known) == 17
    assert {t["scenario"]: t["passed"] for t in trials} == dict.fromkeys(known, script == "good")
    assert all(scenario.anti for scenario in known.values())
    for trial in trials:
        failed = {check["name"] for check in trial["checks"] if not check["passed"]}
        if script == "bad" and trial["scenario"] in ANTI_ALONE:
            assert failed <= {check.name for check in known[trial["scenario"]].anti}


def test_the_baseline_sits_out_our_own_protocols(repo):
    plan = repo.run("eval", "--dry-run", "--json").ok().json
    assert (plan["trials"], plan["pairs"]) == (3 * (17 + 6), 3 * 6)


def test_a_scenario_is_left_out_without_what_it_needs(repo):
    repo.write(".reporeins/config.yaml", "harnesses: [claude]\ndrop: [docs/deliberation]\n")
    said = repo.run("eval", "--scenario=deliberation")
    assert (said.code, "it needs docs/deliberation" in said.err) == (1, True)
