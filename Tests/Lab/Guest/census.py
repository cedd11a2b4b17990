"""The chips of the census, bound to their drivers, on a guest that has Upright installed."""

import contextlib
import ctypes
import fcntl
import os
import struct
from collections.abc import Iterator
from pathlib import Path

from Lab.Census.chips import Chip, Registers
from Lab.Guest.kernel import Accelerometer, IioDevice, run, settle
from Lab.Guest.systemd import Unit, output
from Support.programs import PROJECT
from Support.waiting import wait_for

UPRIGHT = Unit("upright.service")
# Counts of a light sensor, and of a proximity sensor with its threshold.
DIM, BRIGHT = 200, 3000
FAR, NEAR_LEVEL, NEAR = 5, 100, 200
MODULE_PARAMETERS = Path("/sys/module/lab_i2c/parameters")


def install_upright() -> None:
    """From here on, udev starts the shipped unit for each chip."""
    rules = Path("/etc/udev/rules.d/61-census.rules")
    rules.parent.mkdir(parents=True, exist_ok=True)
    rules.write_text(f'SUBSYSTEM=="iio", ENV{{PROXIMITY_NEAR_LEVEL}}="{NEAR_LEVEL}"\n')
    output("env", "SYSTEMD_LOG_LEVEL=warning", PROJECT / "packaging/install.sh", "install")
    run("systemctl", "start", "polkit")
    run("modprobe", "i2c-dev")
    # After an oops the driver's locks are never released, so that all that follows could only hang.
    Path("/proc/sys/kernel/panic_on_oops").write_text("1")


def stop_upright() -> None:
    run("systemctl", "stop", UPRIGHT.name)
    # Many starts in a row would otherwise reach the unit's limit.
    run("systemctl", "reset-failed")


class Stub:
    """The registers of the one chip on i2c-stub."""

    # Requests of i2c-dev, and the direction and size of a transfer.
    SLAVE_FORCE, SMBUS = 0x0706, 0x0720
    WRITE, WORD = 0, 3

    def __init__(self, chip: Chip) -> None:
        run("modprobe", "i2c-stub", f"chip_addr={chip.address}", *chip.stub)
        names = Path("/sys/bus/i2c/devices").glob("i2c-*/name")
        self.adapter = next(file.parent for file in names if "stub" in file.read_text())
        self._node = os.open(f"/dev/{self.adapter.name}", os.O_RDWR)
        fcntl.ioctl(self._node, self.SLAVE_FORCE, chip.address)
        self._data = (ctypes.c_uint16 * 17)()
        address = ctypes.addressof(self._data)
        self._writes = [struct.pack("BBIP", self.WRITE, each, self.WORD, address) for each in range(256)]

    def poke(self, registers: Registers) -> None:
        for register, value in registers.items():
            self._data[0] = value
            fcntl.ioctl(self._node, self.SMBUS, self._writes[register])

    def close(self) -> None:
        os.close(self._node)
        run("rmmod", "i2c-stub")


class BoundChip(Accelerometer, IioDevice):
    """A chip behind its driver. It starts upright, in dim light, with nothing near."""

    def __init__(self, chip: Chip, stub: Stub) -> None:
        self.chip = chip
        self._stub = stub
        self.sysfs = wait_for(_sensor_devices, f"{chip.module} to bind")[0].resolve()
        self._rates = sorted(
            file for file in self.sysfs.glob("*sampling_frequency") if "anglvel" not in file.name
        )
        # For each acceleration that has been set. Working them out anew would take most of a race's time.
        self._registers: dict[tuple[float, ...], Registers] = {}
        self.hold("normal")
        self.shine(DIM)
        self.approach(FAR)

    def set(self, *g: float) -> None:
        if g not in self._registers:
            places = [axes for axes in (self.chip.axes, self.chip.scan) if axes]
            self._registers[g] = dict(pair for axes in places for pair in axes.holding(g).items())
        self._stub.poke(self._registers[g])

    def shine(self, count: int) -> None:
        if self.chip.light:
            self._stub.poke(self.chip.light.holding(count))

    def approach(self, count: int) -> None:
        if self.chip.proximity:
            self._stub.poke(self.chip.proximity.holding(count))

    def lux(self) -> float:
        """What the driver itself makes of the light."""
        channels = [self.sysfs / f"in_{name}" for name in ("illuminance", "illuminance0", "intensity_both")]
        for channel in channels:
            if (final := Path(f"{channel}_input")).exists():
                return float(final.read_text())
        channel = next(each for each in channels if Path(f"{each}_raw").exists())
        scales = Path(f"{channel}_scale"), self.sysfs / f"in_{channel.name.split('_')[1]}_scale"
        scale = next((float(file.read_text()) for file in scales if file.exists()), 1.0)
        return float(Path(f"{channel}_raw").read_text()) * scale

    def rate(self) -> float:
        """The sampling frequency. A chip whose driver has no such setting is taken to run at 100 Hz."""
        return float(self._rates[0].read_text()) if self._rates else 100

    def keep_pace(self) -> None:
        """Has the interrupt line and the FIFO follow the chip's sampling frequency."""
        if self.chip.interrupt or self.chip.fifo:
            (MODULE_PARAMETERS / "period_ms").write_text(str(max(round(1000 / self.rate()), 5)))

    def settings(self) -> dict[str, str]:
        """Every attribute that can be written and has an effect while the buffer is off."""
        files = [file for glob in ("*", "buffer/enable", "events/*") for file in self.sysfs.glob(glob)]
        return {
            str(file.relative_to(self.sysfs)): _text_or_error(file)
            for file in files
            if file.is_file()
            and file.stat().st_mode & 0o200
            and not file.name.endswith(("_raw", "_input", "uevent"))
        }

    def is_powered(self) -> bool:
        """Whether a driver that can switch the chip off has it on."""
        status = self.sysfs.parent / "power/runtime_status"
        return status.read_text().strip() not in ("suspended", "unsupported")


def _sensor_devices() -> list[Path]:
    """An IMU's gyroscope can be a device of its own, which is left out."""
    devices = Path("/sys/bus/iio/devices").glob("iio:device*")
    return [device for device in devices if "gyro" not in _text_or_error(device / "name")]


def _text_or_error(file: Path) -> str:
    try:
        return file.read_text().strip()
    except OSError as error:
        return f"({error.strerror})"


@contextlib.contextmanager
def plugged(chip: Chip, counts_transfers: bool = False) -> Iterator[BoundChip]:
    """Upright is stopped before the chip goes. Only lab_i2c.c can count a driver's transfers."""
    run("modprobe", chip.module)
    with contextlib.closing(Stub(chip)) as stub, contextlib.ExitStack() as stack:
        stub.poke(chip.registers)
        if chip.needs_module or counts_transfers:
            parameters = {
                "bus": stub.adapter.name.removeprefix("i2c-"),
                "device": chip.device,
                "address": chip.address,
                "interrupt": chip.interrupt,
                "acpi_id": chip.acpi_id,
                "fifo": chip.fifo and ",".join(map(str, chip.fifo)),
                "ready": chip.ready and ",".join(map(str, chip.ready)),
            }
            run("insmod", "lab_i2c.ko", *(f"{key}={value}" for key, value in parameters.items() if value))
            stack.callback(run, "rmmod", "lab_i2c")
        else:
            (stub.adapter / "new_device").write_text(f"{chip.device} {chip.address:#x}")
            stack.callback((stub.adapter / "delete_device").write_text, f"{chip.address:#x}")
        stack.callback(stop_upright)
        bound = BoundChip(chip, stub)
        settle()
        yield bound
