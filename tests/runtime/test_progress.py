import io
import sys
import threading

import pytest

from reporeins_runtime import progress


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.written = threading.Condition()

    def isatty(self):
        return True

    def write(self, text):
        with self.written:
            super().write(text)
            self.written.notify_all()

    def shows(self, text):
        with self.written:
            return self.written.wait_for(lambda: text in self.getvalue(), 60)


def test_the_innermost_work_is_shown_and_the_line_is_wiped_even_after_an_error(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(progress, "INTERVAL", 0.001)

    def work():
        with progress.waiting("All of it"):
            assert terminal.shows("\rAll of it: ")
            for number in progress.counted([1, 2], "A"):
                assert terminal.shows(f"\rA: {number} of 2     ")
            raise LookupError

    with pytest.raises(LookupError):
        work()
    *_, last, wiped, rest = terminal.getvalue().split("\r")
    assert (wiped, rest) == (" " * len(last), "")


@pytest.mark.parametrize(("stream", "interval"), [(Terminal, 3600), (io.StringIO, 0)])
def test_quick_work_and_a_pipe_show_nothing(monkeypatch, stream, interval):
    monkeypatch.setattr(sys, "stderr", stream())
    monkeypatch.setattr(progress, "INTERVAL", interval)
    assert sum(progress.counted(range(100_000), "A")) == sum(range(100_000))
    assert sys.stderr.getvalue() == ""
