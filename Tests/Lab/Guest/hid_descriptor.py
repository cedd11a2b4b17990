"""HID report descriptors for a sensor hub."""

import struct
from collections.abc import Iterable

USAGE_PAGE, LOGICAL_MIN, LOGICAL_MAX, UNIT_EXPONENT = 0x04, 0x14, 0x24, 0x54
REPORT_SIZE, REPORT_ID, REPORT_COUNT, USAGE = 0x74, 0x84, 0x94, 0x08
INPUT, FEATURE, COLLECTION, END_COLLECTION = 0x80, 0xB0, 0xA0, b"\xc0"
PHYSICAL, APPLICATION, LOGICAL = 0, 1, 2
ARRAY, VARIABLE = 0, 2

SENSOR_PAGE, SENSOR_HUB = 0x20, 0x01
REPORTING_STATE, FIRST_REPORTING_STATE, POWER_STATE, FIRST_POWER_STATE = 0x316, 0x840, 0x319, 0x850
REPORT_INTERVAL, SENSITIVITY = 0x30E, 0x30F


def describe_hub(sensors: Iterable[bytes]) -> bytes:
    return _item(USAGE_PAGE, SENSOR_PAGE) + _item(USAGE, SENSOR_HUB) + _collection(APPLICATION, *sensors)


def describe_sensor(report_id: int, usage: int, fields: Iterable[int], exponent: int) -> bytes:
    contents = _collection(
        PHYSICAL,
        _choice(REPORTING_STATE, FIRST_REPORTING_STATE, 6),
        _choice(POWER_STATE, FIRST_POWER_STATE, 6),
        _field(FEATURE, REPORT_INTERVAL, 32),
        _field(FEATURE, SENSITIVITY, 16, -2),
        *(_field(INPUT, field, 32, exponent, signed=True) for field in fields),
    )
    return _item(REPORT_ID, report_id) + _item(USAGE, usage) + contents


def _item(tag: int, value: int) -> bytes:
    if -0x80 <= value < 0x80:
        return struct.pack("<Bb", tag | 1, value)
    if -0x8000 <= value < 0x8000:
        return struct.pack("<Bh", tag | 2, value)
    return struct.pack("<Bi", tag | 3, value)


def _collection(kind: int, *contents: bytes) -> bytes:
    return _item(COLLECTION, kind) + b"".join(contents) + END_COLLECTION


def _number(usage: int, lowest: int, highest: int, bits: int) -> bytes:
    items = (
        (USAGE, usage),
        (LOGICAL_MIN, lowest),
        (LOGICAL_MAX, highest),
        (REPORT_SIZE, bits),
        (REPORT_COUNT, 1),
    )
    return b"".join(_item(*item) for item in items)


def _field(kind: int, usage: int, bits: int, exponent: int = 0, signed: bool = False) -> bytes:
    top = (1 << bits - 1) - 1
    number = _number(usage, -top if signed else 0, top, bits)
    return number + _item(UNIT_EXPONENT, exponent & 0xF) + _item(kind, VARIABLE)


def _choice(usage: int, first: int, count: int) -> bytes:
    """A one-byte feature that selects among `count` usages, numbered from 1."""
    choices = (_item(USAGE, first + n) for n in range(count))
    return _number(usage, 1, count, 8) + _collection(LOGICAL, *choices, _item(FEATURE, ARRAY))
