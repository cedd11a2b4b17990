"""`uprightctl autorotate` turns a real Xephyr, whose window in Xvfb is the panel."""

import ctypes
import re
import time

import pytest

from Desktops.desktop import await_sleep, start_x_server
from Desktops.panel import await_picture
from Desktops.plasma import start_kscreen
from Support.names import FULL_TURN
from Support.programs import UPRIGHTCTL
from Support.touch import add_touch_device
from Support.waiting import HOLD, wait_for, wait_until_equal

HOSTILE = 'x\'; touch pwned; "$(touch pwned)" id=2'
# From the touch screen's coordinates to the picture's.
MATRICES = {
    "normal": [1, 0, 0, 0, 1, 0],
    "left-up": [0, -1, 1, 1, 0, 0],
    "bottom-up": [-1, 0, 1, 0, -1, 1],
    "right-up": [0, 1, 0, -1, 0, 1],
}
# The same for a touch screen that needs a calibration.
CALIBRATED = {
    "normal": [2, 0, -0.25, 0, -1.5, 1.25],
    "left-up": [0, 1.5, -0.25, 2, 0, -0.25],
    "bottom-up": [-2, 0, 1.25, 0, 1.5, -0.25],
    "right-up": [0, -1.5, 1.25, -2, 0, 1.25],
}


@pytest.fixture
def host(machine):
    host = start_x_server(machine, "Xvfb", "-screen", "0", "900x900x24")
    start_x_server(machine, "Xephyr", "-screen", "800x600+0+0")
    machine.spawn("xlogo", "-bg", "red", "-fg", "red", "-bw", "0", "-geometry", "800x40+0+0")
    return host


def add_pointer(machine, name, node):
    """Xephyr has no evdev devices, so a pointer of its own is given an event node. Returns its number."""
    machine.run("xinput", "create-master", name)
    number = int(machine.run("xinput", "list", "--id-only", f"{name} XTEST pointer").stdout)
    x11, xi = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXi.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(machine.environment["DISPLAY"].encode()))
    key, kind = (ctypes.c_ulong(x11.XInternAtom(display, atom, 0)) for atom in (b"Device Node", b"STRING"))
    xi.XIChangeProperty(display, number, key, kind, 8, 0, node.encode(), len(node))
    x11.XCloseDisplay(display)
    return number


def add_event_node(machine, number, kind, is_direct=True):
    return add_touch_device(machine, HOSTILE, number, kind, is_direct)


def set_matrix(machine, number, rows):
    numbers = map(str, [*rows, 0, 0, 1])
    machine.run("xinput", "set-prop", str(number), "Coordinate Transformation Matrix", *numbers)


def await_matrix(machine, number, orientation, matrices=MATRICES):
    def matrix():
        properties = machine.run("xinput", "list-props", str(number)).stdout
        numbers = re.search(r"Coordinate Transformation Matrix \(\d+\):(.*)", properties)[1]
        return [round(float(number), 3) for number in numbers.split(",")[:6]]

    wait_until_equal(matrix, matrices[orientation], f"the matrix of device {number}")


def test_the_picture_and_the_touch_screen_follow_and_a_drawing_tablet_does_not(machine, host):
    sensor = machine.add_accelerometer()
    machine.start_daemon()
    touch = add_pointer(machine, HOSTILE, add_event_node(machine, 1, "ID_INPUT_TOUCHSCREEN"))
    tablet = add_pointer(machine, "Desk", add_event_node(machine, 2, "ID_INPUT_TABLET", is_direct=False))
    autorotate = machine.spawn(UPRIGHTCTL, "autorotate", cwd=machine.folder, env={"PATH": "/nonexistent"})
    for pose in FULL_TURN:
        sensor.hold(pose)
        await_picture(host, pose)
        await_matrix(machine, touch, pose)
        await_matrix(machine, tablet, "normal")
    assert autorotate.stop() == 0
    assert "may not follow" not in autorotate.output()
    assert not (machine.folder / "pwned").exists()


def test_a_pen_that_first_comes_near_after_a_turn_is_mapped(machine, host):
    machine.add_accelerometer("right-up")
    machine.start_daemon()
    node = add_event_node(machine, 1, "ID_INPUT_TABLET")
    autorotate = machine.spawn(UPRIGHTCTL, "autorotate")
    autorotate.await_output("right-up")
    with autorotate.frozen():
        pen = add_pointer(machine, "Pen", node)
    await_matrix(machine, pen, "right-up")


def test_a_server_that_cannot_rotate_is_reported(machine):
    start_x_server(machine)
    machine.add_accelerometer("left-up")
    machine.start_daemon()
    assert "the X server refused" in machine.uprightctl("autorotate", "--once", status=1).stderr


@pytest.mark.parametrize("options", [(), ("--once",)], ids=["running", "once"])
def test_the_owners_calibration_survives(machine, host, options):
    sensor = machine.add_accelerometer()
    machine.start_daemon()
    touch = add_pointer(machine, "Touch", add_event_node(machine, 1, "ID_INPUT_TOUCHSCREEN"))
    set_matrix(machine, touch, CALIBRATED["normal"])
    if not options:
        machine.spawn(UPRIGHTCTL, "autorotate")
    client = machine.claimant()
    for pose in FULL_TURN:
        client.turn(sensor, pose)
        if options:
            machine.uprightctl("autorotate", *options)
        await_matrix(machine, touch, pose, CALIBRATED)


def test_a_touch_screen_that_is_mounted_sideways_is_not_taken_for_a_mapped_one(machine, host):
    machine.add_accelerometer("left-up")
    machine.start_daemon()
    touch = add_pointer(machine, "Touch", add_event_node(machine, 1, "ID_INPUT_TOUCHSCREEN"))
    set_matrix(machine, touch, MATRICES["left-up"])
    machine.uprightctl("autorotate", "--once")
    await_matrix(machine, touch, "bottom-up")


def test_a_calibrated_touch_screen_that_comes_after_a_turn_keeps_its_calibration(machine, host):
    machine.add_accelerometer("right-up")
    machine.start_daemon()
    autorotate = machine.spawn(UPRIGHTCTL, "autorotate")
    autorotate.await_output("right-up")
    with autorotate.frozen():
        touch = add_pointer(machine, "Touch", add_event_node(machine, 1, "ID_INPUT_TOUCHSCREEN"))
        set_matrix(machine, touch, CALIBRATED["normal"])
    await_matrix(machine, touch, "right-up", CALIBRATED)


def test_a_turn_that_is_undone_is_made_again_and_then_it_sleeps(machine, host):
    machine.add_accelerometer("left-up")
    machine.start_daemon()
    touch = add_pointer(machine, "Touch", add_event_node(machine, 1, "ID_INPUT_TOUCHSCREEN"))
    autorotate = machine.spawn(UPRIGHTCTL, "autorotate")
    autorotate.await_output("left-up")
    await_sleep(autorotate.pid)
    machine.run("xrandr", "--orientation", "normal")
    wait_for(lambda: " left (" in machine.run("xrandr", "--current").stdout, "the turn")
    await_picture(host, "left-up")
    await_matrix(machine, touch, "left-up")
    await_sleep(autorotate.pid)


def test_plasma_is_turned_and_its_own_display_module_lets_that_be(machine, host):
    sensor = machine.add_accelerometer()
    machine.start_daemon()
    machine.environment.update(XDG_CURRENT_DESKTOP="KDE", XDG_SESSION_TYPE="x11")
    start_kscreen(machine)
    # At first it takes the largest mode, which Xephyr cannot turn.
    wait_for(lambda: "1600x1200+0+0" in machine.run("xrandr", "--current").stdout, "Plasma to set a mode")
    machine.run("xrandr", "--output", "default", "--mode", "800x600")
    machine.spawn(UPRIGHTCTL, "autorotate")
    for pose in FULL_TURN[:2]:
        sensor.hold(pose)
        await_picture(host, pose)
        time.sleep(HOLD)
        await_picture(host, pose)


@pytest.mark.parametrize(
    ("desktop", "name", "text", "start"),
    [
        ("XFCE", ".config/autostart/upright-autorotate.desktop", None, "Exec="),
        ("i3", ".config/i3/config", "bar {\n}\n", "exec --no-startup-id "),
        ("", ".xinitrc", "#!/bin/sh\nexec dwm\n", "#!/bin/sh\n# Added by uprightctl setup\n"),
    ],
)
def test_setup_turns_it_now_and_adds_it_to_what_the_session_reads(machine, host, desktop, name, text, start):
    machine.add_accelerometer("left-up")
    machine.start_daemon()
    file = machine.folder / name
    if text:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    machine.uprightctl("setup", "--yes", env={"XDG_CURRENT_DESKTOP": desktop})
    await_picture(host, "left-up")
    assert f"{start}{UPRIGHTCTL.resolve()} autorotate" in file.read_text()
    machine.uprightctl("setup", "--undo")
    assert (file.read_text() if file.exists() else None) == text
