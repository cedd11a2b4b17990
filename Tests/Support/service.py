"""The base of the mocked system services."""

import contextlib
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from gi.repository import Gio, GLib

from Support.connection import Connection, body_of
from Support.names import BUS, ERROR, PROPERTIES, Interface
from Support.waiting import wait_for


class Reply(NamedTuple):
    """What a method answers. It is held back until `is_due` says so."""

    signature: str = ""
    values: tuple[Any, ...] = ()
    is_due: Callable[[], bool] = lambda: True
    # The name of an error to answer with instead.
    error: str = ""


class Service(Connection):
    """Owns a name, and answers calls from a thread.

    `methods` maps a member to a function of the call's arguments. `properties` holds each
    interface's values. Anything else gets the standard error.
    """

    def __init__(self, socket_path: Path, name: str) -> None:
        self.methods: dict[str, Callable[..., Reply]] = {}
        self.properties: dict[Interface, dict[str, GLib.Variant]] = {}
        self.well_known_name = name
        self.replies_sent = 0
        # While it is true, no call gets its reply.
        self.is_stalled = False
        self._pending: list[tuple[Gio.DBusMessage, Reply]] = []
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        super().__init__(socket_path)

    def start(self) -> None:
        self.call(BUS, "RequestName", "su", self.well_known_name, 0)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()
        super().close()

    def emit(self, interface: Interface, member: str, signature: str = "", *arguments: Any) -> None:
        self.write(Gio.DBusMessage.new_signal(interface.path, interface.name, member), signature, *arguments)

    def flush(self) -> None:
        """Waits until the bus has passed on what was emitted, so that no later call can overtake it."""
        if self._thread.is_alive():
            serial = self.send(BUS, "GetId")
            wait_for(lambda: serial in self._replies, "the bus to answer")

    def change(self, interface: Interface, **values: GLib.Variant) -> None:
        """Sets properties, and signals that."""
        self.properties.setdefault(interface, {}).update(values)
        self.emit(interface.sibling(PROPERTIES), "PropertiesChanged", "sa{sv}as", interface.name, values, [])

    def receive(self, message: Gio.DBusMessage) -> None:
        if message.get_message_type() != Gio.DBusMessageType.METHOD_CALL:
            return
        try:
            self._pending.append((message, self._answer(message)))
        except KeyError as unknown:
            kind = "UnknownProperty" if message.get_interface() == PROPERTIES else "UnknownMethod"
            self.write(message.new_method_error_literal(ERROR + kind, f"The mock has no {unknown}"))

    def _answer(self, call: Gio.DBusMessage) -> Reply:
        arguments = body_of(call)
        if call.get_interface() != PROPERTIES:
            return self.methods[call.get_member()](*arguments)
        values = self.properties.get(Interface(self.well_known_name, call.get_path(), arguments[0]), {})
        if call.get_member() == "GetAll":
            return Reply("a{sv}", (values,))
        return Reply("v", (values[arguments[1]],))

    def _serve(self) -> None:
        # A test may end the bus.
        with contextlib.suppress(ConnectionError):
            while not self._closing.is_set():
                pending, self._pending = self._pending, []
                for call, reply in pending:
                    if reply.error:
                        self.write(call.new_method_error_literal(reply.error, "The mock refuses"))
                    elif not self.is_stalled and reply.is_due():
                        self.write(call.new_method_reply(), reply.signature, *reply.values)
                        self.replies_sent += 1
                    else:
                        self._pending.append((call, reply))
                self.read(0.05)


def after(seconds: float) -> Callable[[], bool]:
    """For `Reply.is_due`."""
    due = time.monotonic() + seconds
    return lambda: time.monotonic() >= due
