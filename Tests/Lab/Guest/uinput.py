"""Input devices behind /dev/uinput."""

import fcntl
import os
import struct
from collections.abc import Iterable
from pathlib import Path

from Lab.Guest.kernel import Accelerometer, Pluggable, run, settle

EV_SYN, EV_ABS, EV_SW = 0, 3, 5
SW_TABLET_MODE, SW_FRONT_PROXIMITY = 0x01, 0x0B
INPUT_PROP_ACCELEROMETER, BUS_HOST, VENDOR = 6, 0x19, 0x1AB0
UI_SET_EVBIT, UI_SET_ABSBIT, UI_SET_SWBIT, UI_SET_PROPBIT = 0x40045564, 0x40045567, 0x4004556D, 0x4004556E
UI_DEV_SETUP, UI_ABS_SETUP, UI_DEV_CREATE = 0x405C5503, 0x401C5504, 0x5501
# For a name of 32 bytes.
UI_GET_SYSNAME = 0x8020552C


class InputDevice(Pluggable):
    def __init__(
        self, name: str, bits: Iterable[tuple[int, int]], axes: Iterable[bytes] = (), bus: int = BUS_HOST
    ) -> None:
        run("modprobe", "-a", "uinput", "evdev")
        self._uinput = os.fdopen(os.open("/dev/uinput", os.O_WRONLY), "wb", buffering=0)
        for request, bit in bits:
            fcntl.ioctl(self._uinput, request, bit)
        for axis in axes:
            fcntl.ioctl(self._uinput, UI_ABS_SETUP, axis)
        fcntl.ioctl(self._uinput, UI_DEV_SETUP, struct.pack("4H80sI", bus, VENDOR, 1, 1, name.encode(), 0))
        fcntl.ioctl(self._uinput, UI_DEV_CREATE)
        settle()

    def emit(self, *events: tuple[int, int, int]) -> None:
        self._uinput.write(
            b"".join(struct.pack("llHHi", 0, 0, *event) for event in (*events, (EV_SYN, 0, 0)))
        )

    def event_name(self) -> str:
        """The name of its event node, such as "event3"."""
        name = fcntl.ioctl(self._uinput, UI_GET_SYSNAME, bytes(32)).rstrip(b"\0").decode()
        return next(Path("/sys/class/input", name).glob("event*")).name

    def unplug(self) -> None:
        self._uinput.close()


class InputAccelerometer(InputDevice, Accelerometer):
    COUNTS_PER_G = 256

    def __init__(self) -> None:
        limit = 2 * self.COUNTS_PER_G
        super().__init__(
            "Lab accelerometer",
            [(UI_SET_EVBIT, EV_ABS), (UI_SET_PROPBIT, INPUT_PROP_ACCELEROMETER)]
            + [(UI_SET_ABSBIT, axis) for axis in range(3)],
            [struct.pack("H6i", axis, 0, -limit, limit, 0, 0, self.COUNTS_PER_G) for axis in range(3)],
        )
        self.hold("normal")

    def set(self, *g: float) -> None:
        self.emit(*((EV_ABS, axis, round(value * self.COUNTS_PER_G)) for axis, value in enumerate(g)))


class Switch(InputDevice):
    def __init__(self, code: int, name: str = "Lab switch") -> None:
        super().__init__(name, [(UI_SET_EVBIT, EV_SW), (UI_SET_SWBIT, code)])
        self._code = code

    def set(self, is_on: bool) -> None:
        self.emit((EV_SW, self._code, is_on))
