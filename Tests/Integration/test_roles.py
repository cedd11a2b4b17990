"""Several sensors and roles, and what a device keeps from claim to claim."""

import pytest

from Support.names import DIAGNOSTICS, ORIENTATION, ROTATION
from Support.rotation import SUPPORTED, restrict
from Support.waiting import wait_for


def reports(client):
    return {sensor["SysPath"]: sensor for sensor in client.call(DIAGNOSTICS, "ListSensors")[0]}


@pytest.mark.parametrize("interruption", ["a new claim", "a resume"])
def test_a_failing_proximity_sensor_is_not_near_after(machine, interruption):
    proximity, logind = machine.add_proximity(500), machine.start_logind()
    machine.start_daemon()
    client = machine.claimant("Proximity", True)
    if interruption == "a resume":
        logind.prepare_for_sleep(True)
    else:
        client.release("Proximity")
    proximity.await_rest()
    with proximity.corrupted("in_proximity_raw", b"junk\n"):
        if interruption == "a resume":
            logind.prepare_for_sleep(False)
        else:
            client.claim("Proximity")
        client.await_signal("ProximityNear", False)
    client.await_signal("ProximityNear", True)


def test_a_lock_and_a_restriction_outlast_loginds_first_answer(machine):
    machine.start_daemon()
    client = machine.client()
    client.call(ROTATION, "Lock")
    restrict(client, "portrait")
    logind = machine.start_logind()
    wait_for(lambda: logind.replies_sent, "logind to answer the daemon")
    logind.activate("c2")
    client.await_property("Locked", False, ROTATION)
    logind.activate("c1")
    client.await_property("Locked", True, ROTATION)
    assert client.get(SUPPORTED, ROTATION) == ["portrait"]


def test_a_lock_without_a_claimant_takes_the_present_pose(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    client = machine.claimant().release()
    accelerometer.await_rest()
    accelerometer.hold("left-up")
    client.call(ROTATION, "Lock")
    assert client.claim().get(ORIENTATION) == "left-up"


def test_rotating_without_a_claimant_starts_from_the_present_pose(machine):
    machine.add_accelerometer("left-up")
    machine.start_daemon()
    client = machine.client()
    client.call(ROTATION, "Rotate", "s", "clockwise")
    assert client.claim().get(ORIENTATION) == "normal"


def test_a_toggle_does_not_guess_whose_stored_lock_is_meant(machine):
    logind = machine.start_logind()
    machine.start_daemon()
    machine.client().call(ROTATION, "LockTo", "s", "left-up")
    machine.stop_daemon()
    logind.is_stalled = True
    machine.start_daemon()
    client = machine.client()
    assert "logind" in str(client.error_of(ROTATION, "ToggleLock", "s", ""))
    logind.is_stalled = False
    client.await_property("Locked", True, ROTATION)
    assert client.call(ROTATION, "ToggleLock", "s", "") == (False,)


def test_a_twin_keeps_its_id_when_the_other_goes(machine):
    first, second = (
        machine.add_accelerometer(parent=machine.add_device("platform", f"HID-SENSOR-200073.{n}.auto", {}))
        for n in (1, 5)
    )
    machine.start_daemon()
    first.unplug()
    wait_for(lambda: first.syspath not in reports(machine.observer), "the first to go")
    assert reports(machine.observer)[second.syspath]["Id"] == "bmc150_accel~2"


def test_a_kind_that_is_off_leaves_its_sibling_the_buffer(machine):
    chip = machine.add_accelerometer(buffered=True, in_illuminance_input=100)
    machine.start_daemon(config="[Light]\nSensor=off")
    machine.claimant()
    chip.await_buffer(on=True)


def test_the_configured_matrix_leaves_the_base_alone(machine):
    machine.add_accelerometer(label="accel-display")
    base = machine.add_accelerometer(label="accel-base", in_accel_mount_matrix="-1, 0, 0; 0, 1, 0; 0, 0, -1")
    machine.start_daemon(config="[Accelerometer]\nMountMatrix=0, 1, 0; -1, 0, 0; 0, 0, 1")
    assert reports(machine.observer)[base.syspath]["Matrix"] == "-1, 0, 0; 0, 1, 0; 0, 0, -1"


def test_a_dead_buffer_is_not_tried_again_at_the_next_claim(machine):
    accelerometer = machine.add_accelerometer(buffered=True)
    accelerometer.delivers = False
    machine.start_daemon()
    client = machine.claimant().turn(accelerometer, "left-up")
    accelerometer.await_buffer(on=False)
    client.release()
    accelerometer.await_rest()
    client.claim()
    assert reports(client)[accelerometer.syspath]["Method"] == "polling"


def test_two_roles_of_one_chip_share_a_thread(machine):
    machine.add_proximity(in_illuminance_input=100)
    daemon = machine.start_daemon()
    client = machine.claimant("Light", 100)
    threads = daemon.usage().threads
    client.claim("Proximity")
    assert daemon.usage().threads <= threads
