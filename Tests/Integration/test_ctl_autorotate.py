"""What `uprightctl autorotate` does on any desktop, seen through its hook. Real ones are in Desktops/."""

import os
import re
import signal
from pathlib import Path

import pytest

from Support.names import FULL_TURN, ROTATION
from Support.programs import UPRIGHTCTL, UPRIGHTD
from Support.rotation import restrict, unrestrict
from Support.waiting import PATIENCE, wait_for, wait_until_equal

BARE = ("autorotate", "--desktop", "none")


class Autorotate:
    def __init__(self, machine, before_hook="", words="$UPRIGHT_ORIENTATION"):
        self.log = machine.folder / "turns"
        self.log.touch()
        hook = f'{before_hook}echo "{words}" >>{self.log}'
        self.process = machine.spawn(UPRIGHTCTL, *BARE, "--exec", hook)

    def await_turns(self, *turns):
        wait_until_equal(lambda: self.log.read_text().split(), list(turns), "what the hook got")


def test_it_follows_the_sensor_and_stays_when_laid_flat(machine):
    sensor = machine.add_accelerometer()
    machine.start_daemon()
    autorotate = Autorotate(machine)
    autorotate.await_turns("normal")
    for count, pose in enumerate(FULL_TURN, 1):
        sensor.hold(pose)
        autorotate.await_turns("normal", *FULL_TURN[:count])
    sensor.hold("face-up")
    machine.client().await_property("AccelerometerTilt", "face-up")
    sensor.hold("right-up")
    autorotate.await_turns("normal", *FULL_TURN, "right-up")
    assert autorotate.process.stop() == 0


def test_it_obeys_the_lock_and_restrictions_and_tells_the_hook_of_the_lock(machine):
    sensor = machine.add_accelerometer()
    machine.start_daemon()
    autorotate, app = Autorotate(machine, words="$UPRIGHT_ORIENTATION:$UPRIGHT_LOCKED"), machine.client()
    autorotate.await_turns("normal:0")
    app.call(ROTATION, "Lock")
    autorotate.await_turns("normal:0", "normal:1")
    sensor.hold("bottom-up")
    app.await_property("DeviceOrientation", "landscape-right", ROTATION)
    cookie = restrict(app, "portrait")
    autorotate.await_turns("normal:0", "normal:1", "left-up:1")
    unrestrict(app, cookie)
    autorotate.await_turns("normal:0", "normal:1", "left-up:1", "normal:1")
    app.call(ROTATION, "Unlock")
    wait_for(lambda: autorotate.log.read_text().endswith("bottom-up:0\n"), "the hook to hear of the unlock")


def test_it_outlasts_the_daemon_and_the_sensor(machine):
    autorotate = Autorotate(machine)
    autorotate.process.await_output("not running")
    machine.start_daemon()
    autorotate.process.await_output("no accelerometer")
    sensor = machine.add_accelerometer("left-up")
    autorotate.await_turns("left-up")
    machine.stop_daemon()
    sensor.hold("right-up")
    machine.start_daemon()
    autorotate.await_turns("left-up", "right-up")
    sensor.unplug()
    machine.add_accelerometer("bottom-up")
    autorotate.await_turns("left-up", "right-up", "bottom-up")


def test_a_slow_hook_holds_up_no_turn_and_then_gets_the_newest(machine):
    sensor = machine.add_accelerometer()
    machine.start_daemon()
    gate = machine.folder / "gate"
    autorotate = Autorotate(machine, f"while [ ! -e {gate} -a -e {machine.folder} ]; do sleep 0.1; done; ")
    for pose in "normal", "left-up", "bottom-up":
        sensor.hold(pose)
        autorotate.process.await_output(pose)
    gate.touch()
    autorotate.await_turns("normal", "bottom-up")


def test_a_failing_hook_is_reported_and_run_again(machine):
    sensor = machine.add_accelerometer()
    machine.start_daemon()
    process = machine.spawn(UPRIGHTCTL, *BARE, "--exec", "exit 7")
    process.await_output("status 7")
    sensor.hold("left-up")
    wait_for(lambda: process.output().count("status 7") == 2, "the second complaint")


def test_a_hook_that_hangs_is_killed_with_its_children_and_what_an_earlier_one_left_lives_on(machine):
    def runs(name):
        status = Path("/proc", (machine.folder / name).read_text().strip(), "status")
        return status.exists() and "zombie" not in status.read_text()

    sensor = machine.add_accelerometer()
    machine.start_daemon()
    hook = 'sleep 100 & echo $! >"$UPRIGHT_ORIENTATION"; [ "$UPRIGHT_ORIENTATION" = normal ] || wait'
    process = machine.spawn(UPRIGHTCTL, *BARE, "--exec", hook, cwd=machine.folder)
    process.await_output("normal")
    sensor.hold("left-up")
    process.await_output("hook hung", 2 * PATIENCE)
    wait_for(lambda: not runs("left-up"), "the hook's child to end")
    assert runs("normal")
    os.kill(int((machine.folder / "normal").read_text()), signal.SIGTERM)


def test_once_waits_for_its_hook_and_reports_how_that_went(machine):
    machine.add_accelerometer("right-up")
    machine.start_daemon()
    hook = 'echo "$UPRIGHT_TRANSFORM $UPRIGHT_OUTPUT"'
    done = machine.uprightctl(*BARE, "--once", "--output", "$(false); x", "--exec", hook)
    assert done.stdout.splitlines()[-1] == "3 $(false); x"
    machine.uprightctl(*BARE, "--once", "--exec", "false", status=1)


def test_once_says_why_it_did_not_turn(machine):
    assert "not running" in machine.uprightctl(*BARE, "--once", status=1).stderr
    machine.start_daemon()
    assert "no accelerometer" in machine.uprightctl(*BARE, "--once", status=1).stderr
    machine.add_accelerometer("face-up")
    machine.client().await_property("HasAccelerometer", True)
    assert "lies flat" in machine.uprightctl(*BARE, "--once").stderr


@pytest.mark.parametrize("command", [BARE, ("monitor",)])
def test_under_nohup_a_command_outlives_its_terminal(machine, command):
    sensor = machine.add_accelerometer()
    machine.start_daemon()
    process = machine.spawn("nohup", UPRIGHTCTL, *command)
    process.await_output("normal")
    process.send_signal(signal.SIGHUP)
    sensor.hold("left-up")
    process.await_output("left-up")
    assert process.stop() == 0


def test_a_refused_claim_ends_it(machine):
    machine.add_accelerometer()
    machine.start_daemon()
    machine.polkit.deny()
    assert "polkit did not allow" in machine.uprightctl(*BARE, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "environment", "status", "message"),
    [
        ((), {}, 1, "no desktop found"),
        ((), {"XDG_CURRENT_DESKTOP": "ubuntu:GNOME", "WAYLAND_DISPLAY": "w"}, 1, "GNOME turns the screen"),
        (("--desktop", "x11"), {}, 1, "DISPLAY is not set"),
        ((), {"SWAYSOCK": "/nonexistent"}, 1, "cannot reach sway: /nonexistent"),
        ((), {"WAYLAND_DISPLAY": "gone"}, 1, "cannot reach the Wayland compositor"),
        (("--desktop", "swya"), {}, 2, "Did you mean sway?"),
        (("--desktop", "none", "--tablet-mode-only", "--once"), {}, 1, "no tablet-mode switch"),
    ],
)
def test_what_is_missing_is_named(machine, arguments, environment, status, message):
    assert message in machine.uprightctl("autorotate", *arguments, env=environment, status=status).stderr


def test_a_lock_that_turns_the_screen_runs_the_hook_once(machine):
    machine.add_accelerometer()
    machine.start_daemon()
    autorotate = Autorotate(machine, words="$UPRIGHT_ORIENTATION:$UPRIGHT_LOCKED")
    autorotate.await_turns("normal:0")
    machine.uprightctl("lock", "bottom-up")
    autorotate.await_turns("normal:0", "bottom-up:1")
    machine.uprightctl("unlock")
    autorotate.await_turns("normal:0", "bottom-up:1", "normal:0")


@pytest.mark.parametrize("program", [UPRIGHTD, UPRIGHTCTL])
def test_no_program_needs_a_display_library_to_start(machine, program):
    libraries = machine.run("ldd", program).stdout
    assert "libdbus" in libraries
    assert not re.search("wayland|xcb|X11", libraries)
