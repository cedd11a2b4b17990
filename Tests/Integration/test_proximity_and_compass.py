"""Polled proximity sensors and compasses."""

import pytest

from Support.waiting import HOLD


def test_near_is_from_the_threshold_and_far_from_nine_tenths_of_it(machine):
    proximity = machine.add_proximity(99, in_proximity_nearlevel=100)
    machine.start_daemon()
    client = machine.client().claim("Proximity")
    assert client.get("ProximityNear") is False
    proximity.report(100)
    client.await_signal("ProximityNear", True)
    client.forget_signals()
    proximity.report(91)
    client.listen(HOLD)
    assert client.heard("ProximityNear") == []
    proximity.report(89)
    client.await_signal("ProximityNear", False)


def test_releasing_one_kind_on_a_combined_chip_leaves_the_other(machine):
    words = {"IIO_SENSOR_PROXY_TYPE": "iio-poll-als iio-poll-proximity"}
    chip = machine.add_proximity(properties=words, in_illuminance_input=100)
    machine.start_daemon()
    client = machine.claimant("Light", 100).claim("Proximity").release("Light")
    chip.report(500)
    client.await_signal("ProximityNear", True)
    client.claim("Light").release("Proximity")
    chip.set("in_illuminance_input", 700)
    client.await_signal("LightLevel", 700)


def test_headings_are_from_0_to_360(machine):
    compass = machine.add_compass(90)
    machine.start_daemon()
    client = machine.claimant("Compass", 90)
    for reading, heading in ((-45, 315), (360, 0), (180, 180), (0, 0)):
        compass.report(reading)
        client.await_signal("CompassHeading", pytest.approx(heading))


def test_a_hubs_compass_gets_its_unit_from_the_report_descriptor(machine):
    hub = machine.add_device("hid", "0018:048D:8350.0002", {})
    # The sensor page, a heading, an exponent of -1, and an input.
    (hub.directory / "report_descriptor").write_bytes(bytes.fromhex("0520 0a7504 550f 8102"))
    machine.add_compass(350, parent=hub, in_rot_scale="1.000000000")
    machine.start_daemon()
    assert machine.client().claim("Compass").heard("CompassHeading") == [35]


def test_a_count_of_unknown_unit_is_no_heading(machine):
    compass = machine.add_compass(350, in_rot_scale="1.000000000")
    machine.start_daemon()
    client = machine.client().claim("Compass")
    assert client.get("CompassHeading") == -1
    compass.report(2705)
    client.await_signal("CompassHeading", 270.5)
    assert client.heard("CompassHeading") == [270.5]
