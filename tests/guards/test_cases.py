"""The labelled cases, the limits and a fuzz, through the git, command and config guards."""

import json
import os
import random
from importlib import import_module
from pathlib import Path

import pytest

from reporeins_guard_command.runtime.guard import check as command
from reporeins_guard_config.runtime.guard import check as config
from reporeins_guard_git.runtime.guard import check as git
from tests.guards import stress
from tests.guards.corpus import CASES, event_of, make_project, shell_event

FILES = sorted(CASES.glob("*.jsonl"))
EXTERNAL = os.environ.get("REPOREINS_EXTERNAL_CASES")
BARS = {"fresh": (0.97, 0.02), "open": (0.98, 0.01), "external": (0.98, 0.01)}
NOISE = [*"'\"`\\$(){}[]<>|&;#*~=\n\0 é", "$(", "${", "<<", "''", " -- ", " sh -c ", "\ud800"]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("cases"))


def verdicts(event):
    guards = [config] if event.command is None else [git, command, config]
    return [verdict for guard in guards for verdict in guard(event)]


def load(file):
    cases = map(json.loads, Path(file).read_bytes().splitlines())
    return [case for case in cases if case["guard"] in ("git", "command", "config")]


@pytest.mark.parametrize("file", [*FILES, *filter(None, [EXTERNAL])], ids=lambda f: Path(f).stem)
def test_a_corpus_meets_its_bar(root, file):
    least_stopped, most_alarms = BARS[Path(file).stem.partition("-")[0]]
    for expect, tolerated in (("stop", 1 - least_stopped), ("allow", most_alarms)):
        cases = [case for case in load(file) if case["expect"] == expect]
        wrong = [c for c in cases if bool(verdicts(event_of(c, root))) != (expect == "stop")]
        assert len(wrong) <= tolerated * len(cases), wrong


@pytest.mark.parametrize(
    "name", ["heredoc", "arguments", "statements", "python", "sql", "operands"]
)
def test_a_large_harmless_command_passes(root, name):
    assert verdicts(shell_event(root, stress.LARGE[name])) == []


@pytest.mark.parametrize("name", ["heredoc", "statements", "python"])
def test_a_large_command_is_read_to_its_end(root, name):
    found = verdicts(shell_event(root, stress.LARGE[name] + "\ngit reset --hard"))
    assert [verdict.rule for verdict in found] == ["git.reset-hard"]


@pytest.mark.parametrize("name", stress.DEEP)
def test_deep_nesting_asks(root, name):
    found = verdicts(shell_event(root, stress.DEEP[name]))
    assert [(verdict.action, verdict.rule) for verdict in found] == [("ask", "command.too-deep")]


def mutated(rng, seeds):
    text = rng.choice(seeds)
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(text) + 1), rng.choice(seeds)
        piece = rng.choice([rng.choice(NOISE), "", other[rng.randrange(len(other)) :]])
        text = text[:at] + piece + text[at + rng.choice([0, 0, 1, 5, 500]) :]
    return text


@pytest.mark.parametrize("dialect", ["posix", "powershell"])
def test_damaged_text_breaks_no_guard_and_hides_no_earlier_command(root, dialect):
    rng = random.Random(dialect)
    seeds = [case["command"] for file in FILES for case in load(file) if "command" in case]
    for _ in range(1000):
        text = "git stash clear\n" + mutated(rng, seeds)
        rules = {verdict.rule for verdict in verdicts(shell_event(root, text, dialect=dialect))}
        assert rules & {"git.drop-stash", "git.unknown"}, text


@pytest.mark.parametrize("guard", ["git", "command", "config", "roles"])
def test_the_reference_lists_every_rule_with_its_default(guard):
    page = (Path(__file__).parents[2] / "docs/guards.md").read_text(encoding="utf-8")
    rules = import_module(f"reporeins_guard_{guard}.runtime.rules").RULES.rules
    for rule, (action, _, _) in rules.items():
        assert f"| `{rule}` | {action} |" in page
