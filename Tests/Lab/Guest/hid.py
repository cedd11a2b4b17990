"""A HID sensor hub behind /dev/uhid. The drivers are real; the firmware is this model."""

import errno
import itertools
import os
import select
import struct
import threading
import time
from typing import ClassVar

from Lab.Guest.hid_descriptor import describe_hub, describe_sensor
from Lab.Guest.kernel import Accelerometer, IioDevice, Pluggable, find_iio, run, settle

# Reporting state, power state, interval in milliseconds, sensitivity.
FEATURES = struct.Struct("<BBIH")
NO_EVENTS, ALL_EVENTS, FULL_POWER, POWER_OFF = 1, 2, 2, 6

GET_REPORT, GET_REPORT_REPLY, CREATE, INPUT, SET_REPORT, SET_REPORT_REPLY = 9, 10, 11, 12, 13, 14
EVENT_SIZE, FEATURE_REPORT, BUS_I2C, VENDOR = 4380, 0, 0x18, 0x1AB0


class HidSensor(IioDevice):
    """One sensor of a hub. When it speaks is up to firmware, so that can be set, also later:

    streams  it reports at every interval, and not only when `set` changes it
    greets   it reports its value on being switched on
    answers  it replies to the host's requests for a reading
    reports  it sends anything unasked at all
    """

    driver: ClassVar[str]
    usage: ClassVar[int]
    fields: ClassVar[tuple[int, ...]]
    exponent: ClassVar[int]
    values: tuple[float, ...]
    hub: "HidHub"
    report_id: int

    def __init__(self, streams: bool = False, greets: bool = True, answers: bool = True) -> None:
        self.streams, self.greets, self.answers, self.reports = streams, greets, answers, True
        self.features: tuple[int, ...] = (NO_EVENTS, POWER_OFF, 100, 1)
        self.next_report = 0.0

    @property
    def is_on(self) -> bool:
        return self.features[:2] == (ALL_EVENTS, FULL_POWER)

    def set(self, *values: float) -> None:
        changed, self.values = values != self.values, values
        if changed and self.is_on and not self.streams:
            self.hub.send(self)

    def input_report(self) -> bytes:
        counts = [round(value * 10**-self.exponent) for value in self.values]
        return struct.pack(f"<B{len(counts)}i", self.report_id, *counts)


class HidAccelerometer(HidSensor, Accelerometer):
    driver, usage, fields, exponent = "accel-3d", 0x73, (0x453, 0x454, 0x455), -6
    values = (0, -1, 0)


class HidLight(HidSensor):
    """`set(lux)`"""

    driver, usage, fields, exponent = "als", 0x41, (0x4D1,), -3
    values = (100,)


class HidCompass(HidSensor):
    """`set(flux_x, flux_y, flux_z, degrees_from_north)`"""

    # Whole degrees, because some kernels (Debian's 6.1.0-50) give a heading scale 1 whatever its exponent.
    driver, usage, fields, exponent = "magn-3d", 0x83, (0x485, 0x486, 0x487, 0x475), 0
    values = (200, 0, 400, 90)


class HidPresence(HidSensor):
    """`set(0 or 1)`"""

    driver, usage, fields, exponent = "prox", 0x11, (0x4B1,), 0
    values = (0,)


class HidHub(Pluggable):
    """Answers the kernel from a thread."""

    _products = itertools.count(1)

    def __init__(self, *sensors: HidSensor) -> None:
        run("modprobe", "-a", "uhid", "hid-sensor-hub", *{f"hid-sensor-{s.driver}" for s in sensors})
        self._sensors = dict(enumerate(sensors, 1))
        for report_id, sensor in self._sensors.items():
            sensor.hub, sensor.report_id = self, report_id
        descriptor = describe_hub(
            describe_sensor(s.report_id, s.usage, s.fields, s.exponent) for s in sensors
        )
        product = next(self._products)
        identity = (b"Lab sensor hub", b"", b"", len(descriptor), BUS_I2C, VENDOR, product, 0, 0)
        self._uhid = os.open("/dev/uhid", os.O_RDWR)
        os.write(self._uhid, struct.pack("<I128s64s64sHHIIII", CREATE, *identity) + descriptor)
        self._unplugged, self._plug = os.pipe()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()
        for sensor in sensors:
            sensor.sysfs = find_iio(f"*:{VENDOR:04X}:{product:04X}.*/HID-SENSOR-20{sensor.usage:04x}.*")
        settle()

    def unplug(self) -> None:
        if self._thread.is_alive():
            os.close(self._plug)
            self._thread.join()
            os.close(self._unplugged)
            os.close(self._uhid)

    def send(self, sensor: HidSensor) -> None:
        if sensor.reports:
            report = sensor.input_report()
            os.write(self._uhid, struct.pack("<IH", INPUT, len(report)) + report)

    def _serve(self) -> None:
        while True:
            streams = [sensor for sensor in self._sensors.values() if sensor.is_on and sensor.streams]
            for sensor in streams:
                if sensor.next_report <= time.monotonic():
                    sensor.next_report = time.monotonic() + max(sensor.features[2], 10) / 1000
                    self.send(sensor)
            pause = min((max(sensor.next_report - time.monotonic(), 0) for sensor in streams), default=None)
            ready, _, _ = select.select([self._uhid, self._unplugged], [], [], pause)
            if self._unplugged in ready:
                return
            if ready:
                self._answer(os.read(self._uhid, EVENT_SIZE))

    def _answer(self, event: bytes) -> None:
        kind, request, report_id, report_type = struct.unpack_from("<IIBB", event)
        if kind == GET_REPORT:
            sensor = self._sensors[report_id]
            if report_type == FEATURE_REPORT:
                report = bytes([report_id]) + FEATURES.pack(*sensor.features)
            else:
                report = sensor.input_report() if sensor.answers else b""
            error = 0 if report else errno.EIO
            os.write(self._uhid, struct.pack("<IIHH", GET_REPORT_REPLY, request, error, len(report)) + report)
        elif kind == SET_REPORT:
            sensor = self._sensors[report_id]
            was_on, sensor.features = sensor.is_on, FEATURES.unpack_from(event, 13)
            # Ahead of the reply: the kernel drops a report that arrives while it digests an answer.
            if sensor.is_on and not was_on and sensor.greets:
                self.send(sensor)
            os.write(self._uhid, struct.pack("<IIH", SET_REPORT_REPLY, request, 0))
