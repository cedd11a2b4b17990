"""`calibrate --save` through the real systemd-hwdb and udev, and `autorotate` with a real switch."""

import shutil
import subprocess
from pathlib import Path

import pytest

from Lab.Guest.hid import HidAccelerometer, HidHub
from Lab.Guest.i2c import I2cAccelerometer
from Lab.Guest.uinput import SW_TABLET_MODE, Switch
from Support.names import DIAGNOSTICS, FULL_TURN, ORIENTATION, TILT
from Support.owner import SIDEWAYS, chip_reading, follow_steps, spelled
from Support.process import Process
from Support.programs import UPRIGHTCTL
from Support.waiting import wait_until_equal

LOCAL = Path("/etc/udev/hwdb.d/61-sensor-local.hwdb")
# Latin-1, and an entry for another machine.
OWNERS_TEXT = b"# caf\xe9\nsensor:modalias:acpi:OTHER*:dmi:*\n ACCEL_LOCATION=base\n"


def calibrate(*arguments, status=0, **options):
    done = subprocess.run([UPRIGHTCTL, "calibrate", *arguments], capture_output=True, text=True, **options)
    print(done.stdout, done.stderr)
    assert done.returncode == status
    return done.stdout + done.stderr


def claimants(client):
    return client.call(DIAGNOSTICS, "GetStatus")[0]["Claims"]["accelerometer"]


@pytest.fixture(autouse=True)
def no_local_entries():
    yield
    shutil.rmtree(LOCAL.parent, ignore_errors=True)
    Path("/etc/udev/hwdb.bin").unlink(missing_ok=True)


def test_a_sideways_sensor_is_calibrated_and_rotates_rightly_with_no_restart(service, tmp_path):
    LOCAL.parent.mkdir(exist_ok=True)
    LOCAL.write_bytes(OWNERS_TEXT)
    with I2cAccelerometer("mxc4005") as chip:

        def hold(pose):
            chip.set(*chip_reading(SIDEWAYS, pose))

        client = service.claim()
        hold("left-up")
        client.await_signal(ORIENTATION, "bottom-up")

        process = Process([UPRIGHTCTL, "calibrate", "--save"], tmp_path / "log", stdin=subprocess.PIPE)
        follow_steps(process.await_output, hold)
        process.await_output("Answer y or n")
        process.communicate(b"y\n")
        print(process.output())
        assert process.returncode == 0
        assert "The daemon uses it now" in process.output()
        assert LOCAL.read_bytes().startswith(OWNERS_TEXT)
        for pose in FULL_TURN:
            hold(pose)
            client.await_signal(ORIENTATION, pose)

        calibrate("--undo")
        assert LOCAL.read_bytes() == OWNERS_TEXT
        client.await_signal(ORIENTATION, "left-up")
        assert "Nothing to undo" in calibrate("--undo")


def test_a_hub_whose_third_axis_is_the_other_way_gets_a_tilt_sign(service):
    accelerometer = HidAccelerometer()
    with HidHub(accelerometer):
        client = service.claim()
        accelerometer.set(0, 0, 1)
        client.await_signal(TILT, "face-down")
        printed = calibrate("--save", "--matrix", "1, 0, 0; 0, 1, 0; 0, 0, 1")
        assert "UPRIGHT" not in printed
        assert " UPRIGHT_TILT_SIGN=1\n" in LOCAL.read_text()
        client.await_signal(TILT, "face-up")


def test_an_entry_that_is_overridden_is_taken_back(service):
    LOCAL.parent.mkdir(exist_ok=True)
    LOCAL.with_name("99-rival.hwdb").write_text("sensor:*\n ACCEL_MOUNT_MATRIX=1, 0, 0; 0, 1, 0; 0, 0, 1\n")
    with I2cAccelerometer("mxc4005"):
        service.claim()
        refusal = calibrate("--save", "--matrix", spelled(SIDEWAYS), status=1)
        assert "99-rival.hwdb, line 1, overrides it" in refusal
        assert not LOCAL.exists()


def test_saving_without_root_is_refused_before_the_poses(service):
    program = shutil.copy(UPRIGHTCTL, "/run/uprightctl")
    with I2cAccelerometer("mxc4005"):
        service.claim()
        assert "with sudo" in calibrate("--save", status=1, user="nobody", executable=program)


def test_autorotate_turns_only_in_tablet_mode(service, tmp_path):
    with I2cAccelerometer("mxc4005") as chip, Switch(SW_TABLET_MODE) as switch:
        chip.hold("left-up")
        service.client.await_property("HasAccelerometer", True)
        process = Process(
            [UPRIGHTCTL, "autorotate", "--desktop=none", "--tablet-mode-only"], tmp_path / "log"
        )

        def await_turns(*turns):
            wait_until_equal(lambda: process.output().splitlines()[1:], list(turns), "its output")

        process.await_output("Waiting for tablet mode")
        switch.set(True)
        await_turns("left-up")
        switch.set(False)
        await_turns("left-up", "normal")
        wait_until_equal(lambda: claimants(service.client), [], "who claims the accelerometer")
        chip.hold("right-up")
        switch.set(True)
        await_turns("left-up", "normal", "right-up")
        assert process.stop() == 0
