"""uprightctl lock, unlock, rotate and restrict."""

import json
import os
import signal
import subprocess

import pytest

from Support.modelled import OffsetCompositor
from Support.names import FULL_TURN, ORIENTATION, ROTATION, ROTATION_ACTION
from Support.programs import UPRIGHTCTL
from Support.rotation import TALL, restrict
from Support.waiting import wait_until_equal


def test_a_lock_outlives_the_command(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    client = machine.claimant()
    assert machine.uprightctl("lock").stdout == "Locked in landscape-right.\n"
    accelerometer.hold("left-up")
    client.await_property("DeviceOrientation", "portrait", ROTATION)
    assert client.get(ORIENTATION) == "normal"
    assert machine.uprightctl("unlock").stdout == "Unlocked.\n"
    assert client.get(ORIENTATION) == "left-up"


def test_a_lock_without_a_claimant_holds_the_present_pose(machine):
    machine.add_accelerometer("left-up")
    machine.start_daemon()
    assert machine.uprightctl("lock").stdout == "Locked in portrait.\n"


def test_a_second_lock_names_what_is_locked_and_not_what_a_restriction_shows(machine):
    machine.add_accelerometer()
    machine.start_daemon()
    machine.uprightctl("lock")
    restrict(machine.client(), "portrait")
    done = machine.uprightctl("lock")
    assert done.stdout == "Locked in landscape-right.\n"
    assert "keeps the screen in portrait" in done.stderr


@pytest.mark.parametrize(
    ("word", "edge", "said"),
    [
        ("normal", "normal", "normal (landscape-right)"),
        ("Left-Up", "left-up", "left-up (portrait)"),
        ("bottom-up", "bottom-up", "bottom-up (landscape-left)"),
        ("portrait-upside-down", "right-up", "portrait-upside-down"),
    ],
)
def test_lock_turns_the_screen_and_holds_it(machine, word, edge, said):
    accelerometer = machine.add_accelerometer("left-up")
    machine.start_daemon()
    client = machine.claimant(reading="left-up")
    assert machine.uprightctl("lock", word).stdout == f"Locked in {said}.\n"
    accelerometer.hold("normal")
    client.await_property("DeviceOrientation", "landscape-left", ROTATION)
    assert client.get(ORIENTATION) == edge


@pytest.mark.parametrize(("words", "edge"), [([], "normal"), (["right-up"], "right-up")])
def test_toggle_locks_and_unlocks_in_turn(machine, words, edge):
    machine.add_accelerometer()
    machine.start_daemon()
    client = machine.claimant()
    for expected in [(True, edge), (False, "normal")] * 2:
        machine.uprightctl("lock", "--toggle", *words)
        assert (client.get("Locked", ROTATION), client.get(ORIENTATION)) == expected


@pytest.mark.parametrize(
    ("config", "direction", "edges"),
    [
        ("", "cw", ["right-up", "bottom-up", "left-up", "normal"]),
        (TALL + "DefaultOrientations=portrait", "CCW", FULL_TURN),
        (TALL + "AllowUpsideDown=no", "cw", ["right-up", "left-up", "normal"]),
        ("[Rotation]\nAllowUpsideDown=off", "ccw", ["left-up", "right-up", "normal"]),
    ],
)
def test_rotate_goes_round_without_an_accelerometer(machine, config, direction, edges):
    machine.start_daemon(config=config)
    client = machine.client().claim()
    for edge in edges:
        assert machine.uprightctl("rotate", direction).stdout.startswith(f"Locked in {edge} (")
        assert (client.get(ORIENTATION), client.get("Locked", ROTATION)) == (edge, True)


def test_rotate_starts_from_the_picture_on_the_screen(machine):
    machine.add_accelerometer("left-up")
    machine.start_daemon()
    client = machine.claimant(reading="left-up")
    machine.uprightctl("rotate", "cw")
    assert client.get(ORIENTATION) == "normal"


def test_a_lock_that_the_configuration_overrules_says_so(machine):
    machine.start_daemon(config=TALL + "DefaultOrientations=normal\nAllowOverridingDefaults=no")
    cause = "configuration keeps the screen in normal"
    assert cause in machine.uprightctl("rotate", "cw", status=1).stderr
    assert not machine.observer.get("Locked", ROTATION)
    assert cause in machine.uprightctl("lock", "left-up").stderr


def test_rotate_skips_what_a_restriction_forbids(machine):
    machine.start_daemon(config=TALL)
    client = machine.client().claim()
    restrict(client, "normal", "bottom-up")
    for edge in "bottom-up", "normal":
        machine.uprightctl("rotate", "cw")
        assert client.get(ORIENTATION) == edge


def test_status_shows_a_locked_screen_that_nothing_follows(machine):
    machine.start_daemon(config=TALL)
    machine.uprightctl("lock", "left-up")
    screen = "landscape, for a device that is held left edge up (but no desktop is following)"
    assert screen in machine.uprightctl("status").stdout


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("lock leftup", "Did you mean left-up?"),
        ("lock right", "Did you mean right-up?"),
        ("lock inverted", "Did you mean bottom-up?"),
        ("lock landscape", "Did you mean landscape-left or landscape-right?"),
        ("lock toggle", "Did you mean --toggle?"),
        ("lock --toggle nromal", "Did you mean normal?"),
        ("lock left-up right-up", 'unexpected "right-up"'),
        ("rotate", "cw or ccw is missing"),
        ("rotate acw", "Did you mean ccw?"),
        ("rotate wc", "Did you mean cw?"),
        ("rotate cww", "Did you mean cw?"),
        ("rotate clockwise", "Did you mean cw?"),
        ("rotate counter-clockwise", "Did you mean ccw?"),
        ("rotate left-up", "Did you mean 'uprightctl lock left-up'?"),
        ("restrict normal,botom-up -- true", "Did you mean bottom-up?"),
    ],
)
def test_a_wrong_word_gets_the_nearest_and_changes_nothing(machine, words, hint):
    machine.start_daemon()
    assert hint in machine.uprightctl(*words.split(), status=2).stderr
    assert (machine.observer.get("Locked", ROTATION), machine.polkit.questions) == (False, [])


def test_a_refusal_is_explained_and_runs_nothing(machine):
    machine.start_daemon()
    machine.polkit.deny(action=ROTATION_ACTION)
    assert ROTATION_ACTION in machine.uprightctl("lock", status=1).stderr
    assert machine.uprightctl("restrict", "portrait", "--", "echo", "ran", status=1).stdout == ""


@pytest.mark.parametrize(
    ("words", "supported"),
    [
        (["landscape"], {"landscape-left", "landscape-right"}),
        (["Portrait, landscape-left"], {"portrait", "landscape-left"}),
        (["left-up,normal"], {"portrait", "landscape-right"}),
        (["Right-Up", "bottom-up", "portrait"], {"portrait", "portrait-upside-down", "landscape-left"}),
        (["portrait", "portrait-upside-down"], {"portrait", "portrait-upside-down"}),
    ],
)
def test_a_restriction_holds_while_the_command_runs(machine, words, supported):
    machine.start_daemon()
    status = json.loads(machine.uprightctl("restrict", *words, "--", UPRIGHTCTL, "status", "--json").stdout)
    assert set(status["rotation"]["supported"]) == supported
    assert status["restrictions"][0]["owner"]["process"] == "uprightctl"
    assert len(machine.client().get("SupportedOrientations", ROTATION)) == 4


@pytest.mark.parametrize(
    ("command", "status"),
    [
        (["sh", "-c", "exit 7"], 7),
        (["sh", "-c", "kill -TERM $$"], 143),
        (["sh", "-c", "kill -PIPE $$"], 141),
        (["no-such-program"], 127),
        (["/"], 126),
    ],
)
def test_the_exit_status_is_passed_on(machine, command, status):
    machine.start_daemon()
    assert machine.uprightctl("restrict", "all", "--", *command, status=None).returncode == status


def test_arguments_arrive_as_they_were_given(machine):
    machine.start_daemon()
    words = ["a b", "$HOME;", "--help", "", os.fsdecode(b"caf\xe9"), os.fsdecode(b"caf\xe8")]
    done = machine.uprightctl("restrict", "all", "--", "printf", "%s\\n", *words, errors="surrogateescape")
    assert done.stdout.splitlines() == words


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_reaches_the_command(machine, number):
    machine.start_daemon()
    script = "echo ready; exec sleep 600"
    holder = machine.spawn(UPRIGHTCTL, "restrict", "all", "--", "sh", "-c", script, start_new_session=True)
    holder.await_output("ready")
    assert holder.stop(number) == 128 + number


def test_a_command_that_survives_sigquit_keeps_its_restriction(machine):
    machine.start_daemon()
    script = (
        "trap 'echo caught' QUIT; echo ready; while [ ! -e $0/gate -a -e $0 ]; do sleep 0.1; done; exit 7"
    )
    holder = machine.spawn(
        UPRIGHTCTL, "restrict", "portrait", "--", "sh", "-c", script, machine.folder, start_new_session=True
    )
    holder.await_output("ready")
    holder.send_signal(signal.SIGQUIT)
    holder.await_output("caught")
    assert machine.client().get("SupportedOrientations", ROTATION) == ["portrait"]
    (machine.folder / "gate").touch()
    assert holder.await_exit() == 7


def test_a_later_restriction_sets_an_earlier_one_aside(machine):
    machine.start_daemon()
    machine.client().call(ROTATION, "Restrict", "ass", ["portrait"], "")
    done = machine.uprightctl("restrict", "landscape", "--", UPRIGHTCTL, "status")
    assert done.stderr == ""
    assert "Set aside       portrait, by" in done.stdout


def test_restrict_says_when_the_configuration_overrules_it(machine):
    machine.start_daemon(config="[Rotation]\nDefaultOrientations=portrait\nAllowOverridingDefaults=no")
    assert "conflicts" in machine.uprightctl("restrict", "landscape", "--", "true").stderr


def test_a_restriction_returns_with_the_daemon(machine):
    machine.start_daemon()
    client = machine.client()
    holder = machine.spawn(UPRIGHTCTL, "restrict", "portrait", "--", "cat", stdin=subprocess.PIPE)
    client.await_property("SupportedOrientations", ["portrait"], ROTATION)
    assert f'portrait, by uprightctl (process {holder.pid}): "cat"' in machine.uprightctl("status").stdout
    machine.stop_daemon()
    holder.await_output("uprightd has stopped")
    machine.start_daemon()
    client.await_property("SupportedOrientations", ["portrait"], ROTATION)
    assert holder.output().count("uprightd has stopped") == 1
    holder.stdin.close()
    assert holder.await_exit() == 0


@pytest.mark.parametrize("command", [("lock", "right-up"), ("rotate", "cw")])
@pytest.mark.parametrize("options", [(), ("--tablet-mode-only",)])
def test_it_says_that_nothing_will_turn_the_screen_only_if_that_is_so(machine, command, options):
    machine.add_accelerometer()
    machine.start_daemon()
    assert "Nothing will turn the screen" in machine.uprightctl(*command).stderr
    machine.uprightctl("unlock")
    compositor = OffsetCompositor(machine)
    machine.spawn(UPRIGHTCTL, "autorotate", *options).await_output("Waiting" if options else "normal")
    assert machine.uprightctl(*command).stderr == ""
    wait_until_equal(compositor.shown, 3, "the transform")
