"""From an accelerometer's values to orientation and tilt."""

import pytest

from Support.names import FULL_TURN, ORIENTATION, POSES, TILT
from Support.waiting import HOLD


def test_lying_flat_keeps_the_orientation(machine):
    accelerometer = machine.add_accelerometer("left-up")
    machine.start_daemon()
    client = machine.claimant(reading="left-up")
    accelerometer.hold((0.03, -0.09, 1))
    client.await_signal(TILT, "face-up")
    client.listen(HOLD)
    assert client.heard(ORIENTATION) == []


def test_the_axes_that_show_a_turn_are_read_last(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    client = machine.client()
    client.await_property("HasAccelerometer", True)
    assert accelerometer.reads_after(client.claim, 3) == [f"in_accel_{axis}_raw" for axis in "zyx"]


def test_tilt_has_five_bands(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    client = machine.claimant()
    for y, z, tilt in [
        (-0.7, 0.7, "tilted-up"),
        (-0.1, 0.99, "face-up"),
        (-0.99, 0.1, "vertical"),
        (-0.7, -0.7, "tilted-down"),
        (-0.1, -0.99, "face-down"),
    ]:
        accelerometer.hold((0, y, z))
        client.await_signal(TILT, tilt)


@pytest.mark.parametrize("scale", ["0.001", "0.25", "16.384"])
def test_a_wrong_scale_still_rotates(machine, scale):
    accelerometer = machine.add_accelerometer(in_accel_scale=scale)
    machine.start_daemon()
    machine.claimant().turn(accelerometer, *FULL_TURN)


@pytest.mark.parametrize("pattern", ["{}", "{}.250000\n", " {} \n"], ids=["no-newline", "decimals", "spaces"])
def test_raw_values_in_other_forms(machine, pattern):
    texts = {
        f"in_accel_{axis}_raw": pattern.format(1000 * g)
        for axis, g in zip("xyz", POSES["right-up"], strict=True)
    }
    machine.add_accelerometer(**{name: text.encode() for name, text in texts.items()})
    machine.start_daemon()
    machine.client().claim().await_signal(ORIENTATION, "right-up")


def test_a_malformed_matrix_is_named_in_the_log(machine):
    machine.add_accelerometer(properties={"ACCEL_MOUNT_MATRIX": "1, 0, 0; 0, 1, 0"})
    daemon = machine.start_daemon()
    machine.claimant()
    (line,) = [line for line in daemon.output().splitlines() if "ACCEL_MOUNT_MATRIX" in line]
    assert "iio:device0" in line
    assert "1, 0, 0; 0, 1, 0" in line


def test_a_new_matrix_from_udev_applies_at_once(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    client = machine.claimant()
    accelerometer.set_property("ACCEL_MOUNT_MATRIX", "-1, 0, 0; 0, -1, 0; 0, 0, 1")
    client.await_signal(ORIENTATION, "bottom-up")
