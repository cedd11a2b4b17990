"""The recipes of docs/desktops.md, as they are written there."""

import json
import os
import re
import shlex
import signal

import pytest
from PIL import Image

from Current.compositors import Sway
from Current.touch import Cage
from Desktops.desktop import START_UP, start_x_server
from Support.convertible import Convertible
from Support.manual import recipe
from Support.names import DIAGNOSTICS, ROTATION
from Support.programs import BIN
from Support.waiting import wait_for, wait_until_equal


def start_sway_in_a_window(machine, configuration):
    """It has a keyboard and a pointer, which xdotool works."""
    start_x_server(machine, "Xvfb", "-screen", "0", "800x600x24")
    sway = Sway(machine, configuration, backend="x11")
    machine.run("xdotool", "mousemove", "10", "10")
    return sway


@pytest.mark.parametrize("has_accelerometer", [True, False])
def test_the_key_bindings_turn_and_unlock(machine, has_accelerometer):
    if has_accelerometer:
        machine.add_accelerometer()
    machine.start_daemon()
    sway = start_sway_in_a_window(machine, recipe("desktops.md", "bindsym"))
    for orientation in "right-up", "bottom-up":
        machine.run("xdotool", "key", "super+shift+o")
        sway.await_orientation(orientation)
    machine.run("xdotool", "key", "super+o")
    machine.observer.await_property("Locked", False, ROTATION)
    if has_accelerometer:
        sway.await_orientation("normal")


def test_the_waybar_button_shows_the_lock_toggles_it_and_claims_nothing(machine):
    def bar():
        screenshot = machine.folder / "bar.png"
        machine.run("grim", screenshot)
        return Image.open(screenshot).convert("L").crop((0, 0, 200, 30))

    def text_width():
        box = bar().point(lambda grey: 255 * (grey > 200)).getbbox()
        return box[2] if box else 0

    machine.add_accelerometer()
    machine.start_daemon()
    sway = start_sway_in_a_window(machine, "")
    settings = f'{{"height": 30, "modules-left": ["custom/rotation"], {recipe("desktops.md", "on-click")}}}'
    sway.configure("waybar/config", settings)
    sway.configure("waybar/style.css", "* { background: black; color: white; }")
    machine.spawn("waybar", env={"LD_PRELOAD": None})
    auto = wait_for(text_width, 'the word "auto"', START_UP)
    machine.run("xdotool", "mousemove", "12", "12", "click", "1")
    machine.observer.await_property("Locked", True, ROTATION)
    wait_for(lambda: text_width() > auto, 'the longer word "locked"')
    machine.uprightctl("unlock")
    wait_until_equal(text_width, auto, "the width of the word")
    assert not machine.observer.call(DIAGNOSTICS, "GetStatus")[0]["Claims"]["accelerometer"]


def test_the_backlight_follows_the_light(machine):
    backlight = machine.add_device("backlight", "panel", {"brightness": 50, "max_brightness": 100})
    light = machine.add_light(0)
    machine.start_daemon()
    script = recipe("desktops.md", "brightnessctl")
    pipeline = machine.spawn("sh", "-c", script, env={"PATH": f"{BIN}:/usr/bin"}, process_group=0)
    try:
        for lux, percent in (0, "10"), (99, "70"), (20000, "100"):
            light.report(lux)
            wait_until_equal(lambda: backlight.read("brightness"), percent, "the brightness")
    finally:
        os.killpg(pipeline.pid, signal.SIGTERM)


def test_the_keyboard_comes_with_a_fold_and_goes_with_it(machine):
    def free_height():
        return json.loads(machine.run("swaymsg", "-t", "get_workspaces").stdout)[0]["rect"]["height"]

    laptop = Convertible(machine)
    machine.start_daemon()
    (machine.folder / "keyboard.sh").write_text(recipe("desktops.md", "wvkbd-mobintl"))
    Sway(machine, "exec uprightctl autorotate --exec 'sh ~/keyboard.sh'")
    for _ in range(2):
        laptop.fold()
        wait_for(lambda: free_height() < 600, "the keyboard")
        laptop.open()
        wait_until_equal(free_height, 600, "the height that is free")


def test_a_sign_with_no_accelerometer_turns_and_so_does_its_touch_screen(machine):
    machine.start_daemon()
    command = shlex.split(recipe("desktops.md", "exec PROGRAM").replace("PROGRAM", "sleep infinity"))
    (matrix,) = re.findall(r'MATRIX}="(.*)"', recipe("desktops.md", "CALIBRATION_MATRIX"))
    cage = Cage(machine, *command[2:], LIBINPUT_CALIBRATION_MATRIX=matrix)
    cage.await_orientation("left-up")
    cage.await_touch("left-up")
