"""The programs, on files of commit 4f23564. Unit tests check each value, in every encoding."""

from Support.names import ORIENTATION, TILT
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
