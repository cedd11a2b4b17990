"""Plasma 5 rotates its screen: kded's kscreen module, on libkscreen's own fake display."""

import contextlib
import hashlib
import json
from pathlib import Path

from gi.repository import GLib

from Desktops.desktop import await_name, start_upower, start_x_server
from Support.connection import BusError
from Support.names import FULL_TURN, ORIENTATION, Interface
from Support.waiting import wait_until_equal

LAUNCHER = Interface("org.kde.KScreen", "/", "org.kde.KScreen")
BACKEND = Interface("org.kde.KScreen", "/backend", "org.kde.kscreen.Backend")
KDED = Interface("org.kde.kded5", "/kded", "org.kde.kded5")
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
UNWANTED_MODULES = ("kcookiejar", "proxyscout", "remotenotifier")


def start_plasma(machine):
    files = {
        "display.json": json.dumps(DISPLAY),
        f".local/share/kscreen/control/outputs/{hashlib.md5(PANEL.encode()).hexdigest()}": json.dumps(
            {"autorotate": True, "autorotate-tablet-only": False}
        ),
        ".config/kded5rc": "".join(f"[Module-{name}]\nautoload=false\n" for name in UNWANTED_MODULES),
    }
    for name, text in files.items():
        (machine.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (machine.folder / name).write_text(text)
    start_upower(machine)
    start_x_server(machine)
    machine.environment.update(
        KSCREEN_BACKEND="Fake", KSCREEN_BACKEND_INPROCESS="0", KDE_DEBUG="1", QT_QPA_PLATFORM="xcb"
    )
    bus = machine.session_bus
    (launcher,) = Path("/usr/lib").glob("*/libexec/kf5/kscreen_backend_launcher")
    await_name(bus, LAUNCHER.destination, machine.spawn(launcher))
    options = {
        "TEST_DATA": GLib.Variant("s", str(machine.folder / "display.json")),
        "SUPPORTED_FEATURES": GLib.Variant("i", WRITABLE | AUTO_ROTATION | TABLET_MODE),
    }
    call_once_exported(bus, LAUNCHER, "requestBackend", "sa{sv}", "Fake", options)
    await_name(bus, KDED.destination, machine.spawn("kded5"))
    call_once_exported(bus, KDED, "loadModule", "s", "kscreen")


def call_once_exported(bus, *call):
    """These programs take their name before they export their object."""

    def succeeds():
        with contextlib.suppress(BusError):
            return bus.observer.call(*call)

    wait_until_equal(succeeds, (True,), call[1])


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
