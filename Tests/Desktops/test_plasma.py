"""Plasma 5 rotates its screen: kded's kscreen module, on libkscreen's own fake display."""

import hashlib
import json

from gi.repository import GLib

from Desktops.desktop import start_x_server
from Desktops.plasma import start_kscreen
from Support.names import FULL_TURN, ORIENTATION, Interface
from Support.waiting import wait_until_equal

BACKEND = Interface("org.kde.KScreen", "/backend", "org.kde.kscreen.Backend")
WRITABLE, AUTO_ROTATION, TABLET_MODE = 2, 16, 32
ROTATIONS = {1: "normal", 2: "left-up", 4: "bottom-up", 8: "right-up"}

PANEL = "eDP-1"
SIZE = {"width": 1280, "height": 800}
DISPLAY = {
    "screen": {
        "id": 1,
        "minSize": {"width": 8, "height": 8},
        "maxSize": {"width": 8192, "height": 8192},
        "currentSize": SIZE,
        "maxActiveOutputsCount": 2,
    },
    "outputs": [
        {
            "id": 1,
            "name": PANEL,
            "type": "EDP",
            "connected": True,
            "enabled": True,
            "priority": 1,
            "rotation": 1,
            "pos": {"x": 0, "y": 0},
            "currentModeId": "1",
            "preferredModes": [1],
            "modes": [{"id": 1, "name": "1280x800", "refreshRate": 60, "size": SIZE}],
        }
    ],
}


def start_plasma(machine):
    files = {
        "display.json": json.dumps(DISPLAY),
        f".local/share/kscreen/control/outputs/{hashlib.md5(PANEL.encode()).hexdigest()}": json.dumps(
            {"autorotate": True, "autorotate-tablet-only": False}
        ),
    }
    for name, text in files.items():
        (machine.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (machine.folder / name).write_text(text)
    start_x_server(machine)
    start_kscreen(
        machine,
        "Fake",
        TEST_DATA=GLib.Variant("s", str(machine.folder / "display.json")),
        SUPPORTED_FEATURES=GLib.Variant("i", WRITABLE | AUTO_ROTATION | TABLET_MODE),
    )


def test_it_follows_every_turn(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    start_plasma(machine)
    machine.observer.await_property(ORIENTATION, "normal")

    def orientation():
        (config,) = machine.session_bus.observer.call(BACKEND, "getConfig")
        return ROTATIONS[int(config["outputs"][0]["rotation"])]

    for pose in FULL_TURN:
        accelerometer.hold(pose)
        wait_until_equal(orientation, pose, "the panel's rotation")
