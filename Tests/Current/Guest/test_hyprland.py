"""`autorotate` drives Hyprland through its socket. The tests share one, since it takes a minute to start."""

import re
import time

import pytest

from Current.checks import CHECKS, turn
from Current.Guest.hyprland import PANEL, Hyprland
from Current.Guest.inputs import PIXELS, Keyboard, Pen, TouchScreen
from Desktops.desktop import await_sleep
from Support.machine import Machine
from Support.manual import recipe
from Support.names import BUS, DIAGNOSTICS, ROTATION
from Support.programs import UPRIGHTCTL
from Support.waiting import wait_for, wait_until_equal


@pytest.fixture(scope="module")
def machine():
    with Machine() as machine:
        yield machine
        machine.stop_daemons()


@pytest.fixture(scope="module")
def sensor(machine):
    sensor = machine.add_accelerometer("left-up")
    machine.start_daemon()
    return sensor


@pytest.fixture(scope="module")
def hyprland(machine, sensor):
    """It starts autorotate itself, as the manual says."""
    return Hyprland(machine, recipe("desktops.md", "hl.bind"))


@pytest.fixture(autouse=True)
def left_up(hyprland, sensor):
    turn(hyprland, sensor, "left-up")


@pytest.mark.parametrize("check", CHECKS)
def test_the_output_follows(hyprland, sensor, check):
    check(hyprland, sensor)


def test_it_holds_through_a_reload_and_then_sleeps_and_turns_an_idle_screen(machine, hyprland, sensor):
    (name,) = machine.observer.call(DIAGNOSTICS, "GetStatus")[0]["Claims"]["accelerometer"]
    (autorotate,) = machine.observer.call(BUS, "GetConnectionUnixProcessID", "s", name)
    hyprland.tell("reload")
    await_sleep(autorotate)
    hyprland.await_orientation("left-up")
    turn(hyprland, sensor, "normal")
    (monitor,) = hyprland.ask("monitors")
    assert (monitor["width"], monitor["height"], monitor["scale"]) == (640, 480, 1)


def test_a_turn_keeps_the_colour_settings_of_a_rule_for_any_output(hyprland, sensor):
    for pose in "normal", "right-up":
        turn(hyprland, sensor, pose)
        (monitor,) = hyprland.ask("monitors")
        assert (monitor["sdrBrightness"], monitor["sdrSaturation"]) == (1.25, 0.5)


def test_a_frozen_hyprland_is_waited_for(machine, hyprland):
    with hyprland.process.frozen():
        second = machine.spawn(UPRIGHTCTL, "autorotate")
        second.await_output("Cannot turn the screen for now", hyprland.patience)
    second.await_output(f"{PANEL}: left-up", hyprland.patience)
    assert second.stop() == 0


def test_a_touch_screen_and_a_pen_that_come_late_point_at_what_is_under_them(machine, hyprland, sensor):
    window = machine.spawn("stdbuf", "-oL", "wev", env={"LD_PRELOAD": None})
    wait_for(lambda: hyprland.ask("clients"), "a window", hyprland.patience)

    def touched():
        touch.point()
        time.sleep(1)
        spots = re.findall(r"wl_touch\] down:.* x, y: ([\d.]+), ([\d.]+)", window.output())
        return spots and tuple(map(float, spots[-1]))

    def hovered():
        pen.point()
        return tuple(hyprland.ask("cursorpos").values())

    with TouchScreen('Lab\'s touch; "screen"/1') as touch, Pen() as pen:
        for pose in "left-up", "bottom-up", "right-up", "normal":
            turn(hyprland, sensor, pose)
            for probe in touched, hovered:
                wait_until_equal(probe, pytest.approx(PIXELS[pose], abs=3), probe.__name__, hyprland.patience)
    window.stop()


def test_the_key_binding_toggles_the_lock(machine, hyprland):
    with Keyboard() as keyboard:
        wait_for(lambda: "lab-keyboard" in hyprland.tell("devices"), "the keyboard", hyprland.patience)
        for is_locked in True, False:
            keyboard.press_super_and_o()
            machine.observer.await_property("Locked", is_locked, ROTATION)


def await_origins(hyprland, **origins):
    def current():
        return {each["name"].replace("-", ""): (each["x"], each["y"]) for each in hyprland.ask("monitors")}

    wait_until_equal(current, origins, "where the outputs lie", hyprland.patience)


def test_a_monitor_keeps_touching(hyprland, sensor):
    hyprland.tell("eval", f'hl.monitor({{output = "{PANEL}", position = "0x0"}})')
    hyprland.tell("eval", 'hl.monitor({output = "DP-1", mode = "320x240", position = "640x0", scale = 1})')
    hyprland.tell("output", "create", "headless", "DP-1")
    try:
        for pose, x in ("left-up", 480), ("normal", 640), ("right-up", 480):
            sensor.hold(pose)
            hyprland.await_orientation(pose, "normal")
            await_origins(hyprland, Virtual1=(0, 0), DP1=(x, 0))
    finally:
        hyprland.tell("output", "remove", "DP-1")


def test_two_built_in_panels_both_turn(hyprland, sensor):
    for name in "eDP-1", "eDP-2":
        hyprland.tell("output", "create", "headless", name)
    hyprland.await_orientation("left-up", "left-up", "left-up")
    sensor.hold("bottom-up")
    hyprland.await_orientation("left-up", "bottom-up", "bottom-up")
