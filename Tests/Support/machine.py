"""One test's computer: buses, polkit, hardware and programs."""

import contextlib
import os
import signal
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from Support.bus import Bus
from Support.client import Client
from Support.connection import BusError
from Support.hardware import Hardware
from Support.logind import Logind
from Support.names import BUS, NAME, READING
from Support.polkit import POLKIT, Polkit
from Support.process import Process, Word
from Support.programs import UMOCKDEV_PRELOAD, UPRIGHTCTL, UPRIGHTD
from Support.waiting import PATIENCE, wait_for

# None removes a variable.
Environment = Mapping[str, str | None]


class Closable(Protocol):
    def close(self) -> None: ...


Resource = TypeVar("Resource", bound=Closable)


class Machine(Hardware):
    """A context manager: all that it starts ends with it. Only one can exist at a time.

    Programs get `environment` and nothing else, so they cannot reach the real buses or sensors.
    """

    daemon: Process

    def __init__(self) -> None:
        super().__init__()
        self._cleanup = contextlib.ExitStack()
        self._daemons: list[Process] = []
        self.processes: list[Process] = []
        # Not pytest's tmp_path, which can be too long for a socket's name.
        self.folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="upright-")))
        self.config_file = self.folder / "upright.conf"
        self.system_bus = self.keep(Bus(self.folder, "system-bus"))
        self.session_bus = self.keep(Bus(self.folder, "session-bus"))
        self.observer = self.system_bus.observer
        self.environment = {
            "PATH": "/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.folder),
            "RUNTIME_DIRECTORY": tempfile.mkdtemp(dir=self.folder),
            "DBUS_SYSTEM_BUS_ADDRESS": self.system_bus.address,
            "DBUS_SESSION_BUS_ADDRESS": self.session_bus.address,
            "LD_PRELOAD": UMOCKDEV_PRELOAD,
            "UMOCKDEV_DIR": str(self.root),
            **{key: value for key, value in os.environ.items() if key.endswith("SAN_OPTIONS")},
        }
        self.start_polkit()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()
        # Freeing a test bed unsets UMOCKDEV_DIR. That must happen now, and not during a later test.
        del self.testbed

    def keep(self, resource: Resource) -> Resource:
        """Closes the resource when the machine ends."""
        self._cleanup.callback(resource.close)
        return resource

    # Services and clients

    def start_polkit(self) -> None:
        self.polkit = self.keep(Polkit(self.system_bus.socket))

    def stop_polkit(self) -> None:
        self.polkit.close()
        wait_for(lambda: not self.observer.owner_of(POLKIT), "polkit to leave the bus")

    def start_logind(self) -> Logind:
        return self.keep(Logind(self.system_bus.socket))

    def client(self, user: int | None = None) -> Client:
        return self.system_bus.client(user)

    def claimant(self, sensor: str = "Accelerometer", reading: object = "normal") -> Client:
        """A new client that has claimed the sensor and seen that reading, with no signals on record."""
        client = self.client().claim(sensor)
        client.await_property(READING[sensor], reading)
        client.forget_signals()
        return client

    # Programs

    def spawn(self, *command: Word, env: Environment | None = None, **options: Any) -> Process:
        """Starts a program in the background. The options are those of `subprocess.Popen`."""
        log = self.folder / f"{Path(command[0]).name}-{len(self.processes)}.log"
        process = Process(command, log, env=self._environment_with(env), **options)
        self.processes.append(process)
        self._cleanup.callback(process.dispose)
        return process

    def run(
        self, *command: Word, env: Environment | None = None, status: int | None = 0, **options: Any
    ) -> subprocess.CompletedProcess[str]:
        """Runs a program to its end, which must be with `status` unless that is None."""
        defaults: dict[str, Any] = {"timeout": 2 * PATIENCE, "errors": "replace"}
        if "input" not in options:
            defaults["stdin"] = subprocess.DEVNULL
        done = subprocess.run(
            command, env=self._environment_with(env), capture_output=True, text=True, **defaults | options
        )
        assert status in (None, done.returncode), f"{command}: {done.returncode}\n{done.stdout}{done.stderr}"
        return done

    def uprightctl(self, *arguments: Word, **options: Any) -> subprocess.CompletedProcess[str]:
        return self.run(UPRIGHTCTL, *arguments, **options)

    def _environment_with(self, changes: Environment | None) -> dict[str, str]:
        merged: dict[str, str | None] = {**self.environment, **(changes or {})}
        return {key: value for key, value in merged.items() if value is not None}

    # The daemon

    def spawn_daemon(
        self, *arguments: Word, config: str | bytes | None = None, program: Word = UPRIGHTD, **options: Any
    ) -> Process:
        """Starts `daemon` without waiting. With `config`, it is given `config_file`, holding that text."""
        if config is not None:
            self.config_file.write_bytes(config.encode() if isinstance(config, str) else config)
            arguments = (*arguments, "--config", self.config_file)
        self.daemon = self.spawn(program, *arguments, **options)
        if program == UPRIGHTD:
            self._daemons.append(self.daemon)
        return self.daemon

    def start_daemon(self, *arguments: Word, **options: Any) -> Process:
        """Like `spawn_daemon`, and waits until it owns its name."""
        daemon = self.spawn_daemon(*arguments, **options)
        observer = (self.session_bus if "--session" in arguments else self.system_bus).observer

        def owns_name() -> bool:
            assert daemon.poll() is None, f"the daemon ended with {daemon.returncode}: {daemon.output()}"
            with contextlib.suppress(BusError):
                return bool(observer.call(BUS, "GetConnectionUnixProcessID", "s", NAME)[0] == daemon.pid)
            return False

        wait_for(owns_name, "the daemon to take its name")
        return daemon

    def stop_daemon(self, number: signal.Signals = signal.SIGTERM) -> int:
        """Returns its exit status, once its name is free."""
        status = self.daemon.stop(number)
        wait_for(lambda: not self.observer.owner_of(NAME), "the daemon to leave the bus")
        return status

    def stop_daemons(self) -> None:
        """Checks that no uprightd crashed, and that those whose end no test saw stop cleanly now."""
        for daemon in self._daemons:
            if daemon.returncode is None:
                assert daemon.poll() is None, f"the daemon ended unasked:\n{daemon.output()}"
                assert daemon.stop() == 0, daemon.output()
            status = daemon.wait()
            assert status >= 0 or status == -signal.SIGKILL, f"the daemon crashed:\n{daemon.output()}"
            assert "Sanitizer" not in daemon.output(), daemon.output()
