"""Who is told what, and when a sensor is read."""

import pytest

from Support.names import FULL_TURN, NAME, ORIENTATION, PRESENCE, READING, TILT
from Support.programs import SANITIZED
from Support.waiting import wait_until_equal


def test_one_client_follows_every_sensor(machine):
    accelerometer, light = machine.add_accelerometer(), machine.add_light()
    proximity, compass = machine.add_proximity(), machine.add_compass()
    machine.start_daemon()
    client = machine.claimant().claim("Light").claim("Proximity").claim("Compass")
    light.report(700)
    proximity.report(500)
    compass.report(200)
    client.turn(accelerometer, *FULL_TURN)
    client.await_signal("LightLevel", 700)
    client.await_signal("ProximityNear", True)
    client.await_signal("CompassHeading", 200)


def test_absent_sensors_can_be_claimed_and_released(machine):
    machine.start_daemon()
    for sensor, presence in PRESENCE.items():
        assert machine.client().claim(sensor).release(sensor).release(sensor).get(presence) is False


def test_orientation_is_current_when_the_claim_returns(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    client = machine.client()
    for pose in FULL_TURN:
        accelerometer.hold(pose)
        assert client.claim().get(ORIENTATION) == pose
        assert client.release().get(ORIENTATION) == pose


def test_each_new_claimant_is_told_the_value_before_its_reply(machine):
    machine.add_accelerometer("left-up")
    machine.start_daemon()
    for _ in range(2):
        client = machine.client().claim()
        assert client.heard(ORIENTATION) == ["left-up"]
        assert client.heard(TILT) == ["vertical"]


def test_claims_are_per_client_and_not_counted(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    client = machine.claimant().claim()
    machine.client().release()
    machine.claimant().release().release()
    client.turn(accelerometer, "left-up", "bottom-up")
    assert client.heard(ORIENTATION).count("left-up") == 1
    client.release()
    accelerometer.await_rest()


def test_a_claim_ends_with_its_connection(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    client = machine.claimant()
    accelerometer.await_read()
    client.close()
    accelerometer.await_rest()


def test_a_client_that_leaves_while_the_daemon_is_frozen_is_forgotten(machine):
    accelerometer = machine.add_accelerometer()
    daemon = machine.start_daemon()
    client, leaver = machine.claimant(), machine.claimant()
    with daemon.frozen():
        leaver.close()
        client.listen(3)
    client.turn(accelerometer, "left-up").release()
    accelerometer.await_rest()


def test_readings_go_only_to_that_sensors_claimants(machine):
    accelerometer, light = machine.add_accelerometer(), machine.add_light()
    machine.start_daemon()
    client, dimmer = machine.claimant(), machine.claimant("Light", 100)
    former = machine.claimant().release()
    former.forget_signals()
    light.report(700)
    client.turn(accelerometer, "left-up")
    dimmer.await_signal("LightLevel", 700)
    readings = {*READING.values(), TILT}
    for other, own in ((machine.observer, set()), (former, set()), (dimmer, {"LightLevel"})):
        other.catch_up()
        assert {name for name in readings if other.heard(name)} == own


def test_signals_suit_clients_that_read_only_the_first_key(machine):
    accelerometer = machine.add_accelerometer()
    machine.add_light()
    machine.start_daemon()
    client, dimmer = machine.client().claim(), machine.client().claim("Light")
    accelerometer.hold((0.7, 0, 0.7))
    client.await_signal(ORIENTATION, "left-up")
    client.await_signal(TILT, "tilted-up")
    dimmer.catch_up()
    for change in client.changes + dimmer.changes:
        assert change.values
        assert ORIENTATION not in list(change.values)[1:]
        assert not (change.interface == NAME and change.is_broadcast)


@pytest.mark.skipif(SANITIZED, reason="a sanitizer's own thread wakes up")
def test_the_daemon_sleeps_while_nothing_is_claimed(machine):
    accelerometer = machine.add_accelerometer()
    machine.add_light()
    daemon = machine.start_daemon()
    accelerometer.await_rest()
    client = machine.claimant().claim("Light").release().release("Light")

    def wakeups_in_a_while():
        before = daemon.wakeups()
        client.listen(3)
        return (daemon.wakeups() - before).total()

    wait_until_equal(wakeups_in_a_while, 0, "the number of wake-ups in 3 s")
