"""A pseudo-terminal for a program's output."""

import contextlib
import os
import pty
from typing import Any

from Support.machine import Machine
from Support.process import Word
from Support.waiting import PATIENCE, is_readable


def run_on_terminal(machine: Machine, *command: Word, until: str | None = None, **options: Any) -> str:
    """Returns all that a program wrote. With `until`, it is stopped once it has written that."""
    screen, line = pty.openpty()
    process = machine.spawn(*command, stdout=line, stderr=line, **options)
    os.close(line)
    written = b""
    # Reading fails once the other end is closed.
    with os.fdopen(screen, "rb", buffering=0) as reader, contextlib.suppress(OSError):
        while is_readable(screen, PATIENCE):
            written += reader.read(4096)
            if until and until.encode() in written:
                process.terminate()
                until = None
    process.await_exit()
    return written.decode()
