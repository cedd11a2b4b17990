"""Reads that block."""

import contextlib
import ctypes
import os
import struct
import threading
from collections.abc import Iterator

import pytest

from Support.device import Device, libc
from Support.waiting import is_readable, wait_for

FAN_CLOEXEC, FAN_CLASS_CONTENT, FAN_MARK_ADD, FAN_ACCESS_PERM, FAN_ALLOW = 1, 4, 1, 0x20000, 1
AT_FDCWD = -100
EVENT, RESPONSE = struct.Struct("16xi4x"), struct.Struct("iI")


class Gate:
    """Holds up reads of an attribute, through fanotify. Create it before the daemon opens the file.

    That takes CAP_SYS_ADMIN. Without it, the test is skipped.
    """

    def __init__(self, device: Device, attribute: str) -> None:
        self._group = libc.fanotify_init(FAN_CLOEXEC | FAN_CLASS_CONTENT, os.O_RDONLY)
        if self._group < 0:
            pytest.skip(f"making a read block needs fanotify, as root: {os.strerror(ctypes.get_errno())}")
        path, mask = bytes(device.directory / attribute), ctypes.c_uint64(FAN_ACCESS_PERM)
        assert libc.fanotify_mark(self._group, FAN_MARK_ADD, mask, AT_FDCWD, path) == 0
        self._is_shut = self._is_closing = False
        self._tickets = 0
        self._held: list[int] = []
        self._thread = threading.Thread(target=self._admit_readers, daemon=True)
        self._thread.start()

    @property
    def readers_held(self) -> int:
        return len(self._held)

    @contextlib.contextmanager
    def shut(self) -> Iterator[None]:
        self._is_shut = True
        try:
            yield
        finally:
            self._is_shut = False

    def await_reader(self) -> None:
        wait_for(lambda: self.readers_held, "a read to block")

    def admit_one(self) -> None:
        """While shut, lets the held read through and waits until the next one is held."""
        self._tickets = 1
        wait_for(lambda: not self._tickets, "the read to go through")
        self.await_reader()

    def close(self) -> None:
        self._is_closing = True
        self._thread.join()
        os.close(self._group)

    def _admit_readers(self) -> None:
        while not self._is_closing:
            if is_readable(self._group, 0.05):
                self._held += EVENT.unpack(os.read(self._group, EVENT.size))
            while self._held and (self._tickets or not self._is_shut):
                file = self._held.pop()
                self._tickets = 0
                # The reader may have been killed meanwhile.
                with contextlib.suppress(FileNotFoundError):
                    os.write(self._group, RESPONSE.pack(file, FAN_ALLOW))
                os.close(file)
