"""A line on the terminal that follows long work, and is gone when the work is done.

Quick work shows nothing, and neither does a pipe or a log. The work must not print or ask.
"""

from __future__ import annotations

import sys
import threading
import time
from contextlib import contextmanager

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterator
    from typing import TypeVar

    T = TypeVar("T")

INTERVAL = 0.3
"""Seconds before the line first shows, and between its updates."""

_labels: list[Callable[[], str]] = []
"""Of the work under way. The last is the innermost, and is the one shown."""


@contextmanager
def waiting(doing: str) -> Iterator[None]:
    """For work that has no steps to count."""
    started = time.monotonic()
    with _shown(lambda: f"{doing}: {time.monotonic() - started:.0f} s"):
        yield


def counted(items: Collection[T], doing: str) -> Iterator[T]:
    """The items, one for each step."""
    number = 0
    with _shown(lambda: f"{doing}: {number:,} of {len(items):,}"):
        for item in items:
            number += 1
            yield item


@contextmanager
def _shown(label: Callable[[], str]) -> Iterator[None]:
    done = threading.Event()
    painter = threading.Thread(target=_paint, args=(done,), daemon=True)
    _labels.append(label)
    if len(_labels) == 1 and sys.stderr.isatty():
        painter.start()
    try:
        yield
    finally:
        done.set()
        if painter.is_alive():
            painter.join()
        _labels.remove(label)


def _paint(done: threading.Event) -> None:
    line = ""
    while not done.wait(INTERVAL):
        line = _labels[-1]().ljust(len(line))
        print(f"\r{line}", end="", file=sys.stderr, flush=True)
    if line:
        print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
