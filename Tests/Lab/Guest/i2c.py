"""Chips behind i2c-stub that can be plugged side by side. census.py has many more, one at a time."""

import struct
from pathlib import Path

from Lab.Census.chips import CHIPS, Chip
from Lab.Guest.kernel import Accelerometer, IioDevice, Pluggable, find_iio, run, settle

ACCELEROMETERS = "mxc4005", "kxcjk1013", "da280"
CONVERTER = Chip("ti-adc081c", "adc081c", 0x50)


class I2cDevice(Pluggable, IioDevice):
    """A chip with no interrupt line, hence no trigger of its own."""

    def __init__(self, chip: Chip) -> None:
        self._chip = chip
        addresses = [CONVERTER.address, *(CHIPS[name].address for name in ACCELEROMETERS)]
        run("modprobe", "i2c-stub", "chip_addr=" + ",".join(map(str, addresses)))
        run("modprobe", "-a", "i2c-dev", chip.module)
        names = Path("/sys/bus/i2c/devices").glob("i2c-*/name")
        self._adapter = next(file.parent for file in names if "stub" in file.read_text())
        self._bus = self._adapter.name.removeprefix("i2c-")
        self._prepare()
        (self._adapter / "new_device").write_text(f"{chip.device} {chip.address:#x}")
        self.sysfs = find_iio(f"{self._bus}-{chip.address:04x}")
        settle()

    def unplug(self) -> None:
        if self.sysfs.exists():
            (self._adapter / "delete_device").write_text(f"{self._chip.address:#x}")

    def _prepare(self) -> None:
        """Fills the registers before the driver sees them."""
        for register, value in self._chip.registers.items():
            self._poke(register, value, "b")

    def _poke(self, register: int, *values_and_mode: object) -> None:
        run("i2cset", "-f", "-y", self._bus, self._chip.address, register, *values_and_mode)


class I2cConverter(I2cDevice):
    """An IIO device that is no sensor of Upright's."""

    def __init__(self) -> None:
        super().__init__(CONVERTER)


class I2cAccelerometer(I2cDevice, Accelerometer):
    def __init__(self, name: str) -> None:
        super().__init__(CHIPS[name])

    def set(self, *g: float) -> None:
        axes = self._chip.axes
        assert axes
        block = b"".join(struct.pack(axes.form, round(value * axes.per_g)) for value in g)
        self._poke(axes.first, *block, "i")
        # i2c-stub does not build a word from two neighbouring bytes, so drivers that read words
        # need them stored as such. Their axes change one at a time.
        if axes.is_word:
            for axis, word in enumerate(struct.unpack("<3H", block)):
                self._poke(axes.first + 2 * axis, word, "w")

    def _prepare(self) -> None:
        super()._prepare()
        self.hold("normal")
