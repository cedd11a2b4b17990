"""GNOME 49 and later: gsd-power turns the light level into a target, which it hands to a mocked shell."""

import pytest
from gi.repository import GLib

from Current.compositors import Mutter
from Desktops.desktop import await_name
from Desktops.session import start_session_services
from Support.names import Interface
from Support.service import Reply, Service
from Support.waiting import HOLD, wait_for, wait_until_equal

BRIGHTNESS = Interface(
    "org.gnome.Shell.Brightness", "/org/gnome/Shell/Brightness", "org.gnome.Shell.Brightness"
)


class Shell(Service):
    def __init__(self, socket_path):
        super().__init__(socket_path, BRIGHTNESS.destination)
        self.targets = []
        self.methods["SetAutoBrightnessTarget"] = lambda target: self.targets.append(target) or Reply()
        self.methods["SetDimming"] = lambda _: Reply()
        self.change(BRIGHTNESS, HasBrightnessControl=GLib.Variant("b", True))
        self.start()


@pytest.mark.parametrize("moves_slider", [False, True])
def test_the_target_keeps_in_proportion_to_the_light(machine, moves_slider):
    light = machine.add_light(200)
    machine.start_daemon()
    start_session_services(machine)
    shell = machine.keep(Shell(machine.session_bus.socket))
    Mutter(machine)
    gsd = machine.spawn("/usr/libexec/gsd-power")
    await_name(machine.session_bus, "org.gnome.SettingsDaemon.Power", gsd)
    machine.observer.await_property("LightLevel", 200)
    machine.claimant("Light", 200).await_silence(HOLD)
    first = wait_for(lambda: shell.targets, "a first target")[-1]
    if moves_slider:
        shell.emit(BRIGHTNESS, "BrightnessChanged")
        shell.flush()
    for lux in 40, 200:
        light.report(lux)
        wait_until_equal(lambda: shell.targets[-1], pytest.approx(first * lux / 200, abs=0.05), "the target")
