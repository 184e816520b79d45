from reporeins.plugins import Plugins
from scripts import harness_table
from tests.live.clients import PINS


def test_the_page_is_what_the_plugins_declare():
    page = harness_table.PAGE.read_text(encoding="utf-8")
    assert page == harness_table.wanted(), "run python -m scripts.harness_table"


def test_verified_versions_are_those_that_the_live_suite_runs():
    declared = {(h.id, v) for h in Plugins.load().harnesses.values() for v in h.verified}
    assert declared == {(pin.harness, pin.version) for pin in PINS.values()}
