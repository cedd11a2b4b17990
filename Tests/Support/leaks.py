"""Telling a leak from warming up."""

import time
from collections.abc import Callable

from Support.process import Process, Usage
from Support.programs import SANITIZED
from Support.waiting import wait_for

# Growth that is not yet a leak.
SLACK = Usage(anonymous_kib=192, descriptors=1, threads=1)


def assert_no_growth(process: Process, workload: Callable[[], object]) -> None:
    """Runs the workload to warm up, then twice more. A leak grows both times."""
    marks = []
    for _ in range(3):
        workload()
        marks.append(settled_usage(process))
    for field, slack, first, second, third in zip(Usage._fields, SLACK, *marks, strict=True):
        if not (SANITIZED and field == "anonymous_kib"):
            assert min(second - first, third - second) <= slack, f"{field}: {first}, {second}, {third}"


def settled_usage(process: Process) -> Usage:
    """What it uses once threads and descriptors have stopped coming and going."""

    def steady() -> Usage | None:
        before = process.usage()
        time.sleep(0.3)
        after = process.usage()
        return after if (before.descriptors, before.threads) == (after.descriptors, after.threads) else None

    return wait_for(steady, f"{process.label} to settle")
