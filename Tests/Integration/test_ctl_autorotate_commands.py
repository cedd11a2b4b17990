"""The commands that `autorotate` sends where no real desktop can be had. Its tools are stand-ins here."""

import json
import time

import pytest

from Support.programs import UPRIGHTCTL
from Support.waiting import wait_for, wait_until_equal

# Seconds, as in Hook.swift.
HOOK_TIMEOUT = 20


class Tool:
    """Answers by the patterns of `answers`. It records any other command, and then answers by `later`."""

    def __init__(self, machine, name, answers, later=None):
        self.log = machine.folder / "commands"
        self.log.touch()

        def cases(answers):
            return " ".join(f"{pattern}) echo '{answer}'; exit;;" for pattern, answer in answers.items())

        program = machine.folder / name
        program.write_text(
            f'#!/bin/sh\n[ -s {self.log} ] && case "$*" in {cases(later or answers)} esac\n'
            f'case "$*" in {cases(answers)} esac\necho "$*" >>{self.log}; echo ok\n'
        )
        program.chmod(0o755)
        machine.environment["PATH"] = f"{machine.folder}:/usr/bin:/bin"

    def commands(self):
        return self.log.read_text().splitlines()


@pytest.fixture(autouse=True)
def sensor(machine):
    sensor = machine.add_accelerometer("left-up")
    machine.start_daemon()
    return sensor


def test_two_panels_turn_and_then_lie_side_by_side(machine):
    def listing(transform, width, height):
        rects = [{"x": 0, "y": y, "width": width, "height": height} for y in (0, 1200)]
        common = {"active": True, "transform": transform}
        return json.dumps([{"name": f"eDP-{n}", "rect": rect, **common} for n, rect in enumerate(rects, 1)])

    level = {"*get_outputs": listing("normal", 1920, 1200)}
    swaymsg = Tool(machine, "swaymsg", level, {"*get_outputs": listing("270", 1200, 1920)})
    machine.uprightctl("autorotate", "--once", "--desktop", "sway")
    assert swaymsg.commands() == [
        '-- output "eDP-1" transform 270; output "eDP-2" transform 270',
        '-- output "eDP-1" position 1200 0; output "eDP-2" position 0 0',
    ]


def test_xrandr_moves_a_monitor_up_to_the_panel(machine):
    monitor = "\nHDMI-1 connected 1920x1080+1280+0 (normal left)"
    level = {"--current": "eDP-1 connected 1280x800+0+0 (normal left)" + monitor}
    xrandr = Tool(machine, "xrandr", level, {"--current": "eDP-1 connected 800x1280+0+0 left ()" + monitor})
    machine.uprightctl("autorotate", "--once", "--desktop", "x11")
    assert xrandr.commands() == [
        "--output eDP-1 --rotate left",
        "--output HDMI-1 --pos 800x0 --output eDP-1 --pos 0x0",
    ]


def test_hyprland_without_lua_gets_keywords_that_keep_the_mode_and_the_scale(machine):
    panel = {"name": "eDP-1", "width": 2400, "height": 1600, "refreshRate": 90, "x": 0, "y": 0, "scale": 1.67}
    devices = {"*devices": json.dumps({"touch": [{"name": "finger"}], "tablets": [{"type": "tabletPad"}]})}
    hyprctl = Tool(machine, "hyprctl", devices | {"*monitors*": json.dumps([panel | {"transform": 0}])})
    machine.spawn(UPRIGHTCTL, "autorotate", "--desktop", "hyprland")
    first = [
        "keyword device[finger]:transform 0",
        "keyword device[finger]:output eDP-1",
        f"keyword monitor eDP-1,2400x1600@90.0,auto,{5 / 3},transform,1",
    ]
    wait_until_equal(lambda: hyprctl.commands()[:3], first, "the first commands")


def test_a_desktop_that_sends_no_events_is_looked_at_again(machine):
    listing = machine.folder / "listing"
    listing.write_text("eDP-1 connected 800x1280+0+0 left ()")
    xrandr = Tool(machine, "xrandr", {"--current": f"'\"$(cat {listing})\"'"})
    machine.spawn(UPRIGHTCTL, "autorotate", "--desktop", "x11").await_output("left-up")
    assert xrandr.commands() == []
    listing.write_text("eDP-1 connected 1280x800+0+0 ()")
    wait_until_equal(lambda: xrandr.commands()[:1], ["--output eDP-1 --rotate left"], "the first command")


def test_a_hook_that_ends_while_a_turn_holds_up_the_loop_is_not_taken_for_hung(machine, sensor):
    # The hook and xrandr's turn both wait for the gate.
    wait = f"until [ -e gate -o ! -e {machine.folder} ]; do sleep 0.1; done"
    turn = f"'\"$(touch turning; {wait})\"'"
    Tool(machine, "xrandr", {"--current": "eDP-1 connected 800x1280+0+0 left ()", "*normal": turn})
    hook = f'{wait}; echo "the hook got $UPRIGHT_ORIENTATION"'
    autorotate = machine.spawn(UPRIGHTCTL, "autorotate", "--desktop=x11", "--exec", hook, cwd=machine.folder)
    autorotate.await_output("left-up")
    sensor.hold("normal")
    wait_for((machine.folder / "turning").exists, "the turn")
    with autorotate.frozen():
        (machine.folder / "gate").touch()
        time.sleep(HOOK_TIMEOUT)
    autorotate.await_output("the hook got normal")
    assert "hook hung" not in autorotate.output()
