"""Sensors that need no hardware."""

import itertools

import pytest

from Support.names import FULL_TURN, ORIENTATION, POSES, PRESENCE, READING
from Support.programs import UPRIGHTD


def test_the_simulator_turns_through_every_orientation(machine):
    machine.start_daemon("--simulate")
    client = machine.client().claim()
    assert client.get("HasAccelerometer") is True
    assert client.read_until(lambda: set(client.heard(ORIENTATION)) >= set(FULL_TURN), 60)


def test_the_simulator_is_used_instead_of_the_hardware(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon("--simulate")
    client = machine.client().claim()
    accelerometer.await_rest()
    assert client.read_until(lambda: len(set(client.heard(ORIENTATION))) > 1)


def test_a_trace_is_played(machine):
    poses, rows = ["right-up", "normal", "left-up"], ["t,x,y,z"]
    for tick in range(50 * 3 * len(poses)):
        x, y, z = (9.8 * g for g in POSES[poses[tick // (50 * 3)]])
        rows.append(f"{tick / 50},{x},{y},{z}")
    trace = machine.folder / "turns.csv"
    trace.write_text("\n".join(rows))
    machine.start_daemon("--simulate-from", trace)
    client = machine.client().claim()
    client.await_signal(ORIENTATION, poses[-1])
    assert client.heard(ORIENTATION) == poses


@pytest.mark.parametrize(
    ("text", "complaints"),
    [(None, ["No such file"]), ("t,x,y,z\n0,0,-9.8,0\n0.1,0,sideways,0\n", ["3", "sideways"])],
    ids=["missing", "bad-number"],
)
def test_a_bad_trace_is_refused_at_start_up(machine, text, complaints):
    if text:
        (machine.folder / "bad.csv").write_text(text)
    done = machine.run(UPRIGHTD, "--simulate-from", "bad.csv", cwd=machine.folder, status=1)
    for complaint in ["bad.csv", *complaints]:
        assert complaint in done.stderr


@pytest.mark.parametrize(
    ("variable", "sensor", "readings"),
    [("FAKE_LIGHT_SENSOR", "Light", [0, 1, 2, 3]), ("FAKE_COMPASS", "Compass", [10, 20, 30, 40])],
)
def test_a_fake_sensor_counts_unsmoothed(machine, variable, sensor, readings):
    machine.start_daemon(env={variable: "1"})
    client = machine.client().claim(sensor)
    assert client.get(PRESENCE[sensor]) is True
    assert client.read_until(lambda: readings[-1] in client.heard(READING[sensor]))
    assert [value for value, _ in itertools.groupby(client.heard(READING[sensor]))][:4] == readings
