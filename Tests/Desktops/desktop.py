"""What every desktop needs around it."""

import os
import re
import time
from pathlib import Path

from Support.bus import Bus
from Support.machine import Machine
from Support.names import Interface
from Support.process import Process, Word
from Support.waiting import HOLD, wait_for

# Seconds for a desktop program to start, with software rendering on a busy machine.
START_UP = 120.0
PYTHON = "/usr/bin/python3"

HEADLESS = {
    "GIO_USE_VFS": "local",
    "GSETTINGS_BACKEND": "keyfile",
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "NO_AT_BRIDGE": "1",
}


def start_x_server(machine: Machine, *command: Word) -> str:
    """Starts Xvfb, or the given server. Programs started afterwards use it. Returns its display."""
    reader, writer = os.pipe()
    command = command or ("Xvfb", "-screen", "0", "1280x900x24")
    machine.environment.update(HEADLESS)
    server = machine.spawn(
        *command, "-nolisten", "tcp", "-noreset", "-displayfd", str(writer), pass_fds=[writer]
    )
    os.close(writer)
    with os.fdopen(reader) as announcement:
        number = announcement.readline().strip()
    assert number, f"the X server did not start: {server.output()}"
    machine.environment["DISPLAY"] = f":{number}"
    return f":{number}"


def await_name(bus: Bus, name: str, process: Process) -> None:
    def has_appeared() -> str | None:
        assert process.poll() is None, f"{process.label} ended: {process.output()}"
        return bus.observer.owner_of(name)

    wait_for(has_appeared, name, START_UP)


def start_dbusmock(machine: Machine, bus: Bus, name: str, *arguments: str) -> None:
    """Runs python-dbusmock, for a service that a desktop insists on."""
    kind = ["--system"] if bus is machine.system_bus else []
    await_name(bus, name, machine.spawn(PYTHON, "-m", "dbusmock", *kind, *arguments))


def start_upower(machine: Machine) -> None:
    start_dbusmock(machine, machine.system_bus, "org.freedesktop.UPower", "--template", "upower")


def mock_of(interface: Interface) -> Interface:
    """The interface through which dbusmock's object is set up."""
    return interface.sibling("org.freedesktop.DBus.Mock")


def await_sleep(process_id: int) -> None:
    """Waits until a process goes a while without waking."""

    def switches() -> list[str]:
        return re.findall(r".*ctxt_switches.*", Path(f"/proc/{process_id}/status").read_text())

    def sleeps() -> bool:
        before = switches()
        time.sleep(2 * HOLD)
        return switches() == before

    wait_for(sleeps, "it to stop waking", START_UP)
