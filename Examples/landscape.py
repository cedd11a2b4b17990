#!/usr/bin/python3
"""Follows the screen and holds it in landscape, until Ctrl-C. It needs PyGObject.

Usage: Examples/landscape.py [--session]
"""

import signal
import sys

from gi.repository import Gio, GLib

NAME = "org.upright.Rotation1"
BUS = Gio.BusType.SESSION if "--session" in sys.argv else Gio.BusType.SYSTEM


def start(rotation: Gio.DBusProxy, _owner: object = None) -> None:
    """A claim and a restriction end with the daemon or with this program, so each daemon is asked."""
    if not rotation.get_name_owner():
        print("Waiting for uprightd", flush=True)
        return
    print("The screen is", rotation.get_cached_property("InterfaceOrientation").unpack(), flush=True)
    try:
        rotation.Claim()
        rotation.Restrict("(ass)", ["landscape"], "Showing a film")
    except GLib.Error as error:
        print(error.message, file=sys.stderr)


def follow(_rotation: Gio.DBusProxy, changed: GLib.Variant, _invalidated: list[str]) -> None:
    if orientation := changed.unpack().get("InterfaceOrientation"):
        print("The screen is", orientation, flush=True)


rotation = Gio.DBusProxy.new_for_bus_sync(
    BUS, Gio.DBusProxyFlags.DO_NOT_AUTO_START, None, NAME, "/org/upright/Rotation1", NAME
)
rotation.connect("g-properties-changed", follow)
rotation.connect("notify::g-name-owner", start)
start(rotation)
signal.signal(signal.SIGINT, signal.SIG_DFL)
GLib.MainLoop().run()
