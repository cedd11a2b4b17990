"""A pytest plug-in that makes every test bus a dbus-broker. Only for the root, whose /run is private."""

import socket
import threading
from pathlib import Path

import pytest

pytest.register_assert_rewrite("Support")

from Support.bus import Bus  # noqa: E402
from Support.process import Process  # noqa: E402

JOURNAL = Path("/run/systemd/journal/socket")
# The launcher takes its listening socket as from systemd, on descriptor 3.
LAUNCH = 'LISTEN_FDS=1 LISTEN_PID=$$ exec dbus-broker-launch --scope=user --config-file "$0" 3<&0 </dev/null'


def pytest_sessionstart(session: pytest.Session) -> None:
    pytest.MonkeyPatch().setattr(Bus, "start", start_broker)
    if not hasattr(session.config, "workerinput"):
        stand_in_for_the_journal()


def start_broker(bus: Bus, configuration: Path, log: Path) -> Process:
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(bus.socket))
        listener.listen(socket.SOMAXCONN)
        environment = {"PATH": "/usr/bin", "DBUS_SESSION_BUS_ADDRESS": bus.address}
        return Process(["sh", "-c", LAUNCH, configuration], log, stdin=listener, env=environment)


def stand_in_for_the_journal() -> None:
    """dbus-broker does not start without one."""
    JOURNAL.parent.mkdir(parents=True)
    journal = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    journal.bind(str(JOURNAL))

    def discard() -> None:
        while True:
            journal.recv(1)

    threading.Thread(target=discard, daemon=True).start()
