"""Accelerometer chips behind i2c-stub."""

import struct
from pathlib import Path
from typing import NamedTuple

from Lab.Guest.kernel import Accelerometer, IioDevice, Pluggable, find_iio, run, settle


class Chip(NamedTuple):
    module: str
    address: int
    identity_registers: dict[int, int]
    first_data_register: int
    byte_order: str
    # Left-aligned in 16 bits.
    counts_per_g: int


CHIPS = {
    "mxc4005": Chip("mxc4005", 0x15, {}, 0x03, ">", 16384),
    "kxcjk1013": Chip("kxcjk-1013", 0x0E, {}, 0x06, "<", 8192),
    "da280": Chip("da280", 0x26, {0x01: 0x13}, 0x02, "<", 16384),
}


class I2cAccelerometer(Pluggable, Accelerometer, IioDevice):
    """A chip with no interrupt line, hence no trigger of its own."""

    def __init__(self, name: str) -> None:
        self._chip = chip = CHIPS[name]
        run("modprobe", "i2c-stub", "chip_addr=" + ",".join(str(each.address) for each in CHIPS.values()))
        run("modprobe", "-a", "i2c-dev", chip.module)
        names = Path("/sys/bus/i2c/devices").glob("i2c-*/name")
        self._adapter = next(file.parent for file in names if "stub" in file.read_text())
        self._bus = self._adapter.name.removeprefix("i2c-")
        for register, value in chip.identity_registers.items():
            self._poke(register, value, "b")
        self.hold("normal")
        (self._adapter / "new_device").write_text(f"{name} {chip.address:#x}")
        self.sysfs = find_iio(f"{self._bus}-{chip.address:04x}")
        settle()

    def set(self, *g: float) -> None:
        chip = self._chip
        block = struct.pack(chip.byte_order + "3h", *(round(axis * chip.counts_per_g) for axis in g))
        self._poke(chip.first_data_register, *block, "i")
        # i2c-stub does not build a word from two neighbouring bytes, so drivers that read words
        # need them stored as such. Their axes change one at a time.
        if chip.byte_order == "<":
            for axis, word in enumerate(struct.unpack("<3H", block)):
                self._poke(chip.first_data_register + 2 * axis, word, "w")

    def unplug(self) -> None:
        if self.sysfs.exists():
            (self._adapter / "delete_device").write_text(f"{self._chip.address:#x}")

    def _poke(self, register: int, *values_and_mode: object) -> None:
        run("i2cset", "-f", "-y", self._bus, self._chip.address, register, *values_and_mode)
