"""A lock or restriction does not bind the next user of the seat."""

import pytest

from Support.connection import BusError
from Support.names import BUS, ORIENTATION, ROTATION
from Support.rotation import ALL, DEVICE, SUPPORTED, TALL, restrict


@pytest.fixture
def sensor(machine):
    return machine.add_accelerometer("normal")


@pytest.fixture
def logind(machine, sensor):
    logind = machine.start_logind()
    machine.start_daemon(config=TALL)
    return logind


@pytest.fixture
def desktop(machine, logind):
    return machine.claimant()


def lock_and_turn(desktop, sensor):
    desktop.call(ROTATION, "Lock")
    sensor.hold("left-up")
    desktop.await_signal(DEVICE, "landscape-right")
    assert desktop.get(ORIENTATION) == "normal"


@pytest.mark.parametrize("other", ["c2", None])
def test_a_lock_is_in_force_only_in_its_session(logind, desktop, sensor, other):
    lock_and_turn(desktop, sensor)
    logind.activate(other, user=1001)
    desktop.await_signal(ORIENTATION, "left-up")
    assert desktop.get("Locked", ROTATION) is False
    logind.activate("c1")
    desktop.await_signal(ORIENTATION, "normal")
    assert desktop.get("Locked", ROTATION) is True


def test_each_session_has_a_lock_of_its_own(logind, desktop, sensor):
    lock_and_turn(desktop, sensor)
    logind.activate("c2", user=1001)
    desktop.await_signal(ORIENTATION, "left-up")
    desktop.call(ROTATION, "Unlock")
    desktop.call(ROTATION, "Lock")
    logind.activate("c1")
    desktop.await_signal(ORIENTATION, "normal")
    sensor.hold("bottom-up")
    desktop.await_signal(DEVICE, "portrait-upside-down")
    logind.activate("c2")
    desktop.await_signal(ORIENTATION, "left-up")


def test_a_lock_ends_with_its_session(logind, desktop, sensor):
    lock_and_turn(desktop, sensor)
    logind.remove("c1")
    desktop.await_signal(ORIENTATION, "left-up")
    # Only a session of the same name could bring the lock back. A restriction shows when it is active.
    logind.activate("c2")
    restrict(desktop, "portrait-upside-down")
    desktop.await_signal(ORIENTATION, "bottom-up")
    logind.activate("c1")
    desktop.await_signal(SUPPORTED, ALL)
    assert desktop.get("Locked", ROTATION) is False
    assert desktop.get(ORIENTATION) == "left-up"


def test_a_restriction_is_in_force_only_in_its_session(machine, logind, desktop):
    restrict(machine.client(), "landscape-left")
    desktop.await_signal(ORIENTATION, "left-up")
    logind.activate("c2", user=1001)
    desktop.await_signal(ORIENTATION, "normal")
    restrict(machine.client(), "landscape-right")
    assert desktop.get(SUPPORTED, ROTATION) == ["landscape-right"]
    logind.activate("c1")
    desktop.await_signal(SUPPORTED, ["landscape-left"])
    assert desktop.get(ORIENTATION) == "left-up"


def test_a_call_does_not_overtake_the_switch_of_session_before_it(machine, logind, desktop):
    for number in range(2, 12):
        with machine.daemon.frozen():
            logind.activate(f"c{number}")
            serial = desktop.send(ROTATION, "Lock")
            desktop.call(BUS, "GetId")
        desktop.result(serial)
        assert desktop.get("Locked", ROTATION)


def test_a_program_that_outlives_its_session_restricts_nobody(machine, logind, desktop):
    restrict(machine.client(), "landscape-left")
    desktop.await_signal(ORIENTATION, "left-up")
    logind.remove("c1")
    logind.activate("c2", user=1001)
    desktop.await_signal(ORIENTATION, "normal")
    restrict(desktop, "portrait")
    assert desktop.get(SUPPORTED, ROTATION) == ["portrait"]


def test_a_restart_of_logind_keeps_the_lock_with_its_session(machine, logind, desktop, sensor):
    lock_and_turn(desktop, sensor)
    logind.close()
    successor = machine.start_logind()
    successor.activate("c2", user=1001)
    desktop.await_signal(ORIENTATION, "left-up")
    successor.activate("c1")
    desktop.await_signal(ORIENTATION, "normal")


def test_a_lock_that_polkit_allows_after_a_switch_does_not_bind_the_next_user(machine):
    logind = machine.start_logind()
    machine.start_daemon()
    client = machine.client()
    client.call(ROTATION, "Lock")
    with machine.polkit.stalled():
        late = client.send(ROTATION, "Lock")
        client.catch_up()
        logind.activate("c2", user=1001)
        client.await_property("Locked", False, ROTATION)
    with pytest.raises(BusError, match="Another session"):
        client.result(late)
    assert not client.get("Locked", ROTATION)
