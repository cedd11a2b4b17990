"""A child process, its output, and what /proc says of it."""

import collections
import contextlib
import os
import signal
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from Support.waiting import PATIENCE, wait_for

Word = str | Path


class Usage(NamedTuple):
    anonymous_kib: int
    descriptors: int
    threads: int


class Process(subprocess.Popen[bytes]):
    """Writes its standard output and error to `log`, unless the options send them elsewhere."""

    def __init__(self, command: Sequence[Word], log: Path, **options: Any) -> None:
        self.label = log.stem
        self._log = log.open("a+b")
        defaults: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": self._log, "stderr": self._log}
        super().__init__(command, **defaults | options)
        self._final_output: str | None = None

    def output(self) -> str:
        if self._final_output is not None:
            return self._final_output
        descriptor = self._log.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    def await_output(self, text: str, seconds: float = PATIENCE) -> None:
        wait_for(lambda: text in self.output(), f"{self.label} to write {text!r}", seconds)

    def await_exit(self) -> int:
        """Returns the exit status, or the negated signal."""
        wait_for(lambda: self.poll() is not None, f"{self.label} to exit")
        return int(self.returncode)

    def stop(self, number: signal.Signals = signal.SIGTERM) -> int:
        self.send_signal(number)
        self.send_signal(signal.SIGCONT)
        return self.await_exit()

    @contextlib.contextmanager
    def frozen(self) -> Iterator[None]:
        self.send_signal(signal.SIGSTOP)
        try:
            os.waitid(os.P_PID, self.pid, os.WSTOPPED)
            yield
        finally:
            self.send_signal(signal.SIGCONT)

    def dispose(self) -> None:
        """Ends it, politely at first, so that it can end its own children."""
        self.terminate()
        self.send_signal(signal.SIGCONT)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.wait(3)
        self.kill()
        self.wait()
        self._final_output = self.output()
        self._log.close()

    def open_files(self) -> list[str]:
        files = []
        for descriptor in Path(f"/proc/{self.pid}/fd").iterdir():
            with contextlib.suppress(FileNotFoundError):
                files.append(str(descriptor.readlink()))
        return files

    def usage(self) -> Usage:
        status = Path(f"/proc/{self.pid}/status")
        return Usage(_sum_of(status, "RssAnon", "VmSwap"), len(self.open_files()), _sum_of(status, "Threads"))

    def wakeups(self) -> collections.Counter[str]:
        """How often each thread has gone to sleep. Subtract two of these, and take the `total()`."""
        counts: collections.Counter[str] = collections.Counter()
        for task in Path(f"/proc/{self.pid}/task").iterdir():
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                counts[task.name] = _sum_of(task / "status", "voluntary_ctxt_switches")
        return counts


def _sum_of(status: Path, *fields: str) -> int:
    rows = (line.split() for line in status.read_text().splitlines())
    return sum(int(row[1]) for row in rows if row[0].rstrip(":") in fields)
