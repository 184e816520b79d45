"""A line on the terminal that counts long work, and is gone when the work is done."""

from __future__ import annotations

import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator
    from typing import TypeVar

    T = TypeVar("T")

INTERVAL = 0.3
"""Seconds before the line first shows, and between its updates."""


def counted(items: Collection[T], doing: str) -> Iterator[T]:
    """The items. Quick work shows nothing, and neither does a pipe or a log."""
    if not sys.stderr.isatty():
        yield from items
        return
    line, due = "", time.monotonic() + INTERVAL
    try:
        for number, item in enumerate(items, 1):
            if time.monotonic() >= due:
                line, due = f"{doing}: {number:,} of {len(items):,}", time.monotonic() + INTERVAL
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
            yield item
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
