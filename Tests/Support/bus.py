"""A private dbus-daemon."""

import subprocess
from pathlib import Path

from Support.client import Client
from Support.process import Process

# No <limit>, so the built-in limits of a system bus hold. No <servicedir>, so nothing is activated.
CONFIGURATION = """<busconfig>
  <listen>unix:path={socket}</listen>
  <auth>EXTERNAL</auth>
  <policy context="default">
    <allow user="*"/>
    <allow own="*"/>
    <allow send_destination="*" eavesdrop="true"/>
    <allow eavesdrop="true"/>
  </policy>
</busconfig>"""


class Bus:
    def __init__(self, folder: Path, label: str) -> None:
        self.socket = folder / label
        self.address = f"unix:path={self.socket}"
        self._clients: list[Client] = []
        configuration = folder / f"{label}.conf"
        configuration.write_text(CONFIGURATION.format(socket=self.socket))
        self.process = self.start(configuration, folder / f"{label}.log")
        # A client that never claims.
        self.observer = self.client()

    def start(self, configuration: Path, log: Path) -> Process:
        """Returns once the bus takes connections."""
        process = Process(
            ["dbus-daemon", "--nofork", "--nosyslog", "--print-address", "--config-file", configuration],
            log,
            stdout=subprocess.PIPE,
            env={"PATH": "/usr/bin:/bin"},
        )
        assert process.stdout
        with process.stdout as announcement:
            assert announcement.readline(), f"dbus-daemon did not start: {process.output()}"
        return process

    def client(self, user: int | None = None) -> Client:
        """It stays on the bus until closed, so that leaving never passes for releasing."""
        self._clients.append(Client(self.socket, user))
        return self._clients[-1]

    def close(self) -> None:
        for client in self._clients:
            client.close()
        self.process.dispose()
