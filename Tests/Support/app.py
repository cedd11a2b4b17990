"""An app that uses the Swift library: Tests/LibraryProbe."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from Support.machine import Machine
from Support.programs import BIN
from Support.waiting import PATIENCE, is_readable, wait_until_equal


class App:
    def __init__(self, machine: Machine, *arguments: str, under: Sequence[str] = ()) -> None:
        command: tuple[str | Path, ...] = (*under, BIN / "library-probe", *arguments)
        self.process = machine.spawn(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        machine.keep(self)

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(f"{command}\n".encode())
        assert is_readable(self.process.stdout.fileno(), PATIENCE), f"no answer to {command!r}"
        answer = self.process.stdout.readline().decode()
        assert answer, f"the app ended at {command!r}: {self.process.output()}"
        return answer.strip()

    def do(self, command: str) -> None:
        answer = self.ask(command)
        assert answer == "ok", f"{command}: {answer}"

    def await_answer(self, command: str, answer: str) -> None:
        wait_until_equal(lambda: self.ask(command), answer, f"the answer to {command!r}")

    def await_events(self, *events: str) -> None:
        """Waits until exactly these have reached its handler, loop or view."""
        self.await_answer("events", ",".join(events))

    def close(self) -> None:
        """Checks that it ends cleanly, unless the test ended it."""
        assert self.process.stdin and self.process.stdout
        with self.process.stdout:
            self.process.stdin.close()
            if self.process.returncode is None:
                assert self.process.await_exit() == 0, self.process.output()
