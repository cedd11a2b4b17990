"""Device and interface orientation, the panel's shape and the direction of a turn."""

import pytest

from Support.names import FULL_TURN, ORIENTATION, ROTATION
from Support.rotation import ALL, DEVICE, INTERFACE, SUPPORTED, TALL, add_connector

# For each pose of FULL_TURN.
DEVICES = {
    "800x1280": ["landscape-right", "portrait-upside-down", "landscape-left", "portrait"],
    "1280x800": ["portrait", "landscape-right", "portrait-upside-down", "landscape-left"],
}
REVERSED = {"landscape-left": "landscape-right", "landscape-right": "landscape-left"}


def test_before_any_reading(machine):
    machine.add_accelerometer("left-up")
    machine.start_daemon()
    assert machine.observer.get_all(ROTATION) == {
        DEVICE: "unknown",
        INTERFACE: "landscape-right",
        "LastRotation": "unknown",
        SUPPORTED: ALL,
        "Locked": False,
        "Followed": False,
    }
    assert machine.observer.get(ORIENTATION) == "undefined"


@pytest.mark.parametrize(
    ("connectors", "config", "interface"),
    [
        ({"eDP-1": ["800x1280", "1024x768"]}, "", "portrait"),
        ({"DSI-1": ["1200x1920"], "DP-1": ["3840x2160"]}, "", "portrait"),
        ({"LVDS-1": ["600x1024"], "DSI-1": []}, "", "portrait"),
        ({"eDP-1": ["1920x1080", "800x1280"]}, "", "landscape-right"),
        ({"HDMI-A-1": ["1080x1920"]}, "", "landscape-right"),
        ({"eDP-1": ["1920x1080"]}, TALL, "portrait"),
        ({"eDP-1": ["800x1280"]}, "[Rotation]\nPanelShape = landscape\n", "landscape-right"),
    ],
)
def test_the_interface_starts_as_the_panel_was_built(machine, connectors, config, interface):
    for name, modes in connectors.items():
        add_connector(machine, name, *modes)
    machine.start_daemon(config=config)
    assert machine.observer.get(INTERFACE, ROTATION) == interface


@pytest.mark.parametrize("mode", DEVICES)
def test_a_full_turn_each_way(machine, mode):
    add_connector(machine, "eDP-1", mode)
    sensor = machine.add_accelerometer("normal")
    machine.start_daemon()
    desktop = machine.claimant()
    steps = list(zip(FULL_TURN, DEVICES[mode], strict=True))
    for direction, path in (("clockwise", steps), ("anticlockwise", [*steps[2::-1], steps[3]])):
        for pose, device in path:
            sensor.hold(pose)
            desktop.await_signal(ORIENTATION, pose)
            state = desktop.get_all(ROTATION)
            assert state[DEVICE] == device
            assert state[INTERFACE] == REVERSED.get(device, device)
            assert state["LastRotation"] == direction
    assert desktop.heard("LastRotation") == ["clockwise"] * 4 + ["anticlockwise"] * 4


@pytest.mark.parametrize(
    ("pose", "device", "interface"),
    [
        ("right-up", "landscape-left", "landscape-right"),
        ("face-up", "face-up", "landscape-left"),
        ("face-down", "face-down", "landscape-left"),
    ],
)
def test_a_half_turn_and_lying_down_have_no_direction(machine, pose, device, interface):
    sensor = machine.add_accelerometer("normal")
    machine.start_daemon(config=TALL)
    desktop = machine.claimant()
    sensor.hold("left-up")
    desktop.await_signal("LastRotation", "clockwise")
    sensor.hold(pose)
    desktop.await_signal(DEVICE, device)
    assert desktop.get("LastRotation", ROTATION) == "unknown"
    assert desktop.get(INTERFACE, ROTATION) == interface


def test_picking_the_device_up_sideways_is_no_turn(machine):
    sensor = machine.add_accelerometer("normal")
    machine.start_daemon(config=TALL)
    desktop = machine.claimant()
    sensor.hold("face-up")
    desktop.await_signal(DEVICE, "face-up")
    sensor.hold("left-up")
    desktop.await_signal(DEVICE, "landscape-right")
    assert desktop.heard(DEVICE) == ["face-up", "landscape-right"]
    assert desktop.get("LastRotation", ROTATION) == "unknown"


def test_losing_the_sensor_keeps_the_interface(machine):
    sensor = machine.add_accelerometer("normal")
    machine.start_daemon(config=TALL)
    desktop = machine.claimant()
    sensor.hold("left-up")
    desktop.await_signal("LastRotation", "clockwise")
    sensor.unplug()
    desktop.await_signal(DEVICE, "unknown")
    assert desktop.get(INTERFACE, ROTATION) == "landscape-left"
    assert desktop.get("LastRotation", ROTATION) == "unknown"
    assert desktop.get(ORIENTATION) == "undefined"


def test_changes_are_broadcast_together(machine):
    sensor = machine.add_accelerometer("normal")
    machine.start_daemon(config=TALL)
    machine.claimant()
    bystander = machine.client()
    sensor.hold("right-up")
    bystander.await_signal(DEVICE, "landscape-left")
    [change] = bystander.changes
    assert change.is_broadcast
    assert change.interface == ROTATION.name
    assert change.values == {
        DEVICE: "landscape-left",
        INTERFACE: "landscape-right",
        "LastRotation": "anticlockwise",
    }


def test_gdbus_monitor_shows_a_turn(machine):
    sensor = machine.add_accelerometer("normal")
    machine.start_daemon(config=TALL)
    machine.claimant()
    monitor = machine.spawn("gdbus", "monitor", "--system", "--dest", ROTATION.destination)
    monitor.await_output("is owned by")
    sensor.hold("left-up")
    monitor.await_output("'DeviceOrientation': <'landscape-right'>")
