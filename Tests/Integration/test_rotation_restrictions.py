"""Restrictions, the defaults and the lock, on a portrait panel."""

import signal

import pytest

from Support.names import ORIENTATION, ROTATION
from Support.rotation import (
    ALL,
    DEVICE,
    INTERFACE,
    LANDSCAPE,
    SUPPORTED,
    TALL,
    restrict,
    restrictions,
    unrestrict,
)

DEVICE_IN = {
    "normal": "portrait",
    "left-up": "landscape-right",
    "bottom-up": "portrait-upside-down",
    "right-up": "landscape-left",
    "face-up": "face-up",
}
PUBLISHED_FOR = {
    "portrait": "normal",
    "landscape-left": "left-up",
    "portrait-upside-down": "bottom-up",
    "landscape-right": "right-up",
}


class Tablet:
    """Held upright, with a desktop that follows the sensor and an app that does not."""

    def __init__(self, machine, config=""):
        self.sensor = machine.add_accelerometer("normal")
        machine.start_daemon(config=TALL + config)
        self.desktop = machine.client().claim()
        self.desktop.await_property(DEVICE, "portrait", ROTATION)
        self.desktop.forget_signals()
        self.app = machine.client()

    def turn(self, pose):
        self.sensor.hold(pose)
        self.desktop.await_signal(DEVICE, DEVICE_IN[pose])

    @property
    def supported(self):
        return self.desktop.get(SUPPORTED, ROTATION)

    @property
    def shown(self):
        """The interface orientation, which the desktop must have been told too."""
        interface = self.desktop.get(INTERFACE, ROTATION)
        assert self.desktop.get(ORIENTATION) == PUBLISHED_FOR[interface]
        assert self.desktop.heard(ORIENTATION)[-1:] in ([], [PUBLISHED_FOR[interface]])
        return interface


@pytest.fixture
def tablet(machine):
    return Tablet(machine)


def test_a_restriction_turns_the_screen_before_it_is_answered(tablet):
    cookie = restrict(tablet.app, "landscape-right")
    assert tablet.shown == "landscape-right"
    assert tablet.desktop.get(DEVICE, ROTATION) == "portrait"
    assert tablet.desktop.get("LastRotation", ROTATION) == "unknown"
    unrestrict(tablet.app, cookie)
    assert tablet.shown == "portrait"
    assert tablet.desktop.heard(ORIENTATION) == ["right-up", "normal"]
    assert tablet.desktop.heard(SUPPORTED) == [["landscape-right"], ALL]


def test_a_restriction_that_changes_nothing_does_not_disturb_the_desktop(tablet):
    unrestrict(tablet.app, restrict(tablet.app, "portrait"))
    tablet.desktop.catch_up()
    assert tablet.desktop.heard(ORIENTATION) == []


def test_the_nearest_supported_orientation_is_taken(tablet):
    restrict(tablet.app, "portrait-upside-down", "landscape-right")
    assert tablet.shown == "landscape-right"


def test_only_turns_to_a_supported_orientation_count(tablet):
    tablet.turn("left-up")
    restrict(tablet.app, *LANDSCAPE)
    for pose, shown in [("bottom-up", "left"), ("right-up", "right"), ("normal", "right")]:
        tablet.turn(pose)
        assert tablet.shown == f"landscape-{shown}"
    assert tablet.desktop.heard(ORIENTATION) == ["left-up", "right-up"]


def test_an_update_goes_to_the_devices_orientation_in_one_step(tablet):
    cookie = restrict(tablet.app, "landscape-left", reason="a game")
    tablet.turn("right-up")
    tablet.app.call(ROTATION, "UpdateRestriction", "uas", cookie, ["portrait", "landscape-right"])
    assert tablet.shown == "landscape-right"
    assert tablet.desktop.heard(ORIENTATION) == ["left-up", "right-up"]
    assert ALL not in tablet.desktop.heard(SUPPORTED)
    assert restrictions(tablet.app) == [(cookie, tablet.app.name, ["portrait", "landscape-right"], "a game")]


def test_restrictions_intersect(machine, tablet):
    other = machine.client()
    first = restrict(tablet.app, *LANDSCAPE, reason="a film")
    second = restrict(other, "portrait", "landscape-right", "portrait", reason="a game")
    assert tablet.supported == ["landscape-right"]
    assert tablet.shown == "landscape-right"
    assert restrictions(machine.observer) == [
        (first, tablet.app.name, LANDSCAPE, "a film"),
        (second, other.name, ["portrait", "landscape-right"], "a game"),
    ]


def test_an_empty_intersection_gives_the_defaults_and_a_warning(machine):
    tablet = Tablet(machine, "DefaultOrientations = portrait, portrait-upside-down\n")
    restrict(tablet.app, "landscape-left")
    assert "warning" not in machine.daemon.output()
    cookie = restrict(tablet.app, "landscape-right")
    assert tablet.supported == ["portrait", "portrait-upside-down"]
    assert tablet.shown == "portrait"
    machine.daemon.await_output("warning")
    unrestrict(tablet.app, cookie)
    assert tablet.shown == "landscape-left"


def test_the_defaults_hold_until_a_restriction_allows_more(machine):
    tablet = Tablet(machine, "DefaultOrientations = portrait\n")
    tablet.turn("left-up")
    assert tablet.shown == "portrait"
    cookie = restrict(tablet.app, *ALL)
    assert tablet.shown == "landscape-left"
    unrestrict(tablet.app, cookie)
    assert tablet.shown == "portrait"


def test_overriding_the_defaults_can_be_configured_off(machine):
    tablet = Tablet(machine, "DefaultOrientations = portrait landscape-right\nAllowOverridingDefaults = no\n")
    restrict(tablet.app, *LANDSCAPE)
    tablet.turn("left-up")
    assert tablet.supported == ["landscape-right"]
    assert tablet.shown == "landscape-right"


def test_reloading_applies_new_defaults(machine, tablet):
    machine.config_file.write_text(TALL + "DefaultOrientations = landscape-left\n")
    machine.daemon.send_signal(signal.SIGHUP)
    tablet.desktop.await_signal(ORIENTATION, "left-up")
    assert tablet.supported == ["landscape-left"]


def test_restrictions_end_with_their_connection(tablet):
    restrict(tablet.app, *LANDSCAPE)
    restrict(tablet.app, "landscape-left")
    tablet.desktop.await_signal(ORIENTATION, "left-up")
    tablet.app.close()
    tablet.desktop.await_signal(ORIENTATION, "normal")
    assert restrictions(tablet.desktop) == []


def test_a_restriction_turns_a_device_that_has_lain_flat_from_the_start(machine):
    machine.add_accelerometer("face-up")
    machine.start_daemon(config=TALL)
    desktop = machine.client().claim()
    restrict(machine.client(), "landscape-left")
    desktop.await_signal(ORIENTATION, "left-up")


def test_the_lock_holds_the_interface_and_outlives_its_caller(tablet):
    tablet.turn("left-up")
    tablet.app.call(ROTATION, "Lock")
    tablet.app.close()
    tablet.turn("bottom-up")
    tablet.desktop.call(ROTATION, "Lock")
    assert tablet.shown == "landscape-left"
    assert tablet.desktop.get("LastRotation", ROTATION) == "clockwise"
    for _ in range(2):
        tablet.desktop.call(ROTATION, "Unlock")
        assert tablet.shown == "portrait-upside-down"
    assert tablet.desktop.heard("Locked") == [True, False]
    assert tablet.desktop.heard(ORIENTATION) == ["left-up", "bottom-up"]


def test_a_new_claimant_is_told_the_locked_orientation(machine, tablet):
    tablet.app.call(ROTATION, "Lock")
    tablet.desktop.release()
    tablet.sensor.hold("left-up")
    newcomer = machine.client().claim()
    newcomer.await_property(DEVICE, "landscape-right", ROTATION)
    assert newcomer.heard(ORIENTATION) == ["normal"]


def test_a_restriction_beats_the_lock_while_it_lasts(tablet):
    tablet.app.call(ROTATION, "Lock")
    tablet.turn("right-up")
    cookie = restrict(tablet.app, *LANDSCAPE)
    assert tablet.shown == "landscape-right"
    tablet.turn("left-up")
    # Locking again must not make the borrowed orientation the locked one.
    tablet.app.call(ROTATION, "Lock")
    assert tablet.shown == "landscape-right"
    unrestrict(tablet.app, cookie)
    assert tablet.shown == "portrait"
    assert tablet.desktop.heard("Locked") == [True]
