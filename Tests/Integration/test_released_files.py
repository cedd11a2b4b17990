"""The programs, on files that earlier releases saved. Unit tests check each value, in every encoding."""

import shutil

import pytest

from Support.convertible import claim_hinge, reading
from Support.names import HINGE, HINGE_CALIBRATION, ORIENTATION, TILT
from Support.programs import PROJECT

RELEASED = PROJECT / "Tests/Released"


def test_a_released_trace_replays_its_turn_without_a_remark(machine):
    done = machine.uprightctl("replay", RELEASED / "trace.csv")
    (_, _, first), (time, _, second) = map(str.split, done.stdout.splitlines()[:-1])
    assert (first, second, done.stderr) == ("normal", "left-up", "")
    assert 1 < float(time) < 3


def test_a_released_configuration_is_obeyed(machine):
    accelerometer = machine.add_accelerometer("left-up", label="KIOX000A")
    machine.start_daemon("--config", RELEASED / "upright.conf")
    client = machine.claimant(reading="normal")
    accelerometer.hold("face-up")
    client.await_signal(TILT, "face-down")
    assert client.get(ORIENTATION) == "normal"


def test_a_released_hinge_calibration_is_whole_and_counts_as_checked(machine):
    (x, y, z), (u, v, w) = reading(110), reading(180)
    machine.add_accelerometer((-u, v, -w - 0.5), name="in-base")
    machine.add_accelerometer((y, x, -z + 0.4), name="in-lid")
    shutil.copy(RELEASED / "hinge-calibration.conf", machine.folder)
    machine.start_daemon(config="")
    client = claim_hinge(machine)
    client.await_signal("TabletMode", True)
    assert client.get("Angle", HINGE) == pytest.approx(290, abs=1)
    assert client.get("Checked", HINGE_CALIBRATION)


def test_released_locks_hold_each_in_its_session(machine):
    machine.add_accelerometer()
    logind = machine.start_logind()
    logind.activate("c2", 1001)
    shutil.copy(RELEASED / "locks", machine.environment["RUNTIME_DIRECTORY"])
    machine.start_daemon()
    client = machine.claimant(reading="bottom-up")
    logind.activate("c1")
    client.await_signal(ORIENTATION, "left-up")
