"""Mocked IIO sensors, polled or with a buffer."""

import contextlib
import math
import os
import struct
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from Support.device import Device
from Support.names import POSES
from Support.waiting import wait_until_equal

Pose = str | Sequence[float]


class Sensor(Device):
    """An IIO device whose value files, and buffer if it has one, follow `report`.

    A buffer's device node is a FIFO, which the daemon reads through the real libiio.

    polled      it has value files
    buffered    it has scan elements
    properties  udev properties
    attributes  further sysfs files, or other values for the usual ones; None leaves one out
    """

    value_files: ClassVar[tuple[str, ...]]
    scan_elements: ClassVar[tuple[str, ...]] = ()
    usual_attributes: ClassVar[Mapping[str, object]]
    # The ending of its words in IIO_SENSOR_PROXY_TYPE.
    type_word: ClassVar[str]

    def __init__(
        self,
        testbed: Any,
        number: int,
        counts: Sequence[float],
        polled: bool = True,
        buffered: bool = False,
        properties: Mapping[str, str] | None = None,
        parent: Device | None = None,
        **attributes: object,
    ) -> None:
        name = f"iio:device{number}"
        self.is_polled = polled
        # Set this to false for a buffer that is enabled and delivers nothing.
        self.delivers = buffered
        self._node = Path(testbed.get_root_dir(), "dev", name)
        files = dict(self.usual_attributes)
        if polled:
            files.update(zip(self.value_files, counts, strict=True))
        if buffered:
            files.update(self._buffer_files())
            self._node.parent.mkdir(exist_ok=True)
            os.mkfifo(self._node)
        files = {key: value for key, value in {**files, **attributes}.items() if value is not None}
        ways = ["poll"] * polled + ["buffer"] * buffered
        usual_properties = {
            "DEVTYPE": "iio_device",
            "DEVNAME": f"/dev/{name}",
            "IIO_SENSOR_PROXY_TYPE": " ".join(f"iio-{way}-{self.type_word}" for way in ways),
        }
        super().__init__(testbed, "iio", name, files, {**usual_properties, **(properties or {})}, parent)

    def report(self, *counts: float) -> None:
        if self.is_polled:
            # The largest first, so that no reader finds all zeros on the way.
            for file, count in sorted(zip(self.value_files, counts, strict=True), key=lambda p: -abs(p[1])):
                self.set(file, count)
        if self.delivers and self.buffer_is_on():
            self.push(struct.pack(f"<{len(counts)}i", *(round(count) for count in counts)))

    def push(self, scans: bytes) -> None:
        """Puts bytes into the buffer. They are dropped if nobody has it open, or it is full."""
        with contextlib.suppress(OSError):
            node = os.open(self._node, os.O_WRONLY | os.O_NONBLOCK)
            try:
                os.write(node, scans)
            finally:
                os.close(node)

    def buffer_is_on(self) -> bool:
        return self.read("buffer/enable") == "1"

    def await_buffer(self, on: bool) -> None:
        wait_until_equal(lambda: self.read("buffer/enable"), str(int(on)), f"buffer/enable of {self.name}")

    def unplug(self) -> None:
        super().unplug()
        self._node.unlink(missing_ok=True)

    def _buffer_files(self) -> dict[str, object]:
        files: dict[str, object] = {"buffer/enable": 0, "buffer/length": 2, "buffer/watermark": 1}
        for index, element in enumerate(self.scan_elements):
            files[f"scan_elements/{element}_en"] = 0
            files[f"scan_elements/{element}_index"] = index
            files[f"scan_elements/{element}_type"] = "le:s32/32>>0"
        return files


class Accelerometer(Sensor):
    """A pose is a name in `POSES`, or (x, y, z) in g."""

    COUNTS_PER_G = 1000
    scan_elements = ("in_accel_x", "in_accel_y", "in_accel_z")
    value_files = tuple(f"{element}_raw" for element in scan_elements)
    usual_attributes: ClassVar = {"name": "bmc150_accel", "in_accel_scale": "0.009806650"}
    type_word = "accel"

    @classmethod
    def counts(cls, pose: Pose) -> list[int]:
        return [round(g * cls.COUNTS_PER_G) for g in (POSES[pose] if isinstance(pose, str) else pose)]

    def hold(self, pose: Pose) -> None:
        self.report(*self.counts(pose))


class Light(Sensor):
    """`report(lux)`"""

    value_files = ("in_illuminance_input",)
    scan_elements = ("in_intensity_both",)
    usual_attributes: ClassVar = {"name": "als"}
    type_word = "als"


class Proximity(Sensor):
    """`report(count)`: near from 100."""

    value_files = ("in_proximity_raw",)
    usual_attributes: ClassVar = {"name": "vcnl4000", "in_proximity_nearlevel": 100}
    type_word = "proximity"


class Compass(Sensor):
    """`report(degrees)`"""

    scan_elements = ("in_rot_from_north_magnetic_tilt_comp",)
    value_files = ("in_rot_from_north_magnetic_tilt_comp_raw",)
    usual_attributes: ClassVar = {"name": "magn_3d"}
    type_word = "compass"


def tilted(roll: float, lean: float) -> tuple[float, float, float]:
    """In g, for a screen at these angles in degrees."""
    across = math.cos(math.radians(lean))
    sideways, along = math.sin(math.radians(roll)), -math.cos(math.radians(roll))
    return across * sideways, across * along, math.sin(math.radians(lean))
