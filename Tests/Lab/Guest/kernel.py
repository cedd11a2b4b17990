"""What the virtual devices have in common."""

import abc
import subprocess
from pathlib import Path
from typing import Self

from Support.names import POSES
from Support.waiting import wait_for, wait_until_equal

# Seconds for a driver to bind under software emulation.
PROBING = 120.0


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True)


def settle() -> None:
    run("udevadm", "settle")


def find_iio(owner: str) -> Path:
    """Waits for an IIO device whose parent's path matches the glob."""

    def devices() -> list[Path]:
        paths = (link.resolve() for link in Path("/sys/bus/iio/devices").glob("iio:device*"))
        return [path for path in paths if path.parent.match(owner)]

    return wait_for(devices, f"an IIO device under {owner}", PROBING)[0]


class Pluggable(abc.ABC):
    """Creating one plugs it in. As a context manager, it is unplugged at the end."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()

    @abc.abstractmethod
    def unplug(self) -> None: ...


class Accelerometer(abc.ABC):
    @abc.abstractmethod
    def set(self, *g: float) -> None:
        """Takes x, y and z as the chip would report them."""

    def hold(self, pose: str) -> None:
        self.set(*POSES[pose])


class IioDevice:
    sysfs: Path

    def buffer_is_on(self) -> bool:
        switch = self.sysfs / "buffer/enable"
        return switch.exists() and switch.read_text() == "1\n"

    def await_buffer(self, on: bool) -> None:
        wait_until_equal(self.buffer_is_on, on, f"whether the buffer of {self.sysfs.name} is on")
