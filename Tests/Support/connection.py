"""A bus connection without a main loop."""

import os
import socket
import struct
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gi.repository import Gio, GLib

from Support.names import BUS, PROPERTIES, Interface
from Support.waiting import PATIENCE, is_readable


class BusError(Exception):
    """An error reply."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(f"{name}: {message}")
        self.name = name
        self.message = message


class Connection:
    """Reads its socket only when asked to, so a test sees messages in order, and can play deaf.

    Signatures are written as on the bus: `call(interface, "Restrict", "ass", ["portrait"], "a game")`.
    """

    def __init__(self, socket_path: Path, user: int | None = None) -> None:
        """Only root can connect as another `user`."""
        self._socket = socket.socket(socket.AF_UNIX)
        if user is None:
            self._socket.connect(str(socket_path))
        else:
            _connect_as(user, self._socket, socket_path)
        identity = os.geteuid() if user is None else user
        self._socket.sendall(b"\0AUTH EXTERNAL %s\r\n" % str(identity).encode().hex().encode())
        assert self._socket.recv(256).startswith(b"OK"), "the bus refused the connection"
        self._socket.sendall(b"BEGIN\r\n")
        self._unread = bytearray()
        self._serial = 0
        self._writing = threading.Lock()
        self._replies: dict[int, Gio.DBusMessage] = {}
        self.name: str = self.call(BUS, "Hello")[0]

    def close(self) -> None:
        self._socket.close()

    def send(self, interface: Interface, member: str, signature: str = "", *arguments: Any) -> int:
        """Makes a call without waiting. Returns the serial to pass to `result`."""
        message = Gio.DBusMessage.new_method_call(*interface, member)
        return self.write(message, signature, *arguments)

    def is_answered(self, serial: int) -> bool:
        self.listen(0)
        return serial in self._replies

    def result(self, serial: int) -> tuple[Any, ...]:
        """Waits for a call's reply. Raises `BusError` if it is an error."""
        assert self.read_until(lambda: serial in self._replies), f"no answer within {PATIENCE:g} s"
        reply = self._replies.pop(serial)
        if name := reply.get_error_name():
            raise BusError(name, "".join(body_of(reply)[:1]))
        return body_of(reply)

    def call(self, interface: Interface, member: str, signature: str = "", *arguments: Any) -> Any:
        """Returns the tuple of results."""
        return self.result(self.send(interface, member, signature, *arguments))

    def error_of(self, interface: Interface, member: str, signature: str = "", *arguments: Any) -> BusError:
        """Makes a call that must fail."""
        try:
            self.call(interface, member, signature, *arguments)
        except BusError as error:
            return error
        raise AssertionError(f"{member}({signature}) on {interface.path} was accepted")

    def get_property(self, interface: Interface, name: str) -> Any:
        return self.call(interface.sibling(PROPERTIES), "Get", "ss", interface.name, name)[0]

    def get_all(self, interface: Interface) -> Any:
        return self.call(interface.sibling(PROPERTIES), "GetAll", "s", interface.name)[0]

    def owner_of(self, name: str) -> str | None:
        try:
            return str(self.call(BUS, "GetNameOwner", "s", name)[0])
        except BusError:
            return None

    def listen(self, seconds: float) -> None:
        """Takes in what has arrived, and what arrives for that long."""
        deadline = time.monotonic() + seconds
        while self.read(deadline - time.monotonic()):
            pass

    def read_until(self, condition: Callable[[], object], seconds: float = PATIENCE) -> bool:
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                return False
            self.read(deadline - time.monotonic())
        return True

    def write(self, message: Gio.DBusMessage, signature: str = "", *arguments: Any) -> int:
        if signature:
            message.set_body(GLib.Variant(f"({signature})", arguments))
        with self._writing:
            self._serial += 1
            message.set_serial(self._serial)
            self._socket.sendall(message.to_blob(Gio.DBusCapabilityFlags.NONE))
            return self._serial

    def read(self, seconds: float) -> bool:
        """Takes the whole messages that have arrived. False if nothing came in that time."""
        if not is_readable(self._socket.fileno(), seconds):
            return False
        data = self._socket.recv(1 << 18)
        if not data:
            raise ConnectionResetError("the bus closed the connection")
        self._unread += data
        while (size := _message_size(self._unread)) <= len(self._unread):
            message = Gio.DBusMessage.new_from_blob(bytes(self._unread[:size]), Gio.DBusCapabilityFlags.NONE)
            del self._unread[:size]
            if serial := message.get_reply_serial():
                self._replies[serial] = message
            else:
                self.receive(message)
        return True

    def receive(self, message: Gio.DBusMessage) -> None:
        """Called with each signal and incoming call."""


def _connect_as(user: int, endpoint: socket.socket, path: Path) -> None:
    """The bus takes a connection for that of the user whose process connected it."""
    path.parent.chmod(0o711)
    program = "import socket, sys; socket.socket(fileno=0).connect(sys.argv[1])"
    command = [sys.executable, "-c", program, str(path)]
    subprocess.run(command, stdin=endpoint.fileno(), user=user, env={"LANG": "C"}, check=True)


def body_of(message: Gio.DBusMessage) -> tuple[Any, ...]:
    body = message.get_body()
    return () if body is None else tuple(body.unpack())


def _message_size(data: bytearray) -> int:
    fixed_header = 16
    if len(data) < fixed_header:
        return fixed_header
    body, _, fields = struct.unpack_from("<III" if data[0] == ord("l") else ">III", data, 4)
    return int(fixed_header + (fields + 7) // 8 * 8 + body)
