"""The tools on a convertible."""

import configparser
import json
import os
import pty
import signal
import subprocess

import pytest

from Support.convertible import HINGE, Convertible, claim_hinge, reading
from Support.names import HINGE_CALIBRATION, POSES
from Support.programs import UPRIGHTCTL
from Support.waiting import wait_for

STEPS = {
    "Step 2": ("face-up", "face-down"),
    "Step 3": ("face-up", "normal"),
    "Step 4": ("left-up", "left-up"),
    "Step 5": ("right-up", "right-up"),
}
OPEN, FOLDED = ("normal", "face-down"), ("normal", "face-up")
CHECKS = {"Check 1": OPEN, "Check 2": FOLDED, "Check 3": OPEN}


def fake_systemctl(machine, enabled):
    """Returns the file in which it notes what it is asked. It changes nothing."""
    calls, systemctl = machine.folder / "calls", machine.folder / "systemctl"
    systemctl.write_text(f'#!/bin/sh\necho "$*" >>{calls}\n[ "$2" = --now ] || {str(enabled).lower()}\n')
    systemctl.chmod(0o755)
    machine.environment["PATH"] = f"{machine.folder}:/usr/bin"
    return calls


class Uncalibrated:
    """Two chips that do not say where they are, the base's first. Both are turned, and far off in z."""

    def __init__(self, machine, config=""):
        self.machine, self.saved = machine, machine.folder / "hinge-calibration.conf"
        self.base, self.lid = (machine.add_accelerometer(name=name) for name in ("in-base", "in-lid"))
        self.place(*OPEN)
        self.calls = fake_systemctl(machine, enabled=False)
        machine.start_daemon(config=config)

    def place(self, lid, base):
        (x, y, z), (u, v, w) = POSES[lid], POSES[base]
        self.lid.hold((y, x, -z + 0.4))
        self.base.hold((-u, v, -w - 0.5))

    def calibrate(self, steps, *flags, terminal=None):
        stdin = terminal[1] if terminal else subprocess.PIPE
        tool = self.machine.spawn(UPRIGHTCTL, "calibrate", "--hinge", *flags, stdin=stdin, bufsize=0)
        tool.await_output("press Enter")
        os.write(terminal[0] if terminal else tool.stdin.fileno(), b"\ny\ny" if terminal else b"\n")
        for prompt, poses in steps.items():
            tool.await_output(prompt)
            assert not self.saved.exists()
            self.place(*poses)
        return tool


@pytest.mark.parametrize(("answer", "is_enabled"), [(b"yes\n", True), (b"", False), (b"yuio\n", False)])
def test_calibration_finds_everything_and_undo_takes_it_back(machine, answer, is_enabled):
    laptop = Uncalibrated(machine)
    tool = laptop.calibrate(STEPS | CHECKS)
    tool.await_output("Enable the switch?")
    assert not laptop.calls.exists()
    tool.communicate(answer)
    assert tool.returncode == 0
    assert laptop.calls.exists() == is_enabled
    saved = configparser.ConfigParser()
    saved.read(laptop.saved)
    for key, z in ("LidOffset", 0.4), ("BaseOffset", -0.5):
        offset = [float(number) for number in saved["Hinge"][key].split(",")]
        assert offset == pytest.approx([0, 0, z * 9.80665], abs=0.05)
    assert "in-lid" in saved["Hinge"]["LidSensor"]
    client = claim_hinge(machine)
    client.await_signal("Angle", 90)
    laptop.place(*FOLDED)
    client.await_signal("TabletMode", True)
    client.await_signal("Angle", 270)

    machine.uprightctl("calibrate", "--hinge", "--undo")
    client.await_property("Available", False, HINGE)
    assert not laptop.saved.exists()
    assert "Nothing to undo" in machine.uprightctl("calibrate", "--hinge", "--undo").stdout


def test_keys_pressed_while_folding_do_not_answer(machine):
    laptop, terminal = Uncalibrated(machine), pty.openpty()
    tool = laptop.calibrate(STEPS | CHECKS, terminal=terminal)
    tool.await_output("Enable the switch?")
    os.write(terminal[0], b"\n")
    assert tool.await_exit() == 0 and not laptop.calls.exists()
    for descriptor in terminal:
        os.close(descriptor)


def test_yes_enables_the_switch_as_its_help_says(machine):
    laptop = Uncalibrated(machine)
    assert "with --hinge, enable the switch" in " ".join(
        machine.uprightctl("calibrate", "--help").stdout.split()
    )
    assert laptop.calibrate(STEPS | CHECKS, "--yes").await_exit() == 0
    assert "enable --now" in laptop.calls.read_text()


def test_a_configuration_that_names_the_bases_chip_is_told_what_to_name(machine):
    laptop = Uncalibrated(machine, "[Accelerometer]\nSensor=in-base\n")
    tool = laptop.calibrate(STEPS)
    assert tool.await_exit() == 1
    assert "Sensor=in-lid" in tool.output() and not laptop.saved.exists()


def test_nothing_is_saved_or_offered_without_the_fold(machine):
    laptop = Uncalibrated(machine)
    tool = laptop.calibrate(STEPS | {"Check 1": OPEN, "Check 2": OPEN})
    tool.stop(signal.SIGINT)
    assert not laptop.saved.exists() and not laptop.calls.exists()


def test_wrong_poses_are_refused(machine):
    laptop = Uncalibrated(machine)
    tool = laptop.calibrate(STEPS | {"Step 2": STEPS["Step 3"], "Step 3": STEPS["Step 2"]})
    assert tool.await_exit() == 1
    assert "only the screen should move" in tool.output() and not laptop.saved.exists()


@pytest.mark.parametrize("command", [("calibrate", "--hinge"), ("record", "--hinge", "-")])
def test_one_accelerometer_is_not_enough(machine, command):
    machine.add_accelerometer()
    machine.start_daemon(config="")
    assert "one in the base" in machine.uprightctl(*command, status=1).stderr


def test_naming_the_displays_sensor_leaves_the_other_for_the_base(machine):
    for name in "first", "second":
        machine.add_accelerometer(name=name)
    machine.start_daemon(config="[Accelerometer]\nSensor=second\n")
    assert "calibrate --hinge" in machine.uprightctl("doctor", status=None).stdout
    rows = machine.uprightctl("record", "--hinge", "--duration=0.2", "-").stdout.splitlines()
    assert rows[1].count(",") == 7


def test_a_recorded_fold_replays(machine):
    laptop, trace = Convertible(machine), machine.folder / "fold.csv"
    machine.start_daemon()
    recorder = machine.spawn(UPRIGHTCTL, "record", "--hinge", trace)

    def rows():
        return trace.read_text().count("\n") if trace.exists() else 0

    def record(count):
        enough = rows() + count
        wait_for(lambda: rows() > enough, "more samples")

    for move in laptop.open, laptop.fold, laptop.open:
        move()
        record(40)
    assert recorder.stop(signal.SIGINT) == 0
    assert trace.read_text().startswith("t,x,y,z,base_x,base_y,base_z,lid_closed\n")
    *changes, total = map(
        json.loads, machine.uprightctl("replay", "--json", "--hinge", trace).stdout.splitlines()
    )
    assert [change["tablet_mode"] for change in changes] == [True, False]
    assert 0 < total["samples_read"] < rows()


def test_replay_takes_offsets_off(machine):
    x, y, z = reading(110)
    trace = "t,x,y,z,base_x,base_y,base_z\n" + "".join(f"{t / 50},{x},{y},{z},0,0,1\n" for t in range(200))
    assert "tablet" in machine.uprightctl("replay", "--hinge", "-", input=trace).stdout
    assert (
        "tablet"
        not in machine.uprightctl("replay", "--hinge", "--base-offset=0,0,2", "-", input=trace).stdout
    )
    assert "three numbers" in machine.uprightctl("replay", "--hinge", "--lid-offset=1", "-", status=2).stderr
    assert (
        "base_x" in machine.uprightctl("replay", "--hinge", "-", input="t,x,y,z\n0,0,1,0\n", status=1).stderr
    )


def test_doctor_suggests_the_set_up_or_how_to_hide_a_dead_switch(machine):
    Convertible(machine)
    assert "calibrate --hinge" in machine.uprightctl("doctor", status=None).stdout
    switch = machine.add_device("input", "input9", {"name": 'Dead "switch"', "capabilities/sw": "2"})
    properties = {"DEVNAME": "/dev/input/event9", "ID_INPUT": "1", "ID_INPUT_SWITCH": "1"}
    machine.add_device("input", "event9", {}, properties, parent=switch)
    advice = hinge_findings(machine)["firmware-switch"]["advice"]
    assert 'ATTRS{name}=="Dead ?switch?"' in advice and "rules.d/71-" in advice


def hinge_findings(machine):
    checks = json.loads(machine.uprightctl("doctor", "--json", status=None).stdout)["checks"]
    return {check["code"] or check["check"]: check for check in checks}


def test_doctor_reads_the_hinge(machine):
    laptop = Convertible(machine)
    machine.start_daemon(config="")
    assert hinge_findings(machine)["hinge"]["message"] == "110 degrees, laptop"
    laptop.base.report(0, 0, 0)
    assert "zero on every axis" in hinge_findings(machine)["hinge-unknown"]["message"]


@pytest.mark.parametrize(("line", "cause"), [("BaseSensor=gone", "is missing"), ("BaseMatrx=1", "a fault")])
def test_doctor_says_why_there_is_no_hinge(machine, line, cause):
    Convertible(machine)
    machine.start_daemon(config="[Hinge]\n" + line)
    assert cause in hinge_findings(machine)["hinge-unavailable"]["message"]


def test_a_checked_hinge_sensor_has_no_stand_in(machine):
    Convertible(machine).fold()
    sensor = machine.add_device("iio", "iio:device7", {"name": "cros-ec-lid-angle", "in_angl_raw": 110})
    calls = fake_systemctl(machine, enabled=False)
    machine.start_daemon(config="")
    tool = machine.spawn(UPRIGHTCTL, "calibrate", "--hinge", "--yes")
    for prompt, angle in ("Check 2", 300), ("Check 3", 110):
        tool.await_output(prompt)
        sensor.set("in_angl_raw", angle)
    assert tool.await_exit() == 0 and "enable --now" in calls.read_text()
    client = claim_hinge(machine)
    assert client.get("Checked", HINGE_CALIBRATION)
    sensor.unplug()
    client.await_signal("Available", False)
    assert not client.get("Checked", HINGE_CALIBRATION) and not client.get("TabletMode", HINGE)


def test_doctor_gives_the_command_for_a_switch_that_was_enabled_without_a_check(machine):
    Convertible(machine)
    fake_systemctl(machine, enabled=True)
    machine.start_daemon(config="")
    assert "calibrate --hinge" in hinge_findings(machine)["hinge-unchecked"]["advice"]
