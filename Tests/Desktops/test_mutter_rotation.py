"""GNOME, unmodified, obeys restrictions and the lock. Its panel is landscape."""

import signal

import pytest

from Desktops.mutter import Mutter
from Support.app import App
from Support.names import ROTATION
from Support.rotation import DEVICE, restrict, unrestrict
from Support.waiting import HOLD


@pytest.fixture
def sensor(machine):
    return machine.add_accelerometer("left-up")


@pytest.fixture
def mutter(machine, sensor):
    """Held in portrait."""
    machine.start_daemon()
    mutter = Mutter(machine)
    mutter.await_orientation("left-up")
    return mutter


def test_it_turns_to_landscape_for_an_app_and_recovers_when_that_is_killed(machine, mutter, sensor):
    app = App(machine)
    app.do("begin game landscape-left landscape-right;applied")
    mutter.await_orientation("normal")
    sensor.hold("bottom-up")
    mutter.await_orientation("bottom-up")
    sensor.hold("right-up")
    machine.observer.await_property(DEVICE, "portrait-upside-down", ROTATION)
    machine.observer.listen(HOLD)
    assert mutter.orientation() == "bottom-up"
    app.process.stop(signal.SIGKILL)
    mutter.await_orientation("right-up")


def test_it_stays_put_under_the_lock_and_returns_there_after_a_restriction(machine, mutter, sensor):
    client = machine.client()
    client.call(ROTATION, "Lock")
    sensor.hold("bottom-up")
    client.await_property(DEVICE, "landscape-right", ROTATION)
    client.listen(HOLD)
    assert mutter.orientation() == "left-up"
    cookie = restrict(client, "landscape-right")
    mutter.await_orientation("normal")
    unrestrict(client, cookie)
    mutter.await_orientation("left-up")
    client.call(ROTATION, "Unlock")
    mutter.await_orientation("bottom-up")
