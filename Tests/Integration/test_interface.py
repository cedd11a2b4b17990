"""The shape of net.hadess.SensorProxy, its errors, and the standard tools."""

from xml.etree import ElementTree

import pytest
from gi.repository import GLib

from Support.names import (
    COMPASS,
    ERROR,
    INTROSPECTABLE,
    NAME,
    ORIENTATION,
    PEER,
    PROPERTIES,
    SENSORS,
    TILT,
)
from Support.programs import stock_monitor
from Support.waiting import wait_for

# Each property's type, and its value before any claim on a machine with only an accelerometer.
SENSOR_PROPERTIES = {
    "HasAccelerometer": ("b", True),
    ORIENTATION: ("s", "undefined"),
    TILT: ("s", "undefined"),
    "HasAmbientLight": ("b", False),
    "LightLevelUnit": ("s", "lux"),
    "LightLevel": ("d", 0),
    "HasProximity": ("b", False),
    "ProximityNear": ("b", False),
}
COMPASS_PROPERTIES = {"HasCompass": ("b", False), "CompassHeading": ("d", -1)}

PROPERTY_CALLS = SENSORS.sibling(PROPERTIES)
NO_PROPERTY = {"UnknownProperty", "InvalidArgs"}
NO_INTERFACE = {"UnknownInterface", "UnknownMethod"}
WRONG_CALLS = [
    ({"InvalidArgs"}, SENSORS, "ClaimAccelerometer", "s", "now"),
    ({"InvalidArgs"}, SENSORS, "ClaimAccelerometer", "s", "x" * 1_000_000),
    ({"InvalidArgs"}, SENSORS, "ReleaseAccelerometer", "a{sv}", {"a": GLib.Variant("ai", [1])}),
    ({"UnknownMethod"}, SENSORS, "ClaimGyroscope"),
    ({"UnknownMethod"}, SENSORS, "Claim"),
    ({"UnknownMethod"}, SENSORS, "ClaimCompass"),
    (NO_INTERFACE, SENSORS._replace(path=COMPASS.path), "ClaimAccelerometer"),
    (NO_INTERFACE, SENSORS.sibling(NAME + ".Nothing"), "ClaimAccelerometer"),
    (NO_INTERFACE | {"UnknownObject"}, SENSORS._replace(path="/"), "ClaimAccelerometer"),
    ({"UnknownObject"}, SENSORS._replace(path=SENSORS.path + "/Nothing"), "ClaimAccelerometer"),
    ({"InvalidArgs"}, PROPERTY_CALLS, "Get"),
    ({"InvalidArgs"}, PROPERTY_CALLS, "Get", "s", NAME),
    ({"InvalidArgs"}, PROPERTY_CALLS, "Get", "ii", 1, 2),
    ({"InvalidArgs"}, PROPERTY_CALLS, "GetAll", "u", 1),
    (NO_PROPERTY, PROPERTY_CALLS, "Get", "ss", NAME, "Altitude"),
    (NO_PROPERTY, PROPERTY_CALLS, "Get", "ss", NAME, ""),
    (NO_PROPERTY, PROPERTY_CALLS, "Get", "ss", NAME, "HasCompass"),
    (NO_PROPERTY | {"UnknownInterface"}, PROPERTY_CALLS, "Get", "ss", NAME + ".Nothing", "HasAccelerometer"),
    ({"PropertyReadOnly"}, PROPERTY_CALLS, "Set", "ssv", NAME, ORIENTATION, GLib.Variant("s", "left-up")),
    ({"PropertyReadOnly"}, PROPERTY_CALLS, "Set", "ssv", NAME, "HasAccelerometer", GLib.Variant("b", False)),
    ({"PropertyReadOnly"}, PROPERTY_CALLS, "Set", "ssv", NAME, "LightLevel", GLib.Variant("s", "bright")),
]


@pytest.fixture
def accelerometer(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    return accelerometer


@pytest.mark.parametrize(
    ("interface", "properties", "sensors"),
    [
        (SENSORS, SENSOR_PROPERTIES, ["Accelerometer", "Light", "Proximity"]),
        (COMPASS, COMPASS_PROPERTIES, ["Compass"]),
    ],
    ids=["sensors", "compass"],
)
def test_members_and_first_values(machine, accelerometer, interface, properties, sensors):
    (xml,) = machine.observer.call(interface.sibling(INTROSPECTABLE), "Introspect")
    node = ElementTree.fromstring(xml).find(f"interface[@name='{interface.name}']")
    declared = {each.get("name"): (each.get("type"), each.get("access")) for each in node.iter("property")}
    assert declared == {name: (kind, "read") for name, (kind, _) in properties.items()}
    methods = {method.get("name") for method in node.iter("method")}
    assert methods == {verb + sensor for verb in ("Claim", "Release") for sensor in sensors}
    assert machine.observer.get_all(interface) == {name: value for name, (_, value) in properties.items()}
    assert machine.observer.call(interface.sibling(PEER), "Ping") == ()


def test_wrong_calls_get_standard_errors_and_change_nothing(machine, accelerometer):
    client = machine.client()
    for errors, *call in WRONG_CALLS:
        assert client.error_of(*call).name.removeprefix(ERROR) in errors, call[:3]
    assert client.get_all(SENSORS) == {name: value for name, (_, value) in SENSOR_PROPERTIES.items()}
    accelerometer.await_rest()
    machine.claimant().turn(accelerometer, "left-up")


def test_gdbus_walks_the_tree(machine, accelerometer):
    text = machine.run("gdbus", "introspect", "--system", "-d", NAME, "-o", "/", "--recurse").stdout
    assert "readonly b HasAccelerometer = true" in text
    assert "ClaimCompass" in text


def test_busctl_reads_and_monitors(machine, accelerometer):
    busctl = ["busctl", "--address", machine.system_bus.address]
    assert COMPASS.path in machine.run(*busctl, "tree", "--list", NAME).stdout
    assert ".ClaimAccelerometer" in machine.run(*busctl, "introspect", NAME, SENSORS.path).stdout
    client = machine.claimant()
    assert machine.run(*busctl, "get-property", *SENSORS, ORIENTATION).stdout == 's "normal"\n'
    monitor = machine.spawn(*busctl, "monitor", NAME)
    wait_for(lambda: client.catch_up() or "Ping" in monitor.output(), "busctl to monitor")
    accelerometer.hold("bottom-up")
    monitor.await_output('"bottom-up"')


def test_stock_monitor_sensor_follows(machine, accelerometer):
    monitor = machine.spawn("stdbuf", "-oL", stock_monitor())
    monitor.await_output("Has accelerometer")
    machine.observer.await_property(ORIENTATION, "normal")
    accelerometer.hold("left-up")
    monitor.await_output("orientation changed: left-up")
