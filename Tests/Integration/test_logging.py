"""The log says enough, once, in the form that its reader wants."""

import itertools
import os
import re
import subprocess

import pytest

from Support.names import SENSORS
from Support.waiting import HOLD, repeating, wait_for

MALFORMED_MATRIX = {"ACCEL_MOUNT_MATRIX": "1, 0, 0"}


def lines_during(daemon, action):
    before = len(daemon.output())
    action()
    return daemon.output()[before:].splitlines()


def test_a_lasting_fault_is_logged_once_and_retried_ever_less_often(machine):
    proximity = machine.add_proximity()
    daemon = machine.start_daemon()
    machine.claimant("Proximity", False)
    reads_when_well = proximity.reads_within(HOLD)
    before = daemon.output()
    with proximity.corrupted("in_proximity_raw", b"what\n"):
        wait_for(lambda: daemon.output() != before, "the fault to be logged")
        wait_for(lambda: proximity.reads_within(HOLD) < reads_when_well / 2, "reads to slow down")
        (line,) = daemon.output().removeprefix(before).splitlines()
    assert "iio:device0" in line
    assert "in_proximity_raw" in line


def test_a_fault_that_comes_and_goes_does_not_flood(machine):
    proximity = machine.add_proximity()
    daemon = machine.start_daemon()
    client = machine.claimant("Proximity", False)
    values = itertools.cycle(["what", 0])
    with repeating(lambda: proximity.set("in_proximity_raw", next(values)), 0.13):
        assert 1 <= len(lines_during(daemon, lambda: client.listen(8))) <= 6


def test_claims_and_refusals_do_not_flood(machine):
    machine.add_accelerometer(buffered=True, properties=MALFORMED_MATRIX)
    daemon = machine.start_daemon()
    client, refused = machine.client(), machine.client()
    machine.polkit.deny(refused)

    def churn():
        for _ in range(50):
            client.claim().release()
            refused.error_of(SENSORS, "ClaimAccelerometer")

    assert len(lines_during(daemon, churn)) <= 10


def test_a_devices_text_cannot_forge_a_line_or_drive_a_terminal(machine):
    machine.add_accelerometer(name="evil\x1b[2J\n<0>forged", properties=MALFORMED_MATRIX)
    daemon = machine.start_daemon("--verbose")
    machine.claimant()
    assert "evil" in daemon.output()
    assert "\x1b" not in daemon.output()
    assert "\n<0>forged" not in daemon.output()


@pytest.mark.parametrize("flag", ["--verbose", "-v"])
def test_verbose_says_more(machine, flag):
    machine.add_accelerometer()
    logs = []
    for flags in [], [flag]:
        daemon = machine.start_daemon(*flags)
        machine.claimant()
        machine.stop_daemon()
        logs.append(daemon.output().splitlines())
    assert len(logs[1]) > len(logs[0])


@pytest.mark.parametrize("stream_is_ours", [True, False], ids=["journal", "inherited-variable"])
def test_priority_prefixes_only_when_standard_error_is_the_journal(machine, stream_is_ours):
    machine.add_accelerometer(buffered=True, properties=MALFORMED_MATRIX)
    log = machine.folder / "journal"
    with log.open("w") as journal:
        stream = os.fstat(journal.fileno())
        identity = f"{stream.st_dev}:{stream.st_ino + (not stream_is_ours)}"
        machine.start_daemon("--verbose", stderr=journal, env={"JOURNAL_STREAM": identity})
    machine.claimant()
    lines = log.read_text().splitlines()
    assert all(bool(re.match("<[0-7]>", line)) == stream_is_ours for line in lines), lines
    warning = next(line for line in lines if "1, 0, 0" in line and "ACCEL_MOUNT_MATRIX" in line)
    assert warning.startswith("<4>") == stream_is_ours


def test_a_closed_log_does_not_end_the_daemon(machine):
    accelerometer = machine.add_accelerometer()
    daemon = machine.start_daemon("--verbose", stderr=subprocess.PIPE)
    daemon.stderr.close()
    machine.claimant().turn(accelerometer, "left-up")
