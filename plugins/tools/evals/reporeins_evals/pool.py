"""Runs sessions in parallel, and stops them all on an interrupt."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager


@contextmanager
def interruptible() -> Iterator[None]:
    """Treats termination as Ctrl-C. Sessions have their own process groups, so we must end them."""
    handled = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    if threading.current_thread() is not threading.main_thread():
        handled = []
    before = {
        number: signal.signal(number, signal.default_int_handler)
        for number in handled
        if signal.getsignal(number) == signal.SIG_DFL
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def parallel[T](
    tasks: Iterable[Callable[[], T]], jobs: int, stop: threading.Event
) -> Iterator[Iterator[T]]:
    """Gives results as they come. Leaving the block sets `stop` and waits for those running."""
    with interruptible(), ThreadPoolExecutor(jobs) as pool:
        try:
            yield (done.result() for done in as_completed([pool.submit(task) for task in tasks]))
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
