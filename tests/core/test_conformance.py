"""The conformance suite fails a harness that breaks a promise."""

import pytest

from reporeins.api.config import CONFIG_PATH
from reporeins.testing.conformance import HarnessConformance
from reporeins.testing.sample import SECRET, sample

PLUGIN = """
from reporeins.api import *

@hookimpl
def reporeins_harness():
    return Harness("bad", "Bad", {{}}, reads=(".bad",))

@hookimpl
def reporeins_compile(build):
    agent = next(item for item in build.source if item.id == "agents/reader")
    def file(path, text=agent.body):
        return File(path, text, agent.id)
    return Output({changes}, [Delivery("hooks", "native"), Delivery(agent.id, "native")])
"""
ONCE = "test_each_item_arrives_once_or_is_reported_lost"
TEXT = "test_text_stays_text_and_a_secret_stays_a_reference"
CLONE = "test_a_clone_elsewhere_checks_clean_and_uninstall_restores_the_bytes"


@pytest.mark.parametrize(
    ("changes", "test", "message"),
    [
        ("[]", ONCE, "in no file"),
        ("[file('.bad/a.md'), file('.bad/b.md')]", ONCE, "more than once"),
        ("[file('.x/a.md')]", "test_it_writes_only_where_it_says_that_the_client_reads", "reads"),
        (f"[file('.bad/a.md', '{SECRET}')]", TEXT, "a variable's value"),
        (r"[file('.bad/a.md', f'---\nd: {agent.description}\n---\n{agent.body}')]", TEXT, "ends"),
        (
            "[file('.bad/a.md', agent.overrides['bad']['description'])]",
            "test_an_agent_keeps_its_limits_and_its_overrides",
            "like any other",
        ),
        ("[file('.bad/a.md', str(build.root))]", CLONE, "exit 1"),
        ("[]", "test_the_hooks_stop_the_canary_and_never_approve", "starts the runtime"),
    ],
)
def test_a_broken_promise_is_found(make_repo, add_plugin, changes, test, message):
    add_plugin("bad", PLUGIN.format(changes=changes))
    suite = HarnessConformance()
    suite.harness = "bad"
    repo = make_repo(sample("bad") | {CONFIG_PATH: "harnesses: [bad]\n"})
    with pytest.raises(AssertionError, match=message):
        getattr(suite, test)(repo, *(["alone"] if test == ONCE else []))
