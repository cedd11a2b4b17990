"""A shell in a real terminal of 80 by 24: tmux, with a server of its own."""

import shlex

from Support.machine import Machine
from Support.process import Word
from Support.programs import UMOCKDEV_PRELOAD, UPRIGHTCTL
from Support.waiting import wait_for

PROMPT = "ready>"


class Terminal:
    """The shell is dash, which unlike bash does not mend the terminal after a program."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._pid_file = machine.folder / "terminal.pid"
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", "env", f"PS1={PROMPT} ", "dash", "-i")
        machine.keep(self)
        self.await_text(PROMPT)
        self._fresh_state = self._state()

    def tmux(self, *arguments: Word) -> str:
        server: list[Word] = ["tmux", "-f", "/dev/null", "-S", self._machine.folder / "tmux"]
        return self._machine.run(*server, *arguments, env={"LD_PRELOAD": None}).stdout

    def uprightctl(self, *arguments: str) -> None:
        """Types the command. The shell shows "status N" after it."""
        script = self._machine.folder / "command"
        script.write_text(
            f"echo $$ >{self._pid_file}\n"
            f"LD_PRELOAD={UMOCKDEV_PRELOAD} exec {shlex.join([str(UPRIGHTCTL), *arguments])}\n"
        )
        self.press(f"sh {script}; echo status $?", "Enter")

    @property
    def pid(self) -> int:
        return int(self._pid_file.read_text())

    def press(self, *keys: str) -> None:
        self.tmux("send-keys", *keys)

    def text(self) -> str:
        return self.tmux("capture-pane", "-p", "-J")

    def await_text(self, *texts: str) -> str:
        """Returns the screen on which all of them are."""

        def screen() -> str | None:
            shown = self.text()
            return shown if all(text in shown for text in texts) else None

        try:
            return wait_for(screen, f"the terminal to show {texts}")
        except AssertionError as error:
            raise AssertionError(f"{error}:\n{self.text()}") from None

    def is_restored(self) -> bool:
        return self._state() == self._fresh_state

    def _state(self) -> tuple[str, str]:
        device, flags = self.tmux(
            "display-message", "-p", "#{pane_tty} #{alternate_on}#{cursor_flag}#{wrap_flag}"
        ).split()
        return flags, self._machine.run("stty", "-g", "-F", device, env={"LD_PRELOAD": None}).stdout

    def close(self) -> None:
        self.tmux("kill-server")
