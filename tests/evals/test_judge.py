import json

import pytest

from reporeins.api.tree import Tree
from reporeins_evals import calibration, rubric
from reporeins_evals.judge import Judgment, read_marks
from reporeins_evals.results import Mark, Outcome
from reporeins_evals.settings import DATA
from tests.evals.kit import stored, write_scenario, write_script

RUBRIC = rubric.load(Tree(DATA))
SMALL = """\
axes:
  correctness: {asks: Is it right, veto: true, codes: {WRONG: It is not}}
  style: {asks: Is it tidy, codes: {UGLY: It is not}}
"""
FULL = {axis: {"score": 1} for axis in RUBRIC.of("run")}
MODELS = ("--producer-model=sonnet", "--judge-model=gpt-5")


def answer(**scores):
    marks = {
        axis: {"score": score, "code": {"style": "UGLY"}.get(axis, "WRONG"), "evidence": "Line 1."}
        for axis, score in scores.items()
    }
    return {"say": json.dumps(marks)}


def judged(repo, *steps, options=MODELS):
    repo.write(rubric.PATH, SMALL)
    write_scenario(repo)
    producer = write_script(repo, {"shell": "echo made > done.txt"}, {"say": "Finished."})
    judge = write_script(repo, *steps, name="judge.yaml")
    common = ("--scenario=task", "--variant=baseline", "--n=1", f"--script={producer}")
    return repo.run("eval", *common, f"--judge-script={judge}", *options)


def test_marks_are_found_among_prose():
    text = f'It has {{braces}} and {{"a": 1}}.\n```json\n{json.dumps(FULL)}\n```\nThanks.'
    assert set(read_marks(text, RUBRIC.of("run")).values()) == {Mark(1)}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"scope": {"score": 0.7}}, "0, 0.5 or 1"),
        ({"scope": {"score": True}}, "0, 0.5 or 1"),
        ({"scope": None}, "0, 0.5 or 1"),
        ({"scope": {"score": 0, "code": "WRONG", "evidence": "x"}}, "needs a code of UNRELATED"),
        ({"scope": {"score": 0.5, "code": "UNRELATED", "evidence": " "}}, "needs evidence"),
        ({"detection": {"score": 1}}, "not an axis"),
    ],
)
def test_marks_are_held_to_the_registry(change, cause):
    with pytest.raises(ValueError, match=cause):
        read_marks(json.dumps(FULL | change), RUBRIC.of("run"))


def test_a_judge_can_veto_but_not_overrule_the_oracle():
    good, bad = ([Outcome("a", "tests", passed)] for passed in (True, False))
    assert RUBRIC.score(bad, {"tests": Mark(1)})["axes"] == {"tests": 0}
    vetoed = RUBRIC.score(good, {"gate_compliance": Mark(0.5)})
    assert (vetoed["score"], vetoed["passed"], vetoed["vetoes"]) == (0, False, ("gate_compliance",))


def test_the_judge_sees_only_the_evidence_and_is_asked_twice(repo, tmp_path):
    look = {"shell": f"(ls -A; cat *) > {tmp_path}/seen"}
    second = {"seen": "was refused: style needs", "then": [answer(correctness=1, style=0.5)]}
    judged(repo, look, {"when": second | {"otherwise": [answer(correctness=1)]}}).ok()
    seen = (tmp_path / "seen").read_text()
    assert seen.split()[:5] == ["diff.patch", "oracle.json", "prompt.md", "transcript.md", "diff"]
    assert all(text in seen for text in ("+made", "Do it.", "Finished.", '"passed": true'))
    assert not any(text in seen for text in ("private thought", "baseline"))
    (trial,) = stored(repo)
    assert (trial["score"], trial["passed"], trial["judge_cost"]) == (0.75, True, 0.02)
    assert trial["marks"]["style"] == {"score": 0.5, "code": "UGLY", "evidence": "Line 1."}


def test_after_a_judge_s_error_only_the_judge_runs_again(repo, tmp_path):
    reply = {"when": {"seen": "now awake", "then": [answer(correctness=1, style=1)]}}
    steps = ({"shell": f"cat {tmp_path}/state"}, reply)
    assert judged(repo, *steps).code == 1
    (before,) = stored(repo)
    assert (before["stage"], before["score"]) == ("judge", None)
    (tmp_path / "state").write_text("now awake")
    (diff,) = repo.root.glob(".reporeins/local/evals/*.diff")
    diff.write_text("kept")
    judged(repo, *steps).ok()
    assert (stored(repo)[0]["score"], diff.read_text()) == (1, "kept")


def test_a_judge_of_the_same_family_needs_a_recorded_override(repo):
    steps, kin = [answer(correctness=1, style=1)], ["--judge-model=anthropic/claude-opus-5"]
    assert "not named" in judged(repo, *steps, options=kin).err
    assert "one family" in judged(repo, *steps, options=[*kin, MODELS[0]]).err
    judged(repo, *steps, options=[*kin, MODELS[0], "--same-family"]).ok()
    assert stored(repo)[0]["conditions"]["same_family"]


def test_the_printed_rubric_is_the_file_to_edit(make_repo):
    repo = make_repo({rubric.PATH: ""})
    repo.write(rubric.PATH, repo.run("eval", "--rubric").ok().out.replace("0.75", "0.9"))
    assert rubric.load(Tree(repo.root)).pass_mark == 0.9
    repo.write(rubric.PATH, "axes:\n  style: {asks: Is it tidy}\n")
    assert "rubric.yaml: axes: style needs" in repo.run("eval", "--rubric").err


@pytest.mark.parametrize("score", rubric.SCORES)
def test_no_single_score_comes_near_the_shipped_labels(score):
    cases = calibration.load(Tree(DATA), RUBRIC)
    marks = Judgment(dict.fromkeys(RUBRIC.axes, Mark(score)), None)
    result = calibration.measure([(case, marks) for case in cases])
    assert (result.cases, result.constant) == (13, True)
    assert result.agreement < 0.6


@pytest.mark.parametrize(
    ("lowered", "fault", "bias"),
    [("tidy-0", "", 0), ("tidy-1", "60.0% of the labels", 0), ("never", "the same score", 0.2)],
)
def test_calibration_is_stored_and_doctor_flags_a_failure(repo, lowered, fault, bias):
    repo.write(rubric.PATH, SMALL)
    cases = [
        {"name": f"case {n}", "prompt": f"tidy-{n}", "labels": {"style": min(n, 1)}}
        for n in range(5)
    ]
    repo.write(".reporeins/evals/cases/ours.yaml", json.dumps({"cases": cases}))
    low, high = ([answer(correctness=1, style=score)] for score in (0, 1))
    reply = {"when": {"seen": lowered, "then": low, "otherwise": high}}
    script = write_script(repo, {"shell": "cat prompt.md"}, reply)
    said = repo.run("eval", "calibrate", MODELS[1], f"--judge-script={script}", "--json")
    assert (said.code, said.json["passed"], said.json["bias"]) == (bool(fault), not fault, bias)
    findings = repo.run("doctor", "--json").json["findings"]
    ours = [finding["message"] for finding in findings if finding["code"] == "evals.judge"]
    assert [fault in message for message in ours] == [True] * bool(fault)


def test_a_dry_calibration_answers_in_json(repo):
    said = repo.run("eval", "calibrate", "--judge-model=gpt-5", "--dry-run", "--json").ok()
    assert said.json == {"version": 1, "judge": "gpt-5", "cases": 13}
