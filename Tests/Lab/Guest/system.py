"""The guest's own system bus, polkit and udev, with the daemon started by hand."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from Lab.Guest.kernel import PROBING, run
from Support.client import Client
from Support.names import BUS, NAME, PRESENCE, READING
from Support.polkit import POLKIT
from Support.process import Process
from Support.programs import PROJECT, UPRIGHTD
from Support.waiting import wait_for

SYSTEM_BUS = Path("/run/dbus/system_bus_socket")
# What hwdb says of a real machine's presence sensor.
NEAR_LEVEL_RULE = 'SUBSYSTEM=="iio", ATTR{name}=="prox", ENV{PROXIMITY_NEAR_LEVEL}="1"\n'


def install_policies() -> None:
    """Puts the project's bus policy and polkit actions in force, and none of iio-sensor-proxy's."""
    for pattern, folder in ("*.conf", "dbus-1/system.d"), ("*.policy", "polkit-1/actions"):
        for stock in Path("/usr/share", folder).glob(NAME + pattern):
            stock.unlink()
        for file in (PROJECT / "dbus").glob(pattern):
            shutil.copy(file, Path("/usr/share", folder))
    rules = Path("/etc/udev/rules.d")
    rules.mkdir(parents=True, exist_ok=True)
    (rules / "80-iio-sensor-proxy.rules").touch()
    (rules / "61-lab.rules").write_text(NEAR_LEVEL_RULE)
    run("udevadm", "control", "--reload")
    with contextlib.closing(Client(SYSTEM_BUS)) as client:
        client.call(BUS, "ReloadConfig")
        client.send(BUS, "StartServiceByName", "su", POLKIT, 0)
        wait_for(lambda: client.owner_of(POLKIT), "polkit to start", PROBING)


class Service:
    """The running daemon, and a client of it."""

    def __init__(self, daemon: Process, client: Client) -> None:
        self.daemon, self.client = daemon, client

    def claim(self, sensor: str = "Accelerometer", reading: object = "normal") -> Client:
        """Waits for the sensor to be found, claims it, and waits for that reading."""
        self.client.await_property(PRESENCE[sensor], True)
        self.client.claim(sensor).await_signal(READING[sensor], reading)
        return self.client


@contextlib.contextmanager
def running_service() -> Iterator[Service]:
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Client(SYSTEM_BUS)) as client:
        wait_for(lambda: not client.owner_of(NAME), "the last daemon to leave the bus")
        daemon = Process([UPRIGHTD, "--verbose"], Path(folder, "uprightd.log"))
        try:
            wait_for(lambda: client.owner_of(NAME), "the daemon to take its name", PROBING)
            yield Service(daemon, client)
        finally:
            daemon.dispose()
            print(daemon.output())
