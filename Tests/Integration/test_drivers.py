"""What particular kernel drivers do, on mocks made from their sources."""

import signal
import struct
import time

import pytest

from Support.names import DIAGNOSTICS, ORIENTATION, TILT
from Support.waiting import HOLD, repeating, wait_for, wait_until_equal

FREQUENCY = "in_accel_sampling_frequency"
TIMEOUT = "buffer/hwfifo_timeout"


def number(sensor, attribute):
    return float(sensor.read(attribute) or "nan")


def report(client):
    return client.call(DIAGNOSTICS, "ListSensors")[0][0]


def test_the_embedded_controller_is_asked_for_what_is_needed_and_then_switched_off(machine):
    settings = {"sampling_frequency": "0.000000", TIMEOUT: "0.000000"}
    limits = {"sampling_frequency_available": "0.000000 12.500000 100.000000"}
    chip = machine.add_accelerometer(buffered=True, name="cros-ec-accel", **settings, **limits)
    machine.start_daemon()
    client = machine.claimant()
    assert [number(chip, name) for name in settings] == [25, 0.04]
    client.release()
    wait_until_equal(lambda: [number(chip, name) for name in settings], [0, 0], "the settings")


def test_a_silent_buffer_is_polled_unless_it_is_a_hubs(machine):
    chip = machine.add_accelerometer(buffered=True)
    machine.start_daemon()
    machine.claimant().listen(HOLD)
    assert all(chip.is_read_within(HOLD) for _ in range(6))
    assert chip.buffer_is_on()


@pytest.mark.parametrize("sway", [(), (0.05, 0.1, 0.05)], ids=["at-rest", "just-moved"])
def test_a_raw_read_refutes_a_hubs_stray_scan(machine, sway):
    hub = machine.add_accelerometer(buffered=True, name="accel_3d")
    machine.start_daemon()
    client = machine.claimant()
    for x in sway:
        hub.hold((x, -1, 0))
        client.listen(0.1)
    hub.push(struct.pack("<3i", 1000, 0, 0))
    client.listen(HOLD)
    assert client.turn(hub, "right-up").heard(ORIENTATION) == ["right-up"]


@pytest.mark.parametrize("name", ["bmc150_accel", "accel_3d"])
def test_a_stray_scan_of_a_slow_and_noiseless_buffer_turns_nothing(machine, name):
    chip = machine.add_accelerometer(buffered=True, polled=False, name=name)
    machine.start_daemon()
    client = machine.client().claim()
    poses = ["normal"] * 3 + ["left-up"] + ["normal"] * 2
    with repeating(lambda: chip.hold(poses.pop(0) if poses else "right-up"), 0.7):
        client.await_signal(ORIENTATION, "right-up")
    assert client.heard(ORIENTATION) == ["normal", "right-up"]


@pytest.mark.parametrize(("nanoseconds", "is_heard"), [(50_000_000, True), (100_000, False)])
def test_time_stamps_say_how_long_a_pose_in_a_batch_lasted(machine, nanoseconds, is_heard):
    stamp = {"en": 0, "index": 3, "type": "le:s64/64>>0"}
    files = {f"scan_elements/in_timestamp_{key}": value for key, value in stamp.items()}
    chip = machine.add_accelerometer(buffered=True, polled=False, **files)
    daemon = machine.start_daemon()
    client = machine.client().claim()
    chip.await_buffer(on=True)

    def push(*poses):
        chip.push(
            b"".join(
                struct.pack("<3i4xq", *chip.counts(pose), 10**18 + index * nanoseconds)
                for index, pose in enumerate(poses)
            )
        )

    push("normal")
    client.await_signal(ORIENTATION, "normal")
    with daemon.frozen():
        # Stamps are believed only if they fit into the time since the last read.
        time.sleep(1.5)
        push("normal", *[(0, 0, 1)] * 20, "normal")
    client.listen(HOLD)
    push("left-up", "left-up")
    client.await_signal(ORIENTATION, "left-up")
    assert ("face-up" in client.heard(TILT)) is is_heard


def test_the_old_scans_of_a_full_buffer_turn_nothing(machine):
    hub = machine.add_accelerometer(buffered=True, name="accel_3d")
    daemon = machine.start_daemon()
    client = machine.claimant()
    with daemon.frozen():
        hub.push(struct.pack("<3i", 1000, 0, 0) * int(hub.read("buffer/length")))
    client.listen(HOLD)
    assert client.turn(hub, "right-up").heard(ORIENTATION) == ["right-up"]


def test_too_bright_to_measure_is_sunlight(machine):
    light = machine.add_light(2000, name="acpi-als")
    machine.start_daemon()
    client = machine.claimant("Light", 2000)
    light.report(-1)
    client.await_signal("LightLevel", 100_000)


@pytest.mark.parametrize(("bits", "count"), [(8, 200), (16, 40_000)])
def test_a_hubs_light_is_unsigned_whatever_its_type_says(machine, bits, count):
    scan_type = {"scan_elements/in_intensity_both_type": f"le:s{bits}/32>>0"}
    light = machine.add_light(buffered=True, polled=False, **scan_type)
    machine.start_daemon()
    client = machine.client().claim("Light")
    with repeating(lambda: light.report(count), 0.1):
        client.await_signal("LightLevel", count)


def test_light_that_is_zero_after_a_resume_is_left_alone_and_then_read(machine):
    light, logind = machine.add_light(340), machine.start_logind()
    machine.start_daemon()
    client = machine.claimant("Light", 340)
    logind.prepare_for_sleep(True)
    light.await_rest()
    light.report(0)
    logind.prepare_for_sleep(False)
    wait_for(lambda: report(client)["Running"], "the sensor to be opened")
    light.await_rest()
    light.report(220)
    client.await_signal("LightLevel", 220)
    assert 0 not in client.heard("LightLevel")


def test_a_failing_sensor_yields_to_a_spare_until_it_recovers(machine):
    first = machine.add_accelerometer((0, 0, 0))
    machine.add_accelerometer("left-up")
    machine.start_daemon()
    client = machine.client().claim()
    client.await_signal(ORIENTATION, "left-up")
    assert report(client)["RoleReason"] == "it keeps failing"
    client.turn(first, "right-up")


def test_a_chip_that_has_only_a_buffer_yields_when_that_falls_silent(machine):
    first = machine.add_accelerometer(buffered=True, polled=False)
    machine.add_accelerometer("left-up")
    machine.start_daemon()
    client = machine.client()
    with repeating(lambda: first.hold("normal"), 0.04):
        client.claim().await_signal(ORIENTATION, "normal")
        client.listen(2 * HOLD)
    client.await_signal(ORIENTATION, "left-up")
    assert report(client)["LastError"] == "its buffer has fallen silent"


def test_a_scaled_heading_just_past_north_is_not_taken_for_a_count(machine):
    compass = machine.add_compass(900, in_rot_scale="0.100000000")
    machine.start_daemon()
    client = machine.claimant("Compass", 90)
    for count, degrees in (3601, 0.1), (1800, 180):
        compass.report(count)
        client.await_signal("CompassHeading", pytest.approx(degrees))


@pytest.mark.parametrize(("set_since", "expected"), [(None, 0.5), (200, 200)])
@pytest.mark.parametrize("ending", ["a release", "a crash"])
def test_a_frequency_is_restored_unless_another_program_has_set_it(machine, ending, set_since, expected):
    chip = machine.add_accelerometer(**{FREQUENCY: "0.500000"})
    machine.start_daemon()
    client = machine.claimant()
    assert number(chip, FREQUENCY) == 25
    if set_since:
        chip.set(FREQUENCY, set_since)
    if ending == "a crash":
        machine.stop_daemon(signal.SIGKILL)
        machine.start_daemon()
        client.claim()
    client.release()
    assert machine.stop_daemon() == 0
    assert number(chip, FREQUENCY) == expected


@pytest.mark.parametrize(("config", "is_used"), [("", False), ("[Light]\nSensor=als", True)])
def test_the_only_sensor_can_be_hidden_by_a_rule(machine, config, is_used):
    machine.add_light(properties={"UPRIGHT_SENSOR": "1", "IIO_SENSOR_PROXY_TYPE": ""})
    machine.start_daemon(config=config)
    assert machine.observer.get("HasAmbientLight") is is_used
