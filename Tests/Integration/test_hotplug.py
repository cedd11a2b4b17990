"""Sensors that come and go, and sleep."""

import os
import shutil

import pytest

from Support.leaks import assert_no_growth
from Support.logind import MANAGER
from Support.names import ORIENTATION, PRESENCE, READING, SENSORS, TILT

# How to plug in each kind of sensor, and the reading that it then gives.
KINDS = {
    "Accelerometer": (lambda machine: machine.add_accelerometer("left-up"), "left-up"),
    "Light": (lambda machine: machine.add_light(300), 300),
    "Proximity": (lambda machine: machine.add_proximity(500), True),
    "Compass": (lambda machine: machine.add_compass(45), 45),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_claim_waits_for_its_sensor_and_presence_is_broadcast(machine, kind):
    plug, reading = KINDS[kind]
    machine.start_daemon()
    client = machine.client().claim(kind)
    assert client.get(PRESENCE[kind]) is False
    sensor = plug(machine)
    machine.observer.await_signal(PRESENCE[kind], True)
    client.await_signal(READING[kind], reading)
    sensor.unplug()
    machine.observer.await_signal(PRESENCE[kind], False)
    assert machine.observer.heard(READING[kind]) == []


@pytest.mark.parametrize(("kind", "unknown"), [("Proximity", False), ("Compass", -1)])
def test_a_reading_does_not_outlive_its_sensor(machine, kind, unknown):
    plug, reading = KINDS[kind]
    sensor = plug(machine)
    machine.start_daemon()
    client = machine.claimant(kind, reading)
    sensor.unplug()
    client.await_signal(READING[kind], unknown)


@pytest.mark.parametrize("number", [0, 5], ids=["same-number", "renumbered"])
def test_a_claim_outlives_replugging(machine, number):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    client = machine.claimant()
    accelerometer.unplug()
    client.await_signal("HasAccelerometer", False)
    client.await_signal(ORIENTATION, "undefined")
    client.await_signal(TILT, "undefined")
    accelerometer = machine.add_accelerometer("left-up", number)
    client.await_signal(ORIENTATION, "left-up")
    client.turn(accelerometer, "normal").claim().release()
    accelerometer.await_rest()


def test_replugging_without_a_pause(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    client = machine.claimant()
    for pose in ("left-up", "bottom-up", "right-up"):
        accelerometer.unplug()
        accelerometer = machine.add_accelerometer(pose)
    client.await_signal(ORIENTATION, "right-up")
    client.turn(accelerometer, "normal")


def test_a_second_sensor_waits_and_then_takes_over(machine):
    first = machine.add_accelerometer()
    machine.start_daemon()
    client = machine.claimant()
    machine.add_accelerometer("bottom-up", label="accel-base")
    second = machine.add_accelerometer("right-up")
    client.turn(first, "left-up")
    second.await_rest()
    first.unplug()
    client.await_signal(ORIENTATION, "right-up")
    client.turn(second, "normal")
    assert "bottom-up" not in client.heard(ORIENTATION)
    assert client.get("HasAccelerometer") is True


def test_a_combined_chip_brings_both_kinds(machine):
    machine.start_daemon()
    words = {"IIO_SENSOR_PROXY_TYPE": "iio-poll-als iio-poll-proximity"}
    machine.add_proximity(properties=words, in_illuminance_input=100)
    machine.observer.await_signal("HasAmbientLight", True)
    machine.observer.await_signal("HasProximity", True)


def test_many_cycles_leak_nothing(machine):
    daemon = machine.start_daemon()
    client = machine.client()

    def plug_and_unplug():
        for _ in range(30):
            accelerometer = machine.add_accelerometer()
            client.await_signal("HasAccelerometer", True)
            claim = client.send(SENSORS, "ClaimAccelerometer")
            client.listen(0.01)
            accelerometer.unplug()
            client.await_signal("HasAccelerometer", False)
            client.result(claim)

    assert_no_growth(daemon, plug_and_unplug)
    accelerometer = machine.add_accelerometer()
    machine.claimant().turn(accelerometer, "left-up")


@pytest.mark.parametrize("buffered", [False, True], ids=["polled", "buffered"])
def test_a_turn_made_during_sleep_shows_after_the_resume(machine, buffered):
    logind = machine.start_logind()
    accelerometer = machine.add_accelerometer(buffered=buffered)
    machine.start_daemon()
    client = machine.claimant()
    logind.prepare_for_sleep(True)
    accelerometer.await_rest()
    if buffered:
        accelerometer.await_buffer(on=False)
    accelerometer.hold("right-up")
    logind.prepare_for_sleep(False)
    client.await_signal(ORIENTATION, "right-up")
    client.turn(accelerometer, "bottom-up")
    assert client.heard(ORIENTATION) == ["right-up", "bottom-up"]
    if buffered:
        assert accelerometer.buffer_is_on()


def test_only_logind_can_announce_sleep(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_logind()
    machine.start_daemon()
    client = machine.claimant()
    machine.run(
        "gdbus",
        "emit",
        "--system",
        "--dest",
        client.owner_of(SENSORS.destination),
        "-o",
        MANAGER.path,
        "-s",
        MANAGER.name + ".PrepareForSleep",
        "true",
    )
    client.turn(accelerometer, "left-up", "bottom-up")


def test_a_device_that_goes_without_a_word_from_udev_is_noticed(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    client = machine.claimant()
    os.truncate(accelerometer.directory / "in_accel_x_raw", 0)
    shutil.rmtree(accelerometer.directory)
    client.await_signal("HasAccelerometer", False)


def test_a_second_light_sensor_takes_over_without_a_moment_of_darkness(machine):
    first = machine.add_light(100)
    machine.add_light(300)
    machine.start_daemon()
    client = machine.claimant("Light", 100)
    first.unplug()
    client.await_signal("LightLevel", 300)
    assert client.heard("LightLevel") == [300]


def test_an_smc_whose_light_file_comes_late_is_found(machine):
    machine.start_daemon()
    client = machine.client()
    smc = machine.add_device("platform", "applesmc.768", {})
    client.catch_up()
    (smc.directory / "light").write_text("(10,0)\n")
    machine.add_device("hwmon", "hwmon3", {}, parent=smc)
    client.await_signal("HasAmbientLight", True)
