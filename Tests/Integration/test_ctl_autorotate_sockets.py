"""`autorotate` where no real desktop can be had. Models answer on the compositors' sockets."""

import threading
import time

import pytest

from Support.modelled import PANEL, HyprlandWithoutLua, Niri, OffsetCompositor
from Support.names import FULL_TURN, ROTATION, ROTATION_ACTION
from Support.programs import UPRIGHTCTL, stock_daemon
from Support.sockets import GET_INPUTS, GET_OUTPUTS, SwaySocket
from Support.touch import add_touch_device
from Support.waiting import PATIENCE, wait_for, wait_until_equal

# Seconds, as in Hook.swift.
HOOK_TIMEOUT = 20
TRANSFORMS = ("normal", "left-up", "bottom-up", "right-up")


class Sway:
    """Records commands, and after the first lists `later` if that is given."""

    def __init__(self, machine, outputs, later=None):
        self.outputs = outputs
        self.commands = []
        self.may_answer = threading.Event()
        self.may_answer.set()

        def answer(kind, payload):
            if kind in (GET_OUTPUTS, GET_INPUTS):
                return self.outputs if kind == GET_OUTPUTS else []
            self.commands.append(payload)
            self.outputs = later or self.outputs
            self.may_answer.wait(PATIENCE)
            return [{"success": True}]

        machine.environment["SWAYSOCK"] = str(machine.keep(SwaySocket(machine.folder / "sway", answer)).path)


def panel(transform, name=PANEL, **rect):
    return {"name": name, "active": True, "transform": transform, "rect": rect}


@pytest.fixture(autouse=True)
def sensor(machine):
    sensor = machine.add_accelerometer("left-up")
    machine.start_daemon()
    return sensor


def test_two_panels_turn_and_then_lie_side_by_side(machine):
    def listing(transform, width, height):
        places = {"eDP-1": 0, "eDP-2": 1200}
        return [panel(transform, name, x=0, y=y, width=width, height=height) for name, y in places.items()]

    sway = Sway(machine, listing("normal", 1920, 1200), listing("270", 1200, 1920))
    machine.uprightctl("autorotate", "--once")
    assert sway.commands == [
        'output "eDP-1" transform 270; output "eDP-2" transform 270',
        'output "eDP-1" position 1200 0; output "eDP-2" position 0 0',
    ]


def test_a_desktop_that_sends_no_events_is_looked_at_again(machine):
    sway = Sway(machine, [panel("270")])
    machine.spawn(UPRIGHTCTL, "autorotate").await_output("left-up")
    assert sway.commands == []
    sway.outputs = [panel("normal")]
    wait_until_equal(lambda: sway.commands[:1], ['output "eDP-1" transform 270'], "the first command")


def test_an_answer_that_is_not_understood_is_shown(machine):
    Sway(machine, {"outputs": "\x1b[2J"})
    complaint = machine.uprightctl("autorotate", status=1).stderr
    assert "sway's answer is not understood" in complaint
    assert "\x1b" not in complaint


def test_a_hook_that_ends_while_a_turn_holds_up_the_loop_is_not_taken_for_hung(machine, sensor):
    sway = Sway(machine, [panel("270")], [panel("normal")])
    sway.may_answer.clear()
    wait = f"until [ -e gate -o ! -e {machine.folder} ]; do sleep 0.1; done"
    hook = f'echo started; {wait}; echo "the hook got $UPRIGHT_ORIENTATION"'
    autorotate = machine.spawn(UPRIGHTCTL, "autorotate", "--exec", hook, cwd=machine.folder)
    autorotate.await_output("started")
    sensor.hold("normal")
    wait_for(lambda: sway.commands, "the turn")
    with autorotate.frozen():
        (machine.folder / "gate").touch()
        sway.may_answer.set()
        time.sleep(HOOK_TIMEOUT)
    autorotate.await_output("the hook got normal")
    assert "hook hung" not in autorotate.output()


@pytest.mark.parametrize("kind", [OffsetCompositor, Niri])
@pytest.mark.parametrize("offset", range(4))
def test_an_offset_that_the_compositor_adds_is_allowed_for(machine, sensor, kind, offset):
    compositor = kind(machine, offset)
    sensor.hold("normal")
    autorotate = machine.spawn(UPRIGHTCTL, "autorotate")
    for pose in "normal", *FULL_TURN:
        sensor.hold(pose)
        autorotate.await_output(pose)
        wait_until_equal(compositor.shown, TRANSFORMS.index(pose), "the transform")
    assert "Cannot" not in autorotate.output()
    assert compositor.has_owners_settings == (kind is Niri)


def test_hyprland_keeps_the_whole_of_a_rule_that_names_the_panel(machine, sensor):
    hyprland = HyprlandWithoutLua(machine, f"{PANEL},preferred,auto,1.67,bitdepth,10,icc,/panel.icc,vrr,2")
    before = dict(hyprland.rule())
    machine.spawn(UPRIGHTCTL, "autorotate")
    for pose in FULL_TURN:
        sensor.hold(pose)
        wait_until_equal(hyprland.rule, before | {"transform": str(TRANSFORMS.index(pose))}, "the rule")


def test_hyprland_keeps_what_it_lists_of_a_rule_for_any_output(machine):
    colours = {"bitdepth": "10", "cm": "hdr", "sdrbrightness": "1.2", "vrr": "1"}
    hyprland = HyprlandWithoutLua(machine, ",preferred,auto,1.67," + ",".join(map(",".join, colours.items())))
    machine.spawn(UPRIGHTCTL, "autorotate")
    basics = {"mode": "2400x1600@90.0", "position": "auto", "scale": str(5 / 3), "transform": "1"}
    wait_until_equal(hyprland.rule, basics | colours, "the rule")


@pytest.mark.parametrize(
    ("calibration", "transform"),
    [("", "1"), ("0 -1 1 1 0 0", "2"), ("-1 0 1 0 1 0", "7"), ("1.1 0 0 0 1.1 0", None)],
    ids=["none", "turned", "mirrored", "scaled"],
)
def test_hyprland_keeps_a_touch_screens_calibration(machine, calibration, transform):
    add_touch_device(machine, "Finger Tip", LIBINPUT_CALIBRATION_MATRIX=calibration)
    hyprland = HyprlandWithoutLua(machine, f"{PANEL},preferred,auto,1", ("finger-tip",))
    said = machine.uprightctl("autorotate", "--once").stderr
    assert hyprland.devices["finger-tip"] == ({"transform": transform, "output": PANEL} if transform else {})
    assert ("without dropping its calibration" in said) == (transform is None)


def test_a_lock_starts_from_the_picture_as_the_compositor_has_it(machine, sensor):
    machine.stop_daemon()
    sensor.hold("face-up")
    machine.start_daemon()
    niri = Niri(machine, offset=3)
    machine.spawn(UPRIGHTCTL, "autorotate")
    machine.observer.await_property("Followed", True, ROTATION)
    assert "bottom-up" in machine.uprightctl("rotate", "cw").stdout
    wait_until_equal(niri.shown, 2, "the transform")


def test_the_screen_counts_as_followed_only_while_a_panel_is_on(machine):
    sway = Sway(machine, [panel("270")])
    machine.spawn(UPRIGHTCTL, "autorotate")
    for is_on in True, False, True:
        sway.outputs = [panel("270") | {"active": is_on}]
        machine.observer.await_property("Followed", is_on, ROTATION)


def test_it_turns_even_if_it_may_not_report(machine):
    machine.polkit.deny(action=ROTATION_ACTION)
    niri = Niri(machine)
    machine.uprightctl("autorotate", "--once")
    assert niri.shown() == 1


def test_it_turns_with_iio_sensor_proxy_too(machine):
    machine.stop_daemon()
    machine.start_daemon(program=stock_daemon())
    niri = Niri(machine)
    autorotate = machine.spawn(UPRIGHTCTL, "autorotate")
    wait_until_equal(niri.shown, 1, "the transform")
    assert "Waiting" not in autorotate.output()
