"""`uprightctl autorotate` turns a real Xephyr, whose window in Xvfb is the panel."""

import ctypes
import re

import pytest

from Desktops.desktop import start_x_server
from Desktops.panel import await_picture
from Support.names import FULL_TURN
from Support.programs import UPRIGHTCTL
from Support.waiting import wait_until_equal

HOSTILE = 'x\'; touch pwned; "$(touch pwned)" id=2'
# From the touch screen's coordinates to the picture's.
MATRICES = {
    "normal": [1, 0, 0, 0, 1, 0],
    "left-up": [0, -1, 1, 1, 0, 0],
    "bottom-up": [-1, 0, 1, 0, -1, 1],
    "right-up": [0, 1, 0, -1, 0, 1],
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
    device = machine.add_device("input", f"input{number}", {"name": HOSTILE, "properties": 2 * is_direct})
    node = f"/dev/input/event{number}"
    machine.add_device("input", f"event{number}", {}, {kind: "1", "DEVNAME": node}, device)
    return node


def await_matrix(machine, number, orientation):
    def matrix():
        properties = machine.run("xinput", "list-props", str(number)).stdout
        numbers = re.search(r"Coordinate Transformation Matrix \(\d+\):(.*)", properties)[1]
        return [round(float(number), 3) for number in numbers.split(",")[:6]]

    wait_until_equal(matrix, MATRICES[orientation], f"the matrix of device {number}")


def test_the_picture_and_the_touch_screen_follow_and_a_drawing_tablet_does_not(machine, host):
    sensor = machine.add_accelerometer()
    machine.start_daemon()
    touch = add_pointer(machine, HOSTILE, add_event_node(machine, 1, "ID_INPUT_TOUCHSCREEN"))
    tablet = add_pointer(machine, "Desk", add_event_node(machine, 2, "ID_INPUT_TABLET", is_direct=False))
    autorotate = machine.spawn(UPRIGHTCTL, "autorotate", cwd=machine.folder)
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
    assert "xrandr failed" in machine.uprightctl("autorotate", "--once", status=1).stderr
