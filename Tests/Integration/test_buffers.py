"""Buffered capture through libiio, and falling back to polling.

A sensor with `polled=False` has no value files, so whatever is published came through its buffer.
"""

import signal
import struct

import pytest

from Support.names import DIAGNOSTICS, FULL_TURN, ORIENTATION
from Support.waiting import HOLD, repeating, wait_until_equal


def claim_buffer(machine, sensor, kind="Accelerometer"):
    client = machine.client().claim(kind)
    sensor.await_buffer(on=True)
    return client


def test_a_hub_that_reports_each_turn_once(machine):
    accelerometer = machine.add_accelerometer(buffered=True, polled=False)
    machine.start_daemon()
    claim_buffer(machine, accelerometer).turn(accelerometer, "normal", *FULL_TURN)


def test_a_hub_that_streams(machine):
    accelerometer = machine.add_accelerometer(buffered=True, polled=False)
    machine.start_daemon()
    client = claim_buffer(machine, accelerometer)
    for pose in FULL_TURN:
        with repeating(lambda pose=pose: accelerometer.hold(pose), 0.01):
            client.await_signal(ORIENTATION, pose)


def test_the_first_reading_of_a_silent_hub_comes_from_its_value_files(machine):
    accelerometer = machine.add_accelerometer("right-up", buffered=True)
    machine.start_daemon()
    client = claim_buffer(machine, accelerometer)
    client.await_signal(ORIENTATION, "right-up")
    client.turn(accelerometer, *FULL_TURN)
    assert accelerometer.buffer_is_on()


def test_a_backlog_ends_at_its_latest_sample(machine):
    accelerometer = machine.add_accelerometer(buffered=True, polled=False)
    machine.start_daemon()
    client = claim_buffer(machine, accelerometer).turn(accelerometer, "normal")
    accelerometer.push(struct.pack("<3i", 1000, 0, 0) * 40 + struct.pack("<3i", -1000, 0, 0))
    client.await_signal(ORIENTATION, "right-up")


def test_big_endian_shifted_scans(machine):
    types = {f"scan_elements/in_accel_{axis}_type": "be:s12/16>>4" for axis in "xyz"}
    accelerometer = machine.add_accelerometer(buffered=True, polled=False, **types)
    machine.start_daemon()
    client = claim_buffer(machine, accelerometer)
    accelerometer.push(struct.pack(">3h", -1000 << 4, 100 << 4, 0))
    client.await_signal(ORIENTATION, "right-up")


def test_light_is_scaled(machine):
    light = machine.add_light(buffered=True, polled=False, in_intensity_scale="0.001000000")
    machine.start_daemon()
    client = claim_buffer(machine, light, "Light")
    for lux in (120, 640):
        light.report(lux * 1000)
        client.await_signal("LightLevel", pytest.approx(lux))
    assert client.get("LightLevelUnit") == "lux"


def test_a_heading_is_scaled_and_unknown_until_reported(machine):
    compass = machine.add_compass(buffered=True, polled=False, in_rot_scale="0.100000000")
    machine.start_daemon()
    client = claim_buffer(machine, compass, "Compass")
    assert client.get("CompassHeading") == -1
    for degrees in (270.5, 0):
        compass.report(degrees * 10)
        client.await_signal("CompassHeading", pytest.approx(degrees))


@pytest.mark.parametrize("crashes", [False, True])
def test_the_devices_own_trigger_is_set_and_taken_off_again(machine, crashes):
    machine.add_device("iio", "trigger0", {"name": "other-dev7"})
    machine.add_device("iio", "trigger1", {"name": "bmc150_accel-dev0"})
    accelerometer = machine.add_accelerometer(buffered=True, **{"trigger/current_trigger": ""})
    machine.start_daemon()
    client = claim_buffer(machine, accelerometer)
    assert accelerometer.read("trigger/current_trigger") == "bmc150_accel-dev0"
    if crashes:
        machine.stop_daemon(signal.SIGKILL)
        machine.start_daemon()
    else:
        client.release()
    wait_until_equal(lambda: accelerometer.read("trigger/current_trigger"), "", "the trigger")


@pytest.mark.parametrize(
    "triggers",
    [[], ["bmc150_accel-dev7"], ["bmc150_accel-trigger"]],
    ids=["none", "another chip's by its number", "another chip's by its parent"],
)
def test_a_buffer_without_a_trigger_is_never_touched(machine, triggers):
    other = machine.add_device("i2c", "7-0019", {})
    for name in triggers:
        machine.add_device("iio", "trigger0", {"name": name}, parent=other)
    accelerometer = machine.add_accelerometer(buffered=True, **{"trigger/current_trigger": ""})
    switches = [accelerometer.directory / name for name in ("buffer/enable", "trigger/current_trigger")]
    before = [switch.stat().st_mtime_ns for switch in switches]
    machine.start_daemon()
    client = machine.claimant().turn(accelerometer, "left-up")
    assert client.call(DIAGNOSTICS, "ListSensors")[0][0]["Method"] == "polling"
    assert [switch.stat().st_mtime_ns for switch in switches] == before


def test_the_buffer_is_on_only_while_claimed(machine):
    accelerometer = machine.add_accelerometer(buffered=True)
    machine.start_daemon()
    assert not accelerometer.buffer_is_on()
    claim_buffer(machine, accelerometer).release()
    accelerometer.await_buffer(on=False)
    claim_buffer(machine, accelerometer).turn(accelerometer, "left-up").close()
    accelerometer.await_buffer(on=False)


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGINT", "the bus going away"])
def test_the_buffer_is_off_after(machine, ending):
    accelerometer = machine.add_accelerometer(buffered=True)
    daemon = machine.start_daemon()
    claim_buffer(machine, accelerometer)
    if ending.startswith("SIG"):
        daemon.send_signal(signal.Signals[ending])
    else:
        machine.system_bus.process.kill()
    daemon.await_exit()
    assert accelerometer.read("buffer/enable") == "0"


def test_a_buffer_left_on_by_a_killed_daemon_is_used_again(machine):
    accelerometer = machine.add_accelerometer(buffered=True, polled=False)
    machine.start_daemon()
    claim_buffer(machine, accelerometer)
    machine.stop_daemon(signal.SIGKILL)
    assert accelerometer.buffer_is_on()
    machine.start_daemon()
    client = machine.client().claim()
    with repeating(lambda: accelerometer.hold("left-up"), 0.05):
        client.await_signal(ORIENTATION, "left-up")
    client.release()
    accelerometer.await_buffer(on=False)


@pytest.mark.parametrize("turns_first", [(), ("right-up",)], ids=["never-delivers", "dies"])
def test_a_dead_buffer_gives_way_to_polling(machine, turns_first):
    accelerometer = machine.add_accelerometer(buffered=True)
    machine.start_daemon()
    client = claim_buffer(machine, accelerometer)
    client.await_signal(ORIENTATION, "normal")
    client.turn(accelerometer, *turns_first)
    accelerometer.delivers = False
    client.turn(accelerometer, *FULL_TURN)
    accelerometer.await_buffer(on=False)


def test_one_lost_scan_does_not_end_a_buffer(machine):
    accelerometer = machine.add_accelerometer(buffered=True)
    machine.start_daemon()
    client = machine.claimant()
    accelerometer.delivers = False
    client.turn(accelerometer, "left-up")
    accelerometer.delivers = True
    client.turn(accelerometer, "bottom-up").listen(2 * HOLD)
    assert accelerometer.buffer_is_on()


def test_a_dead_compass_buffer_gives_way_to_polling(machine):
    compass = machine.add_compass(90, buffered=True)
    compass.delivers = False
    machine.start_daemon()
    client = machine.claimant("Compass", 90)
    compass.report(200)
    client.await_signal("CompassHeading", 200)


def test_silence_alone_does_not_end_a_buffer(machine):
    accelerometer = machine.add_accelerometer(buffered=True, name="accel_3d")
    machine.start_daemon()
    client = claim_buffer(machine, accelerometer)
    client.await_signal(ORIENTATION, "normal")
    accelerometer.await_rest()
    accelerometer.await_read()
    client.listen(HOLD)
    assert accelerometer.buffer_is_on()


def test_a_device_that_libiio_cannot_parse_is_polled(machine):
    machine.add_device("iio", "iio:device7", {"name": b""})
    accelerometer = machine.add_accelerometer(buffered=True, **{"scan_elements/in_accel_x_type": "what"})
    accelerometer.delivers = False
    machine.start_daemon()
    machine.claimant().turn(accelerometer, "left-up")


def test_the_type_word_can_force_polling(machine):
    forced = {"IIO_SENSOR_PROXY_TYPE": "iio-poll-accel"}
    accelerometer = machine.add_accelerometer(buffered=True, properties=forced)
    machine.start_daemon()
    machine.claimant().turn(accelerometer, "left-up")
    assert not accelerometer.buffer_is_on()


def test_polling_light_on_the_same_chip_leaves_the_buffer_alone(machine):
    words = {"IIO_SENSOR_PROXY_TYPE": "iio-buffer-accel iio-poll-als"}
    chip = machine.add_accelerometer(buffered=True, polled=False, properties=words, in_illuminance_input=100)
    machine.start_daemon()
    client = claim_buffer(machine, chip).turn(chip, "normal")
    dimmer = machine.claimant("Light", 100)
    client.turn(chip, "left-up")
    dimmer.release("Light")
    chip.await_rest()
    client.turn(chip, "bottom-up")


def test_unplugging_closes_the_node_and_replugging_opens_the_new_one(machine):
    accelerometer = machine.add_accelerometer(buffered=True)
    daemon = machine.start_daemon()
    client = claim_buffer(machine, accelerometer)
    accelerometer.unplug()
    client.await_signal("HasAccelerometer", False)
    wait_until_equal(lambda: [file for file in daemon.open_files() if "iio:device" in file], [], "still open")
    accelerometer = machine.add_accelerometer(buffered=True, polled=False)
    accelerometer.await_buffer(on=True)
    client.turn(accelerometer, "left-up")


@pytest.mark.parametrize("scan", [(0, 0, 0), (0, -1000, 0)], ids=["zeros", "frozen"])
def test_a_buffer_that_streams_one_scan_gives_way_to_polling(machine, scan):
    accelerometer = machine.add_accelerometer(buffered=True)
    accelerometer.delivers = False
    machine.start_daemon()
    client = machine.claimant()
    with repeating(lambda: accelerometer.push(struct.pack("<3i", *scan)), 0.04):
        client.turn(accelerometer, "left-up")
    accelerometer.await_buffer(on=False)


def test_a_sensor_recovers_after_both_ways_have_failed(machine):
    accelerometer = machine.add_accelerometer(buffered=True)
    daemon = machine.start_daemon()
    client = machine.claimant()
    raw = accelerometer.directory / "in_accel_y_raw"
    hidden = raw.rename(raw.with_name("hidden"))
    accelerometer.push(b"cut")
    daemon.await_output("Skipping its samples")
    hidden.rename(raw)
    client.turn(accelerometer, "left-up")


def test_a_silent_buffer_whose_value_files_fail_is_reported(machine):
    accelerometer = machine.add_accelerometer(buffered=True)
    daemon = machine.start_daemon()
    machine.claimant()
    with accelerometer.corrupted("in_accel_y_raw", b"junk\n"):
        daemon.await_output("cannot tell whether its buffer still works")


def test_a_buffer_that_udev_opens_up_late_is_then_used(machine):
    accelerometer = machine.add_accelerometer(buffered=True)
    node = machine.root / "dev/iio:device0"
    hidden = node.rename(node.with_name("hidden"))
    machine.start_daemon()
    client = machine.claimant()
    hidden.rename(node)
    accelerometer.set_property("USEC_INITIALIZED", "1")
    accelerometer.await_buffer(on=True)
    client.turn(accelerometer, "left-up")
