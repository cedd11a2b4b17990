"""A mocked /sys and /dev."""

import itertools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from Support.device import Device, new_testbed
from Support.sensors import Accelerometer, Compass, Light, Pose, Proximity


class Hardware:
    """Plugs devices in. Sensors take the lowest free number, as in the kernel, unless given one.

    The options of the sensors are those of `Sensor`.
    """

    def __init__(self) -> None:
        self.testbed = new_testbed()
        self.root = Path(self.testbed.get_root_dir())
        (self.root / "sys/bus/iio/devices").mkdir(parents=True, exist_ok=True)

    def add_device(
        self,
        subsystem: str,
        name: str,
        attributes: Mapping[str, object],
        properties: Mapping[str, str] | None = None,
        parent: Device | None = None,
    ) -> Device:
        return Device(self.testbed, subsystem, name, attributes, properties or {}, parent)

    def add_accelerometer(
        self, pose: Pose = "normal", number: int | None = None, **options: Any
    ) -> Accelerometer:
        return Accelerometer(self.testbed, self._free(number), Accelerometer.counts(pose), **options)

    def add_light(self, lux: float = 100, number: int | None = None, **options: Any) -> Light:
        return Light(self.testbed, self._free(number), [lux], **options)

    def add_proximity(self, count: int = 0, number: int | None = None, **options: Any) -> Proximity:
        return Proximity(self.testbed, self._free(number), [count], **options)

    def add_compass(self, degrees: float = 90, number: int | None = None, **options: Any) -> Compass:
        return Compass(self.testbed, self._free(number), [degrees], **options)

    def _free(self, number: int | None) -> int:
        if number is not None:
            return number
        devices = self.root / "sys/bus/iio/devices"
        return next(n for n in itertools.count() if not (devices / f"iio:device{n}").exists())
