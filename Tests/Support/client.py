"""An application that uses the sensor service."""

import time
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self

from gi.repository import Gio

from Support.connection import Connection, body_of
from Support.names import BUS, COMPASS, NAME, ORIENTATION, PEER, PROPERTIES, SENSORS, Interface
from Support.waiting import PATIENCE, wait_until_equal


class Change(NamedTuple):
    """One PropertiesChanged signal. `time` is when it was read, on the monotonic clock."""

    time: float
    interface: str
    values: dict[str, Any]
    is_broadcast: bool


class Turnable(Protocol):
    def hold(self, pose: str) -> None: ...


class Client(Connection):
    """Subscribes to property changes, as a proxy object would, and keeps them in `changes`.

    A `sensor` is "Accelerometer", "Light", "Proximity" or "Compass".
    """

    def __init__(self, socket_path: Path, user: int | None = None) -> None:
        self.changes: list[Change] = []
        # Every other signal, as (member, arguments). Subscribe with `match`.
        self.signals: list[tuple[str, tuple[Any, ...]]] = []
        super().__init__(socket_path, user)
        self.match(f"interface='{PROPERTIES}',member='PropertiesChanged'")

    def match(self, rule: str) -> None:
        self.call(BUS, "AddMatch", "s", f"type='signal',{rule}")

    def receive(self, message: Gio.DBusMessage) -> None:
        if message.get_member() == "PropertiesChanged":
            interface, values, _ = body_of(message)
            self.changes.append(Change(time.monotonic(), interface, values, not message.get_destination()))
        else:
            self.signals.append((message.get_member(), body_of(message)))

    def claim(self, sensor: str = "Accelerometer") -> Self:
        self.call(_interface_of(sensor), "Claim" + sensor)
        return self

    def release(self, sensor: str = "Accelerometer") -> Self:
        self.call(_interface_of(sensor), "Release" + sensor)
        return self

    def get(self, name: str, interface: Interface | None = None) -> Any:
        """A property, by default of net.hadess.SensorProxy or its compass."""
        return self.get_property(interface or _interface_of(name), name)

    def await_property(self, name: str, value: object, interface: Interface | None = None) -> None:
        wait_until_equal(lambda: self.get(name, interface), value, name)

    def heard(self, name: str) -> list[Any]:
        """The values signalled for a property so far."""
        self.listen(0)
        return [change.values[name] for change in self.changes if name in change.values]

    def await_signal(self, name: str, value: object, seconds: float = PATIENCE) -> None:
        """Waits until this is the latest value signalled for the property."""
        arrived = self.read_until(lambda: self.heard(name)[-1:] == [value], seconds)
        assert arrived, f"no signal of {name} = {value!r} within {seconds:g} s, only {self.heard(name)}"

    def turn(self, accelerometer: Turnable, *poses: str) -> Self:
        """Holds the accelerometer in each pose until this client is told of it."""
        for pose in poses:
            accelerometer.hold(pose)
            self.await_signal(ORIENTATION, pose)
        return self

    def await_silence(self, seconds: float) -> None:
        """Waits until no property has been signalled for that long."""

        def signals_in_a_while() -> int:
            before = len(self.changes)
            self.read_until(lambda: len(self.changes) > before, seconds)
            return len(self.changes) - before

        wait_until_equal(signals_in_a_while, 0, f"the number of signals in {seconds:g} s")

    def catch_up(self) -> None:
        """Takes in every signal that the daemon has sent so far."""
        self.call(SENSORS.sibling(PEER), "Ping")

    def forget_signals(self) -> None:
        self.catch_up()
        self.changes.clear()
        self.signals.clear()

    def watch_owner(self, name: str = NAME) -> None:
        """From now on, `owners` lists who takes the name, with "" for nobody."""
        self.match(f"member='NameOwnerChanged',arg0='{name}'")

    def owners(self) -> list[str]:
        self.listen(0)
        return [arguments[2] for member, arguments in self.signals if member == "NameOwnerChanged"]


def _interface_of(member: str) -> Interface:
    return COMPASS if "Compass" in member else SENSORS
