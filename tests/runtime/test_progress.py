import sys

import pytest

from reporeins_runtime import progress


@pytest.mark.parametrize(
    ("terminal", "interval", "shown"),
    [(True, 0, "\rA: 1 of 2\rA: 2 of 2\r         \r"), (True, 3600, ""), (False, 0, "")],
)
def test_only_long_work_on_a_terminal_is_counted(capsys, monkeypatch, terminal, interval, shown):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setattr(progress, "INTERVAL", interval)
    assert list(progress.counted("xy", "A")) == ["x", "y"]
    assert capsys.readouterr().err == shown
