"""Plasma's display module, kscreen, which runs inside kded."""

import contextlib
from pathlib import Path
from typing import Any

from gi.repository import GLib

from Desktops.desktop import await_name, start_upower
from Support.bus import Bus
from Support.connection import BusError
from Support.machine import Machine
from Support.names import Interface
from Support.waiting import wait_until_equal

LAUNCHER = Interface("org.kde.KScreen", "/", "org.kde.KScreen")
UNWANTED_MODULES = ("kcookiejar", "proxyscout", "remotenotifier")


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
