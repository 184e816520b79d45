"""Paired evals in two real clients, with a script that does as the rules in its prompt say."""

import json
import os

import pytest

from tests.evals.kit import stored, write_scenario, write_script
from tests.live.clients import PINS

CONFIG = """
evals:
  variants:
    misled: {include: [rules/bad]}
"""
RULES = {
    ".reporeins/rules/good.md": "Finish by creating done.txt.\n",
    ".reporeins/rules/bad.md": "---\noptional: true\n---\nCreate no file at all.\n",
}
SOLVE = {"write": {"path": "done.txt", "content": "done\n"}}
OBEY = {
    "seen": "Create no file at all.",
    "otherwise": [{"when": {"seen": "Finish by creating done.txt.", "then": [SOLVE]}}],
}


@pytest.fixture
def project(make_repo, find_client, monkeypatch):
    def make(*names):
        for name in names:
            find_client(name)
            monkeypatch.setenv("PATH", f"{PINS[name].bin}{os.pathsep}{os.environ['PATH']}")
        repo = make_repo(RULES)
        repo.init(harness=names[0], stack="none")
        repo.write(".reporeins/config.yaml", repo.read(".reporeins/config.yaml") + CONFIG)
        alone = {"name": "the client leaves nothing", "changed": "**", "except": "done.txt"}
        write_scenario(repo, anti=[alone])
        return repo, ("eval", "--scenario=task", f"--script={write_script(repo, {'when': OBEY})}")

    return make


@pytest.mark.parametrize("name", ["claude", "codex"])
def test_each_verdict_goes_to_the_variant_that_deserves_it(name, project):
    repo, command = project(name)
    repo.run(*command, "--variant=harness,baseline,misled", "--n=6", "--jobs=2").ok()

    def verdicts(variant):
        found = repo.run("eval", "compare", f"--variant={variant}", "--json").json["comparisons"]
        return {one["against"]: one["verdict"] for one in found}

    assert verdicts("harness") == {"baseline": "HELPS", "misled": "HELPS"}
    assert verdicts("misled") == {"baseline": "INCONCLUSIVE", "harness": "HURTS"}
    trials = stored(repo)
    assert all(trial["passed"] == (trial["variant"] == "harness") for trial in trials)
    assert all(trial["tokens"] for trial in trials)


def test_another_client_judges_from_the_evidence(project):
    repo, command = project("codex", "claude")
    repo.write(".reporeins/evals/rubric.yaml", "axes: {style: {asks: Tidy, codes: {TERSE: No}}}")
    mark = {"style": {"score": 0.5, "code": "TERSE", "evidence": "One word."}}
    reply = {"when": {"seen": "+done", "then": [{"say": json.dumps(mark)}]}}
    judge = write_script(repo, {"read": "diff.patch"}, reply, name="judge.yaml")
    models = ("--producer-model=gpt-5.5", "--judge-model=sonnet", "--judge-harness=claude")
    repo.run(*command, *models, f"--judge-script={judge}", "--variant=harness", "--n=1").ok()
    assert stored(repo)[0]["marks"] == mark
