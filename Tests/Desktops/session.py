"""The services without which gsd-power does not start."""

from gi.repository import GLib

from Desktops.desktop import mock_of, start_dbusmock, start_upower
from Support.logind import LOGIND
from Support.machine import Machine
from Support.names import Interface

SESSION_MANAGER = Interface(
    "org.gnome.SessionManager", "/org/gnome/SessionManager", "org.gnome.SessionManager"
)


def start_session_services(machine: Machine) -> None:
    start_upower(machine)
    start_dbusmock(machine, machine.system_bus, LOGIND, "--template", "logind")
    session = machine.session_bus
    start_dbusmock(machine, session, SESSION_MANAGER.destination, *SESSION_MANAGER)
    active = {"SessionIsActive": GLib.Variant("b", True), "InhibitedActions": GLib.Variant("u", 0)}
    session.observer.call(mock_of(SESSION_MANAGER), "AddProperties", "sa{sv}", SESSION_MANAGER.name, active)
