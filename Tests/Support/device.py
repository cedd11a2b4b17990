"""A device in the mocked /sys."""

import contextlib
import ctypes
import os
import struct
import time
import weakref
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import gi

from Support.waiting import PATIENCE, is_readable, wait_for

gi.require_version("UMockdev", "1.0")
from gi.repository import UMockdev  # noqa: E402

# Seconds without a read after which a sensor counts as left alone.
QUIET = 2.0
IN_ACCESS = 0x1
INOTIFY_EVENT = struct.Struct("iIII")

libc = ctypes.CDLL(None, use_errno=True)


def new_testbed() -> UMockdev.Testbed:
    return UMockdev.Testbed.new()


class Device:
    """Creating one plugs it in. An attribute given as bytes is stored as it is; others get a newline."""

    def __init__(
        self,
        testbed: UMockdev.Testbed,
        subsystem: str,
        name: str,
        attributes: Mapping[str, object],
        properties: Mapping[str, str],
        parent: "Device | None" = None,
    ) -> None:
        # Weak, because a failed test's devices outlive its machine.
        self._testbed = weakref.proxy(testbed)
        self._root = Path(testbed.get_root_dir())
        self.name = name
        self.syspath: str = testbed.add_device(
            subsystem,
            name,
            parent.syspath if parent else None,
            [word for key, value in attributes.items() for word in (key, _encode(value).decode())],
            [word for pair in properties.items() for word in pair],
        )
        self.directory = self._root / self.syspath.lstrip("/")
        self._value_files = [key for key in attributes if key.endswith(("_raw", "_input", "light"))]

    def read(self, attribute: str) -> str:
        # libiio ends what it writes with a NUL.
        return (self.directory / attribute).read_text().strip("\0\n")

    def set(self, attribute: str, value: object) -> None:
        """Keeps the inode, and a reader gets the old value or the new one, whole."""
        data = _encode(value)
        with (self.directory / attribute).open("r+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            if size:
                file.write(b"\n" * (len(data) - size))
            os.pwrite(file.fileno(), data.ljust(size, b"\n"), 0)
            file.truncate(len(data))

    def set_property(self, key: str, value: str) -> None:
        """Changes a udev property, as a new hwdb entry and `udevadm trigger` do."""
        self._testbed.set_property(self.syspath, key, value)
        self.announce("change")

    def announce(self, action: str) -> None:
        self._testbed.uevent(self.syspath, action)

    def unplug(self) -> None:
        # A real device's open files stop working too.
        for attribute in self._value_files:
            os.truncate(self.directory / attribute, 0)
        self.announce("remove")
        self._testbed.remove_device(self.syspath)

    @contextlib.contextmanager
    def corrupted(self, attribute: str, data: bytes | None) -> Iterator[None]:
        """The attribute reads as `data` while the block runs. With None, opening and reading it fail."""
        path, kept, directory = (
            self.directory / attribute,
            self._root / f"kept-{attribute}",
            self._root / "directory",
        )
        with contextlib.ExitStack() as undo:
            undo.callback(self.set, attribute, path.read_bytes())
            self.set(attribute, data or b"")
            if data is None:
                kept.hardlink_to(path)
                directory.symlink_to(".")
                directory.rename(path)
                undo.callback(kept.rename, path)
            yield

    def is_read_within(self, seconds: float) -> bool:
        """Whether anyone reads one of its value files in that time."""
        with self._watching_reads() as watch:
            return is_readable(watch, seconds)

    def reads_within(self, seconds: float) -> int:
        """At least this many reads happened: inotify merges those that come close together."""
        deadline, count = time.monotonic() + seconds, 0
        with self._watching_reads() as watch:
            while (left := deadline - time.monotonic()) > 0 and is_readable(watch, left):
                os.read(watch, 4096)
                count += time.monotonic() < deadline
        return count

    def reads_after(self, action: Callable[[], object], count: int) -> list[str]:
        """The first value files that are read once the action has begun, in order."""
        with self._watching_reads() as watch:
            action()
            # Each event names its watch. Those are numbered from 1, in the order of their making.
            names: list[str] = []
            while len(names) < count:
                assert is_readable(watch, PATIENCE), f"{self.name} is not read"
                number, *_ = INOTIFY_EVENT.unpack(os.read(watch, INOTIFY_EVENT.size))
                names.append(self._value_files[number - 1])
            return names

    @contextlib.contextmanager
    def _watching_reads(self) -> Iterator[int]:
        watch = libc.inotify_init1(os.O_CLOEXEC)
        assert watch >= 0, os.strerror(ctypes.get_errno())
        try:
            for attribute in self._value_files:
                assert libc.inotify_add_watch(watch, bytes(self.directory / attribute), IN_ACCESS) >= 0
            yield watch
        finally:
            os.close(watch)

    def await_read(self) -> None:
        assert self.is_read_within(PATIENCE), f"{self.name} is not read"

    def await_rest(self) -> None:
        wait_for(lambda: not self.is_read_within(QUIET), f"{self.name} to be left alone")


def _encode(value: object) -> bytes:
    return value if isinstance(value, bytes) else f"{value}\n".encode()
