"""GNOME's backlight follows the light level."""

import pytest
from gi.repository import GLib

from Desktops.desktop import await_name, mock_of
from Desktops.mutter import WAYLAND_DISPLAY, Mutter
from Desktops.session import start_session_services
from Support.logind import LOGIND, MANAGER
from Support.names import PROPERTIES, Interface
from Support.waiting import HOLD, wait_until_equal

SESSION = Interface(LOGIND, MANAGER.path + "/session/auto", LOGIND + ".Session")
SCREEN = Interface(
    "org.gnome.SettingsDaemon.Power",
    "/org/gnome/SettingsDaemon/Power",
    "org.gnome.SettingsDaemon.Power.Screen",
)
FULL = 1000


def start_gsd_power(machine):
    """Returns a function that gives the latest brightness that it asked logind for."""
    system, session = machine.system_bus, machine.session_bus
    machine.add_device(
        "backlight", "panel", {"type": b"firmware", "max_brightness": FULL, "brightness": FULL // 2}
    )
    start_session_services(machine)
    methods = [("SetBrightness", "ssu", "", "")]
    system.observer.call(
        mock_of(MANAGER), "AddObject", "ssa{sv}a(ssss)", SESSION.path, SESSION.name, {}, methods
    )
    Mutter(machine)
    wayland = {"WAYLAND_DISPLAY": WAYLAND_DISPLAY, "GDK_BACKEND": "wayland"}
    await_name(
        session, "org.gnome.SettingsDaemon.Power", machine.spawn("/usr/libexec/gsd-power", env=wayland)
    )

    def brightness():
        (calls,) = system.observer.call(mock_of(SESSION), "GetMethodCalls", "s", "SetBrightness")
        return next((arguments[2] for _, arguments in reversed(calls) if arguments), None)

    return brightness


def test_the_backlight_goes_all_the_way_after_a_step(machine):
    light = machine.add_light(200)
    brightness = start_gsd_power(machine)
    machine.start_daemon()
    machine.observer.await_property("LightLevel", 200)
    machine.claimant("Light", 200).await_silence(HOLD)
    # It takes the first level to suit the present brightness, and keeps that proportion.
    for lux in 80, 300:
        light.report(lux)
        wait_until_equal(brightness, pytest.approx(FULL / 2 * lux / 200, abs=0.03 * FULL), "the brightness")


def test_a_brightness_that_was_set_by_hand_belongs_to_the_light_at_that_time(machine):
    light = machine.add_light(200)
    brightness = start_gsd_power(machine)
    machine.start_daemon()
    machine.claimant("Light", 200).await_silence(HOLD)
    slider = GLib.Variant("i", 60)
    machine.session_bus.observer.call(
        SCREEN.sibling(PROPERTIES), "Set", "ssv", SCREEN.name, "Brightness", slider
    )
    for lux in 200, 40, 200:
        light.report(lux)
        wait_until_equal(brightness, pytest.approx(0.6 * FULL * lux / 200, abs=0.05 * FULL), "the brightness")
