"""Gives up on a function that takes too long."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` would import `enum`
import _thread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")


class Overdue(BaseException):
    """The time is up. Not an `Exception`, so that a hook's own handlers let it pass."""


def within(seconds: float, function: Callable[[], T]) -> T:
    """An alarm also ends a runaway regular expression. Windows has none, and gets a thread."""
    try:
        previous = _signal.signal(_signal.SIGALRM, _ring)
    except (AttributeError, ValueError):
        return _in_thread(seconds, function)
    timer = _signal.setitimer(_signal.ITIMER_REAL, seconds)
    try:
        return function()
    finally:
        _signal.setitimer(_signal.ITIMER_REAL, *timer)
        _signal.signal(_signal.SIGALRM, previous)


def _ring(number: int, frame: object) -> None:
    raise Overdue


def _in_thread(seconds: float, function: Callable[[], T]) -> T:
    results: list[T] = []
    errors: list[BaseException] = []
    running = _thread.allocate_lock()

    def work() -> None:
        try:
            results.append(function())
        except BaseException as error:
            errors.append(error)
        running.release()

    running.acquire()
    _thread.start_new_thread(work, ())
    if not running.acquire(timeout=seconds):
        raise Overdue
    if errors:
        raise errors[0]
    return results[0]
