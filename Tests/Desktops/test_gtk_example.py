"""Examples/upright-gtk, in a real GTK 4 window."""

import os
import subprocess

import pytest

from Desktops.desktop import START_UP, start_x_server
from Support.programs import PROJECT
from Support.rotation import LANDSCAPE, TALL, restrictions
from Support.waiting import wait_for, wait_until_equal


@pytest.fixture(scope="module")
def example():
    scratch = PROJECT / ".build/upright-gtk"
    command = ["swift", "build", "--package-path", "Examples/upright-gtk", "--scratch-path", scratch]
    environment = {key: value for key, value in os.environ.items() if key != "LD_PRELOAD"}
    subprocess.run([*command, "--product", "upright-gtk"], cwd=PROJECT, env=environment, check=True)
    return scratch / "debug/upright-gtk"


@pytest.mark.timeout(1500)
def test_the_window_follows_the_screen_and_restricts_it(example, machine):
    def await_title(orientation):
        title = f'"Screen: {orientation}"'
        wait_for(lambda: title in machine.run("xwininfo", "-root", "-tree").stdout, title, START_UP)

    def await_restriction():
        masks = [["portrait", *LANDSCAPE]]
        wait_until_equal(
            lambda: [row[2] for row in restrictions(machine.observer)], masks, "the restrictions"
        )

    sensor = machine.add_accelerometer("left-up")
    machine.start_daemon(config=TALL)
    start_x_server(machine)
    window = machine.spawn(example, env={"GSK_RENDERER": "cairo", "GTK_A11Y": "none"})
    await_title("landscape-left")
    await_restriction()
    sensor.hold("normal")
    await_title("portrait")

    machine.stop_daemon()
    sensor.hold("right-up")
    machine.start_daemon(config=TALL)
    await_title("landscape-right")
    await_restriction()
    assert "CRITICAL" not in window.output()
