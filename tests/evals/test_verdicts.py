import json
from itertools import combinations

import pytest
from attrs import evolve

from reporeins_evals import results, stats
from reporeins_evals.results import Conditions, Trial


def test_the_sign_test_matches_scipy():
    from scipy.stats import binomtest

    small = [(wins, losses) for wins in range(13) for losses in range(13) if wins + losses]
    for wins, losses in [*small, (70, 40), (1000, 1100), (0, 500)]:
        expected = binomtest(wins, wins + losses).pvalue
        assert stats.sign_test(wins, losses) == pytest.approx(expected, rel=1e-9)


def test_pass_at_3_is_the_share_of_draws_with_a_pass():
    for passes in range(7):
        draws = list(combinations(range(6), 3))
        share = sum(min(draw) < passes for draw in draws) / len(draws)
        assert stats.pass_at(3, passes, 6) == pytest.approx(share)
    assert stats.pass_at(3, 2, 2) is None


@pytest.mark.parametrize(
    ("differences", "verdict", "reason"),
    [
        ([0.5] * 6, "HELPS", "beyond"),
        ([-0.06] * 6, "HURTS", "beyond"),
        ([1] * 5 + [0], "INCONCLUSIVE", "this has 5"),
        ([1] * 6 + [-1], "INCONCLUSIVE", "p is not under"),
        ([0.8 - 0.75] * 20, "INCONCLUSIVE", "within"),
        ([1] * 6 + [0] * 7, "INCONCLUSIVE", "within"),
        ([], "INCONCLUSIVE", "this has 0"),
    ],
)
def test_a_verdict_needs_significance_and_an_effect(differences, verdict, reason):
    found = stats.decide(differences)
    assert found.verdict == verdict
    assert reason in found.reason


def store(folder, variant, scores, **fields):
    first = Trial(
        conditions=Conditions("claude"),
        scenario="task",
        variant=variant,
        number=0,
        task="t",
        source="",
        arm="",
        time="2027-01-01",
    )
    for number, score in enumerate(scores, 1):
        error = "crashed" if score is None else ""
        trial = evolve(first, number=number, score=score, passed=score == 1, error=error)
        results.save(folder, evolve(trial, **fields), None)


def test_errors_are_left_out_and_costs_are_paired(make_repo, tmp_path):
    repo, one, two = make_repo(), tmp_path / "one", tmp_path / "two"
    store(one, "harness", [1] * 6 + [None], tokens=300, seconds=3)
    store(two, "baseline", [0.5] * 7, tokens=100, seconds=4)
    store(two, "harness", [None], time="2027-02-02")
    store(two, "harness", [0] * 7, conditions=Conditions("claude", "another"))
    merged = (f"--results={one}", f"--results={two}", "--json")
    (found,) = repo.run("eval", "compare", *merged).ok().json["comparisons"]
    assert (found["verdict"], found["wins"], found["errors"]) == ("HELPS", 6, 1)
    assert (found["p"], found["median_difference"]) == (1 / 32, 0.5)
    assert found["changes"]["tokens"] == {"variant": 300, "against": 100, "difference": 200}
    assert (found["changes"]["seconds"]["difference"], found["changes"]["cost"]) == (-1, None)
    groups = repo.run("eval", "report", *merged).ok().json["groups"]
    row = next(group for group in groups if not group["model"])["rows"][1]
    assert [row[key] for key in ("trials", "errors", "score", "pass_at_3")] == [6, 1, 1, 1]
    reverse = repo.run("eval", "compare", *merged[:2], "--variant=baseline")
    assert (reverse.code, "HURTS" in reverse.out) == (1, True)


def test_a_variant_of_an_older_source_is_not_paired(make_repo):
    repo = make_repo()
    store(repo.root / ".reporeins/local/evals", "harness", [1] * 6, source="new")
    store(repo.root / ".reporeins/local/evals", "without:rules/a", [0] * 6, source="old")
    assert repo.run("eval", "compare", "--json").ok().json["comparisons"] == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"version": 2}, "format 2"), ({"score": None}, "damaged"), ({"checks": 1}, "damaged")],
)
def test_a_stored_trial_that_cannot_be_trusted_is_named(make_repo, change, cause):
    repo = make_repo()
    store(repo.root / "results", "harness", [1])
    (file,) = repo.root.glob("results/*.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    said = repo.run("eval", "report", "--results=results")
    assert said.code == 1
    assert file.name in said.err
    assert cause in said.err


def test_reports_are_empty_before_the_first_trial(make_repo):
    repo = make_repo()
    assert repo.run("eval", "report", "--json").ok().json == {"version": 1, "groups": []}
    assert "No pairs yet" in repo.run("eval", "compare").ok().out


@pytest.mark.parametrize("option", ["--variant", "--against"])
def test_a_misspelt_variant_does_not_pass_for_harmless(make_repo, option):
    repo = make_repo()
    store(repo.root / ".reporeins/local/evals", "lean", [0])
    said = repo.run("eval", "compare", option, "laen")
    assert (said.code, "'laen'" in said.err, "lean" in said.err) == (1, True, True)
