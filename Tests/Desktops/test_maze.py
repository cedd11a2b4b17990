"""Examples/upright-maze, in a real GTK 4 window under sway. The ball is found in screenshots."""

import fcntl
import os
import subprocess

import pytest
from PIL import Image, ImageChops

from Desktops.desktop import HEADLESS, START_UP
from Desktops.sway import await_transforms, start_sway
from Support.names import ROTATION
from Support.programs import PROJECT, UPRIGHTCTL
from Support.rotation import SUPPORTED, add_connector
from Support.sensors import tilted
from Support.waiting import wait_for, wait_until_equal

pytestmark = pytest.mark.timeout(1500)

SCRATCH = PROJECT / ".build/upright-maze"
PORTRAIT_PANEL = "output * mode --custom 600x800\ndefault_border none\n"
GTK = HEADLESS | {"GDK_BACKEND": "wayland", "GSK_RENDERER": "cairo", "GTK_A11Y": "none"}
BALL, WALL = (51, 102, 204), (89, 61, 36)
COLUMNS = 17
START = (1, 1)


@pytest.fixture(scope="module")
def maze():
    SCRATCH.mkdir(parents=True, exist_ok=True)
    command = ["swift", "build", "--package-path", "Examples/upright-maze", "--scratch-path", SCRATCH]
    environment = {key: value for key, value in os.environ.items() if key != "LD_PRELOAD"}
    with (SCRATCH / "test.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.run([*command, "--product", "upright-maze"], cwd=PROJECT, env=environment, check=True)
    return SCRATCH / "debug/upright-maze"


def bounds(picture, colour):
    difference = ImageChops.difference(picture, Image.new("RGB", picture.size, colour)).convert("L")
    return difference.point(lambda level: level < 2).getbbox()


def balls_cell(machine):
    file = machine.folder / "screen.ppm"
    machine.run("grim", "-t", "ppm", file)
    with Image.open(file) as picture:
        ball, walls = bounds(picture, BALL), bounds(picture, WALL)
    if not (ball and walls):
        return None
    cell = (walls[2] - walls[0]) / COLUMNS
    return tuple(int(((ball[axis] + ball[axis + 2]) / 2 - walls[axis]) / cell) for axis in (0, 1))


def await_ball(machine, cell):
    wait_until_equal(lambda: balls_cell(machine), cell, "the ball's cell", START_UP)


def test_in_a_sandbox_it_holds_one_landscape_and_the_ball_rolls_downhill(maze, machine):
    add_connector(machine, "DSI-1", "600x800")
    sensor = machine.add_accelerometer("left-up")
    machine.start_daemon()
    start_sway(machine, "headless", PORTRAIT_PANEL)
    machine.spawn(UPRIGHTCTL, "autorotate")
    await_transforms(machine, "270")
    sensor.hold(tilted(0, lean=90))
    machine.observer.await_property("DeviceOrientation", "face-up", ROTATION)
    socket = machine.folder / "sandbox"
    grant = ["--filter", "--talk=org.upright.Rotation1"]
    machine.spawn("xdg-dbus-proxy", machine.system_bus.address, socket, *grant, env={"LD_PRELOAD": None})
    wait_for(socket.exists, "the proxy")
    game = machine.spawn(maze, env=GTK | {"DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={socket}"})
    await_ball(machine, START)
    machine.observer.await_property(SUPPORTED, ["landscape-left"], ROTATION)

    # The picture's top is the panel's left edge, so the panel's bottom edge is the picture's left.
    # Every slope falls to the right, so the ball ends in the same corner however it was bouncing.
    for roll, cell in (180, (7, 1)), (110, (9, 3)), (250, (15, 1)):
        sensor.hold(tilted(roll, lean=60))
        await_ball(machine, cell)
        await_transforms(machine, "270")

    machine.stop_daemon()
    sensor.hold(tilted(110, lean=0))
    machine.start_daemon()
    # The ball drops into the hole, starts again, and rolls to the end of the bottom corridor.
    await_ball(machine, (11, 7))
    assert "CRITICAL" not in game.output()


def each(flag, keys):
    return [word for key in keys for word in (flag, key)]


def test_the_arrow_keys_tilt_a_simulated_device(maze, machine):
    start_sway(machine, "headless")
    machine.spawn(maze, "--simulate", env=GTK)
    await_ball(machine, START)
    for keys, cell in (["Right"], (7, 1)), (["Right", "Down"], (9, 3)):
        # Each run makes a keyboard of its own, and the window needs a moment to take that up.
        press = ["-s", "200", *each("-P", keys), "-s", "500", *each("-p", keys)]
        wait_for(
            lambda press=press, cell=cell: machine.run("wtype", *press) and balls_cell(machine) == cell,
            f"the ball to reach {cell}",
            START_UP,
        )
