"""Reads that block, fail or lie."""

import pytest

from Support.gate import Gate
from Support.names import ORIENTATION, READING, TILT
from Support.waiting import HOLD

BAD_VALUES = {
    "failing": None,
    "empty": b"",
    "garbage": b"\xff\xfe?\n",
    "nan": b"nan\n",
    "infinite": b"1e999\n",
}
ABSURD_COUNTS = {"huge": b"2147483647\n", "overflowing": b"9" * 30 + b"\n"}


def each(values):
    return pytest.mark.parametrize("data", values.values(), ids=values)


@each(BAD_VALUES | ABSURD_COUNTS)
@pytest.mark.parametrize("axis", "xy")
def test_a_bad_axis_never_turns_the_screen(machine, axis, data):
    # Leaning 20 degrees, so that losing y or inflating x would be a turn.
    accelerometer = machine.add_accelerometer((0.34, -0.94, 0))
    machine.start_daemon()
    client = machine.claimant()
    with accelerometer.corrupted(f"in_accel_{axis}_raw", data):
        client.listen(HOLD)
    assert client.heard(ORIENTATION) == []
    client.turn(accelerometer, "right-up")


@each(BAD_VALUES)
def test_bad_values_of_the_other_sensors_are_not_published(machine, data):
    light, proximity, compass = machine.add_light(100), machine.add_proximity(500), machine.add_compass(90)
    machine.start_daemon()
    good = {"Light": 100, "Proximity": True, "Compass": 90}
    clients = {kind: machine.claimant(kind, reading) for kind, reading in good.items()}
    with (
        light.corrupted(*light.value_files, data),
        proximity.corrupted(*proximity.value_files, data),
        compass.corrupted(*compass.value_files, data),
    ):
        machine.observer.listen(HOLD)
        for kind, client in clients.items():
            assert {client.get(READING[kind]), *client.heard(READING[kind])} == {good[kind]}
    for sensor, kind, reading in (
        (light, "Light", 700),
        (proximity, "Proximity", 0),
        (compass, "Compass", 10),
    ):
        sensor.report(reading)
        clients[kind].await_signal(READING[kind], reading)


def test_all_zeros_say_nothing(machine):
    accelerometer = machine.add_accelerometer((0, -0.707, 0.707))
    daemon = machine.start_daemon()
    client = machine.claimant()
    with daemon.frozen():
        accelerometer.hold((0, 0, 0))
    client.listen(HOLD)
    assert (client.get(ORIENTATION), client.get(TILT)) == ("normal", "tilted-up")
    client.turn(accelerometer, "left-up")


def test_a_sensor_that_fails_from_the_start_is_retried(machine):
    light = machine.add_light()
    machine.start_daemon()
    with light.corrupted("in_illuminance_input", None):
        client = machine.client().claim("Light")
        machine.client().claim("Light").close()
    client.await_signal("LightLevel", 100)


@pytest.mark.parametrize(
    ("accelerometer", "light"),
    [
        ({"in_accel_scale": "nan"}, {"in_illuminance_integration_time": "nan"}),
        ({"in_accel_scale": "0"}, {"in_illuminance_integration_time": "-1"}),
        ({"in_accel_offset": "lots"}, {"in_illuminance_integration_time": "1e308"}),
        ({"in_accel_mount_matrix": "1, 0; x"}, {"in_illuminance_scale": "inf"}),
        ({"in_accel_mount_matrix": "0, 0, 0; 0, 0, 0; 0, 0, 0"}, {"sampling_frequency": "nan"}),
        ({"sampling_frequency": "0", "sampling_frequency_available": "[ ]"}, {"label": ""}),
        ({"sampling_frequency": "1", "sampling_frequency_available": "1e308 -5"}, {"name": None}),
    ],
    ids=lambda attributes: "-".join(map(str, attributes.items())),
)
def test_nonsense_in_other_attributes_is_ignored(machine, accelerometer, light):
    machine.add_accelerometer("left-up", **accelerometer)
    machine.add_light(100, **light)
    machine.start_daemon()
    client = machine.client().claim().claim("Light")
    client.await_signal(ORIENTATION, "left-up")
    client.await_signal("LightLevel", 100)


def test_a_scale_that_overflows_gives_no_wrong_orientation(machine):
    machine.add_accelerometer("left-up", in_accel_scale="1e308")
    machine.start_daemon()
    assert machine.client().claim().get(ORIENTATION) in ("left-up", "undefined")


def test_a_blocked_read_harms_nothing_else(machine):
    accelerometer, light = machine.add_accelerometer(), machine.add_light()
    gate = machine.keep(Gate(light, "in_illuminance_input"))
    daemon = machine.start_daemon()
    client, dimmer = machine.claimant(), machine.claimant("Light", 100)
    with gate.shut():
        gate.await_reader()
        threads = daemon.usage().threads
        client.turn(accelerometer, "left-up")
        for _ in range(3):
            dimmer.release("Light").claim("Light")
        assert machine.observer.get("LightLevel") == 100
        assert gate.readers_held == 1
        assert daemon.usage().threads <= threads
        light.report(700)
    dimmer.await_signal("LightLevel", 700)


@pytest.fixture
def gated(machine):
    accelerometer = machine.add_accelerometer()
    gate = machine.keep(Gate(accelerometer, "in_accel_x_raw"))
    machine.start_daemon()
    return accelerometer, gate


def test_a_release_during_a_blocked_read(machine, gated):
    accelerometer, gate = gated
    client = machine.claimant()
    with gate.shut():
        gate.await_reader()
        client.release()
    accelerometer.await_rest()


def test_sigterm_during_a_blocked_read(machine, gated):
    _, gate = gated
    machine.claimant()
    with gate.shut():
        gate.await_reader()
        assert machine.stop_daemon() == 0


def test_a_claim_is_answered_though_the_first_read_blocks(machine, gated):
    _, gate = gated
    with gate.shut():
        client = machine.client().claim()
        gate.await_reader()
        assert client.get(ORIENTATION) == "undefined"
    client.await_signal(ORIENTATION, "normal")


def test_a_sensor_stuck_at_unplugging_does_not_hold_up_its_successor(machine, gated):
    accelerometer, gate = gated
    client = machine.claimant()
    with gate.shut():
        gate.await_reader()
        accelerometer.unplug()
        client.await_signal("HasAccelerometer", False)
        machine.add_accelerometer("left-up", number=1)
        client.await_signal(ORIENTATION, "left-up")


def test_nonsense_at_the_start_of_a_later_claim_is_not_believed(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    client = machine.claimant().release()
    accelerometer.await_rest()
    with accelerometer.corrupted("in_accel_x_raw", b"99999999\n"):
        client.claim()
        assert client.get(ORIENTATION) == "normal"
    client.turn(accelerometer, "right-up")


def test_one_unusable_scale_does_not_unbalance_the_axes(machine):
    scales = {"in_accel_x_scale": "", "in_accel_y_scale": "0.0098", "in_accel_z_scale": "0.0098"}
    machine.add_accelerometer((0.05, -1, 0.1), in_accel_scale=None, **scales)
    machine.start_daemon()
    assert machine.claimant().get(ORIENTATION) == "normal"


def test_an_offset_that_cannot_be_read_is_waited_for(machine):
    accelerometer = machine.add_accelerometer(in_accel_offset="-2048")
    accelerometer.report(2055, 1232, 2090)
    machine.start_daemon()
    with accelerometer.corrupted("in_accel_offset", None):
        client = machine.client().claim()
    client.await_signal(ORIENTATION, "normal")
    assert client.heard(ORIENTATION) == ["normal"]


def test_a_proximity_sensor_that_keeps_failing_stops_blanking_the_screen(machine):
    proximity = machine.add_proximity(500)
    machine.start_daemon()
    client = machine.claimant("Proximity", True)
    with proximity.corrupted("in_proximity_raw", b"junk\n"):
        client.await_signal("ProximityNear", False, seconds=60)
    client.await_signal("ProximityNear", True)
