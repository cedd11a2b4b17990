"""A mocked laptop whose screen folds right back."""

import math
from typing import Any

from Support.client import Client
from Support.machine import Machine
from Support.names import HINGE

IDENTITY = "1, 0, 0; 0, 1, 0; 0, 0, 1"
MOUNTED = {"ACCEL_MOUNT_MATRIX": IDENTITY}


def reading(pitch: float) -> tuple[float, float, float]:
    """In g, for a half that is turned about the hinge by this many degrees from keys up."""
    return 0, -math.sin(math.radians(pitch)), -math.cos(math.radians(pitch))


class Convertible:
    """Two accelerometers that say where they are, with a matrix for the base. It starts open for typing."""

    def __init__(self, machine: Machine, **options: Any) -> None:
        self.lid = machine.add_accelerometer(reading(110), label="accel-display", **options)
        self.base = machine.add_accelerometer(reading(0), label="accel-base", properties=MOUNTED, **options)

    def open(self, angle: float = 110) -> None:
        """Moves the lid alone, with the keys up."""
        self.base.hold(reading(0))
        self.lid.hold(reading(angle))

    def fold(self) -> None:
        """Stands it on its keys, at 290 degrees. The screen stays as it is for typing."""
        self.lid.hold(reading(110))
        self.base.hold(reading(180))


def claim_hinge(machine: Machine) -> Client:
    client = machine.client()
    client.call(HINGE, "Claim")
    return client


def add_tablet_switch(machine: Machine, state: bool | None) -> None:
    """With None for its state, the switch cannot be read."""
    switch = machine.add_device("input", "input7", {"capabilities/sw": "2"})
    properties = {"DEVNAME": "/dev/input/event7", "ID_INPUT": "1", "ID_INPUT_SWITCH": "1"}
    machine.add_device("input", "event7", {}, properties, switch)
    (machine.root / "dev/input").mkdir(parents=True, exist_ok=True)
    if state is not None:
        (machine.root / "dev/input/event7").touch()
        script = machine.folder / "switch.ioctl"
        script.write_text(f"EVIOCGSW 8 0{2 * state}{'00' * 7}\n")
        machine.testbed.load_ioctl("/dev/input/event7", str(script))
