"""Plasma's display module, kscreen, which runs inside kded."""

import contextlib
import hashlib
import json
from pathlib import Path
from typing import Any

from gi.repository import GLib

from Desktops.desktop import await_name, start_upower, start_x_server
from Support.bus import Bus
from Support.connection import BusError
from Support.machine import Machine
from Support.names import Interface
from Support.waiting import wait_until_equal

LAUNCHER = Interface("org.kde.KScreen", "/", "org.kde.KScreen")
UNWANTED_MODULES = ("kcookiejar", "proxyscout", "remotenotifier")
BACKEND = Interface("org.kde.KScreen", "/backend", "org.kde.kscreen.Backend")
WRITABLE, AUTO_ROTATION, TABLET_MODE = 2, 16, 32
ROTATIONS = {1: "normal", 2: "left-up", 4: "bottom-up", 8: "right-up"}

PANEL = "eDP-1"
SIZE = {"width": 1280, "height": 800}
DISPLAY: dict[str, Any] = {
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


def start_kscreen(machine: Machine, backend: str = "XRandR", **options: GLib.Variant) -> None:
    """On the X server that is running."""
    (launcher,) = Path("/usr/lib").glob("*/libexec/kf?/kscreen_backend_launcher")
    kded = "kded" + launcher.parent.name[-1]
    (machine.folder / ".config").mkdir(exist_ok=True)
    settings = "".join(f"[Module-{name}]\nautoload=false\n" for name in UNWANTED_MODULES)
    (machine.folder / f".config/{kded}rc").write_text(settings)
    start_upower(machine)
    machine.environment.update(
        KSCREEN_BACKEND=backend, KSCREEN_BACKEND_INPROCESS="0", KDE_DEBUG="1", QT_QPA_PLATFORM="xcb"
    )
    bus = machine.session_bus
    await_name(bus, LAUNCHER.destination, machine.spawn(launcher))
    call_once_exported(bus, LAUNCHER, "requestBackend", "sa{sv}", backend, options)
    modules = Interface(f"org.kde.{kded}", "/kded", f"org.kde.{kded}")
    await_name(bus, modules.destination, machine.spawn(kded))
    call_once_exported(bus, modules, "loadModule", "s", "kscreen")


def call_once_exported(bus: Bus, *call: Any) -> None:
    """These programs take their name before they export their object."""

    def succeeds() -> object:
        with contextlib.suppress(BusError):
            return bus.observer.call(*call)
        return None

    wait_until_equal(succeeds, (True,), call[1])


def start_plasma(machine: Machine, is_rotating: bool = True) -> None:
    """On libkscreen's own fake display. It follows the sensor if `is_rotating`."""
    files = {
        "display.json": json.dumps(DISPLAY),
        f".local/share/kscreen/control/outputs/{hashlib.md5(PANEL.encode()).hexdigest()}": json.dumps(
            {"autorotate": is_rotating, "autorotate-tablet-only": False}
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
