"""org.upright.Diagnostics1: what it reports, and who gets live samples."""

import itertools

import pytest

from Support.connection import BusError
from Support.names import DIAGNOSTICS, MOTION_ACTION
from Support.waiting import PATIENCE, wait_for

MATRIX = {"ACCEL_MOUNT_MATRIX": "0, -1, 0; 1, 0, 0; 0, 0, -1"}


def listener(machine):
    client = machine.client()
    client.match(f"interface='{DIAGNOSTICS.name}'")
    return client


def samples(client):
    client.catch_up()
    return [arguments for member, arguments in client.signals if member == "Sample"]


def await_samples(client, count):
    assert client.read_until(lambda: len(samples(client)) >= count, PATIENCE)
    return samples(client)


def test_the_report_says_how_a_sensor_is_read_and_who_claims_it(machine):
    accelerometer = machine.add_accelerometer(properties=MATRIX)
    machine.start_daemon()
    client = machine.claimant(reading="left-up")

    def report():
        return client.call(DIAGNOSTICS, "ListSensors")[0][0]

    wait_for(lambda: "Gravity" in report(), "a sample to be counted")
    expected = {
        "Role": "in-use",
        "Method": "polling",
        "MethodReason": "it has no buffer",
        "Matrix": "0, -1, 0; 1, 0, 0; 0, 0, 1",
        "MatrixOrigin": "udev",
        "Running": True,
        "Gravity": 9.8,
        "FailedReads": 0,
    }
    assert report() | expected == report()
    assert client.call(DIAGNOSTICS, "GetStatus")[0]["Claims"]["accelerometer"] == [client.name]
    with accelerometer.corrupted("in_accel_x_raw", b"oops\n"):
        wait_for(lambda: report()["FailedReads"], "a failure to be counted")
    assert "in_accel_x_raw" in report()["LastError"]


def test_samples_go_only_to_the_client_that_was_allowed(machine):
    accelerometer = machine.add_accelerometer(properties=MATRIX)
    machine.start_daemon()
    allowed, refused = listener(machine), listener(machine)
    machine.polkit.deny(refused, MOTION_ACTION)
    with pytest.raises(BusError, match="AccessDenied"):
        refused.call(DIAGNOSTICS, "StartSamples")
    allowed.call(DIAGNOSTICS, "StartSamples")
    _, panel, chip = await_samples(allowed, 3)[0]
    assert panel == pytest.approx((9.8, 0, 0), abs=0.1)
    assert chip == pytest.approx((0, -9.8, 0), abs=0.1)
    assert samples(refused) == []
    allowed.call(DIAGNOSTICS, "StopSamples")
    accelerometer.await_rest()


def test_restarting_the_stream_is_no_way_round_its_rate(machine):
    machine.add_accelerometer()
    machine.start_daemon()
    client = listener(machine).claim()
    for _ in range(30):
        client.call(DIAGNOSTICS, "StopSamples")
        client.call(DIAGNOSTICS, "StartSamples")
    times = [time for time, _, _ in await_samples(client, 10)]
    assert min(later - earlier for earlier, later in itertools.pairwise(times)) >= 1 / 25 - 1e-6


def test_samples_pause_while_another_session_is_in_front(machine):
    accelerometer = machine.add_accelerometer()
    logind = machine.start_logind()
    logind.activate("1")
    machine.start_daemon()
    client = listener(machine)
    client.call(DIAGNOSTICS, "StartSamples")
    await_samples(client, 1)
    logind.activate("2", user=1001)
    accelerometer.await_rest()
    client.forget_signals()
    logind.activate("1")
    await_samples(client, 1)
