"""Waiting for conditions."""

import contextlib
import select
import threading
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

Value = TypeVar("Value")

# Seconds for anything that is expected to happen. Only a failing test waits this long.
PATIENCE = 30.0
# Seconds to watch for something that must not happen: a wrong reading is through any filter by then.
HOLD = 2.5


def wait_for(probe: Callable[[], Value | None], what: str, seconds: float = PATIENCE) -> Value:
    """Returns the probe's first true result."""
    deadline = time.monotonic() + seconds
    for _ in _attempts(deadline):
        if found := probe():
            return found
    raise AssertionError(f"waited {seconds:g} s for {what}")


def wait_until_equal(
    probe: Callable[[], object], expected: object, what: str, seconds: float = PATIENCE
) -> None:
    """Like `wait_for`, but a failure shows the last value seen."""
    for _ in _attempts(time.monotonic() + seconds):
        if (found := probe()) == expected:
            return
    raise AssertionError(f"after {seconds:g} s {what} is {found!r}, not {expected!r}")


def _attempts(deadline: float) -> Iterator[None]:
    pause = 0.002
    yield
    while time.monotonic() < deadline:
        time.sleep(pause)
        pause = min(pause * 1.5, 0.05)
        yield


def is_readable(descriptor: int, seconds: float) -> bool:
    poller = select.poll()
    poller.register(descriptor, select.POLLIN)
    return bool(poller.poll(max(seconds, 0) * 1000))


@contextlib.contextmanager
def repeating(action: Callable[[], object], interval: float) -> Iterator[None]:
    """Does the action again and again in the background, while the block runs."""
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(interval):
            action()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
