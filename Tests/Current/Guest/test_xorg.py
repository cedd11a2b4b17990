"""`autorotate` on a real Xorg with two outputs, and a touch screen and a pen behind libinput."""

import re
from pathlib import Path

import pytest

from Current.Guest.inputs import PIXELS, Pen, TouchScreen
from Desktops.desktop import START_UP, start_x_server
from Lab.Guest.kernel import run
from Support.programs import UPRIGHTCTL
from Support.waiting import wait_until_equal

# It mirrors the touch screen from left to right.
CONFIGURATION = """Section "InputClass"
    Identifier "calibration"
    MatchIsTouchscreen "on"
    Option "TransformationMatrix" "-1 0 1 0 1 0 0 0 1"
EndSection
Section "Device"
    Identifier "gpu"
    Driver "modesetting"
    Option "AccelMethod" "none"
EndSection
Section "Extensions"
    Option "GLX" "Disable"
EndSection
"""
MIRRORED = {"normal": (512, 48), "left-up": (432, 512), "bottom-up": (128, 432), "right-up": (48, 128)}


@pytest.fixture
def xorg(machine):
    def force_monitor(status):
        run("env", "-u", "LD_PRELOAD", "sh", "-c", f"echo {status} >/sys/class/drm/card0-Virtual-2/status")

    Path("/etc/X11/xorg.conf").write_text(CONFIGURATION)
    force_monitor("on")
    start_x_server(machine, "env", "-u", "LD_PRELOAD", "Xorg", "-sharevts", "-novtswitch", "vt1")
    machine.run(
        *("xrandr", "--output", "Virtual-1", "--mode", "640x480", "--pos", "0x0"),
        *("--output", "Virtual-2", "--mode", "800x600", "--pos", "640x0"),
    )
    yield
    force_monitor("detect")


def test_the_monitor_keeps_touching_and_touch_and_pen_point_right_through_a_restart(machine, sensor, xorg):
    def monitor():
        return re.search(r"Virtual-2 connected \S*?800x600(\S+)", machine.run("xrandr", "--current").stdout)[
            1
        ]

    def pointer(device):
        device.point()
        return tuple(map(int, re.findall(r"[xy]:(\d+)", machine.run("xdotool", "getmouselocation").stdout)))

    def start():
        return machine.spawn(UPRIGHTCTL, "autorotate", "--output", "Virtual-1", env={"LD_PRELOAD": None})

    with TouchScreen() as touch, Pen() as pen:
        autorotate = start()
        for pose, x in ("left-up", 480), ("bottom-up", 640), ("right-up", 480), ("normal", 640):
            sensor.hold(pose)
            wait_until_equal(monitor, f"+{x}+0", "where the monitor lies", START_UP)
            for device, pixel in (touch, MIRRORED[pose]), (pen, PIXELS[pose]):
                expected = pytest.approx(pixel, abs=3)
                wait_until_equal(lambda device=device: pointer(device), expected, "the pointer", START_UP)
            if pose == "right-up":
                assert autorotate.stop() == 0
                autorotate = start()
