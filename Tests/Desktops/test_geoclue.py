"""geoclue puts the compass heading into a location."""

from gi.repository import GLib

from Desktops.desktop import await_name, mock_of, start_dbusmock
from Support.names import PROPERTIES, Interface
from Support.waiting import wait_until_equal

GEOCLUE = "org.freedesktop.GeoClue2"
MANAGER = Interface(GEOCLUE, "/org/freedesktop/GeoClue2/Manager", GEOCLUE + ".Manager")
EXACT = 8
CONFIGURATION = """
[agent]
whitelist=geoclue-demo-agent
[modem-gps]
enable=true
[compass]
enable=true
[test]
allowed=true
system=true
users=
""" + "".join(f"[{source}]\nenable=false\n" for source in ("network-nmea", "3g", "cdma", "wifi"))

MODEMS = Interface(
    "org.freedesktop.ModemManager1", "/org/freedesktop/ModemManager1", "org.freedesktop.ModemManager1"
)
MODEM = Interface(MODEMS.destination, MODEMS.path + "/Modem/0", MODEMS.name + ".Modem")
ENABLED, GPS_NMEA = 8, 4
FIX = "$GPGGA,120000.00,4800.000,N,01100.000,E,1,08,0.9,500.0,M,0.0,M,,*5A"


def start_gps_modem(machine):
    """geoclue claims the compass only while it has a source of positions."""
    start_dbusmock(machine, machine.system_bus, MODEMS.destination, "--is-object-manager", *MODEMS)
    call, location = machine.observer.call, MODEM.name + ".Location"
    state = {"State": GLib.Variant("i", ENABLED)}
    call(mock_of(MODEMS), "AddObject", "ssa{sv}a(ssss)", MODEM.path, MODEM.name, state, [])
    properties = {
        "Capabilities": GLib.Variant("u", GPS_NMEA),
        "Enabled": GLib.Variant("u", 0),
        "SignalsLocation": GLib.Variant("b", True),
    }
    call(mock_of(MODEM), "AddProperties", "sa{sv}", location, properties)
    methods = [
        ("Setup", "ub", "", ""),
        ("SetGpsRefreshRate", "u", "", ""),
        ("GetLocation", "", "a{uv}", f"ret = {{{GPS_NMEA}: {FIX!r}}}"),
    ]
    call(mock_of(MODEM), "AddMethods", "sa(ssss)", location, methods)


def start_geoclue(machine):
    """It gets no network, and our configuration in place of the system's."""
    configuration = machine.folder / "geoclue.conf"
    configuration.write_text(CONFIGURATION)
    geoclue = machine.spawn(
        *("bwrap", "--die-with-parent", "--unshare-net", "--dev-bind", "/", "/"),
        *("--ro-bind", configuration, "/etc/geoclue/geoclue.conf", "/usr/libexec/geoclue"),
        env={"LD_PRELOAD": None, "G_MESSAGES_DEBUG": "Geoclue"},
    )
    await_name(machine.system_bus, GEOCLUE, geoclue)
    machine.spawn("/usr/libexec/geoclue-2.0/demos/agent")
    geoclue.await_output("New agent")


def test_a_location_has_the_heading(machine):
    compass = machine.add_compass(123)
    machine.start_daemon()
    start_gps_modem(machine)
    start_geoclue(machine)
    application = machine.client()
    client = Interface(GEOCLUE, *application.call(MANAGER, "GetClient"), GEOCLUE + ".Client")
    settings = {"DesktopId": GLib.Variant("s", "test"), "RequestedAccuracyLevel": GLib.Variant("u", EXACT)}
    for name, value in settings.items():
        application.call(client.sibling(PROPERTIES), "Set", "ssv", client.name, name, value)
    application.call(client, "Start")

    def heading():
        path = application.get("Location", client)
        return path != "/" and application.get("Heading", Interface(GEOCLUE, path, GEOCLUE + ".Location"))

    wait_until_equal(heading, 123, "the location's heading")
    compass.report(250)
    wait_until_equal(heading, 250, "the location's heading")
