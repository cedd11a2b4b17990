"""What an app can rely on: who obeys, who wins a conflict, tilt, and the reach of a sandbox's grant."""

import itertools
import json

import pytest

from Support.client import Client
from Support.leaks import assert_no_growth
from Support.names import COMPASS, DIAGNOSTICS, HINGE, NAME, ORIENTATION, PROPERTIES, ROTATION, SENSORS
from Support.rotation import restrict, unrestrict
from Support.sensors import tilted
from Support.waiting import repeating, wait_for

LANDSCAPE = ["landscape-left", "landscape-right"]


@pytest.fixture
def chip(machine):
    chip = machine.add_accelerometer()
    machine.add_light(123)
    machine.start_daemon()
    return chip


def supported(machine):
    return sorted(machine.observer.get("SupportedOrientations", ROTATION))


def test_followed_means_a_claim_that_is_neither_an_apps_nor_a_viewers(machine, chip):
    app, viewer = machine.client(), machine.client()
    app.call(ROTATION, "Claim")
    app.call(ROTATION, "StartAttitude")
    viewer.call(DIAGNOSTICS, "DeclareViewer")
    viewer.claim()
    assert app.get("Followed", ROTATION) is False
    desktop = machine.claimant()
    app.await_signal("Followed", True)
    desktop.close()
    app.await_signal("Followed", False)


def test_the_connection_that_restricted_last_wins_until_it_ends(machine, chip):
    game, reader = machine.client(), machine.client()
    games_cookie = restrict(game, "landscape", reason="game")
    cookie = restrict(reader, "portrait", reason="reader")
    assert supported(machine) == ["portrait"]
    listed = json.loads(machine.uprightctl("status", "--json").stdout)["restrictions"]
    assert {entry["reason"]: entry["set_aside"] for entry in listed} == {"game": True, "reader": False}
    assert any(
        "Set aside" in line and "game" in line for line in machine.uprightctl("status").stdout.splitlines()
    )
    unrestrict(reader, cookie)
    assert supported(machine) == LANDSCAPE
    restrict(reader, "portrait")
    game.call(ROTATION, "UpdateRestriction", "uas", games_cookie, ["landscape-left"])
    assert supported(machine) == ["landscape-left"]


def test_status_names_the_program_that_locked_even_after_a_restart(machine, chip):
    machine.uprightctl("lock")
    machine.stop_daemon()
    machine.start_daemon()
    assert "yes, by uprightctl" in machine.uprightctl("status").stdout


def attitudes(client):
    client.listen(0)
    return [arguments for member, arguments in client.signals if member == "Attitude"]


def test_attitude_goes_to_its_caller_until_it_stops(machine, chip):
    machine.polkit.deny(action="org.upright.read-motion")
    machine.polkit.deny(action="org.upright.control-rotation")
    app, other = machine.client(), machine.client()
    other.match("member='Attitude'")
    app.call(ROTATION, "StartAttitude")
    for roll, lean in (0, 0), (20, 0), (-100, 30):
        chip.hold(tilted(roll, lean))
        assert app.read_until(lambda pose=(roll, lean): attitudes(app)[-1:] == [pose]), attitudes(app)
    app.call(ROTATION, "StopAttitude")
    chip.await_rest()
    assert attitudes(other) == []


def test_a_listener_that_stops_reading_harms_no_other(machine, chip):
    deaf, app = machine.client(), machine.client()
    for client in deaf, app:
        client.call(ROTATION, "StartAttitude")
    rolls = itertools.cycle(range(-170, 180, 5))

    def fill_its_socket():
        for _ in range(500):
            deaf.send(ROTATION.sibling(PROPERTIES), "GetAll", "s", ROTATION.name)
        app.forget_signals()
        assert app.read_until(lambda: len(attitudes(app)) > 60)

    with repeating(lambda: chip.hold(tilted(next(rolls), 0)), 0.02):
        assert_no_growth(machine.daemon, fill_its_socket)


def test_attitude_needs_the_right_to_claim(machine, chip):
    machine.polkit.deny()
    assert machine.client().error_of(ROTATION, "StartAttitude").name.endswith("AccessDenied")


CALLS = {SENSORS: "ClaimLight", COMPASS: "ClaimCompass", ROTATION: "Lock", HINGE: "Claim"}


@pytest.mark.parametrize("granted", [NAME, ROTATION.destination, HINGE.destination])
def test_a_sandbox_reaches_only_the_name_that_it_was_granted(machine, chip, granted):
    socket = machine.folder / "sandbox"
    proxy = ["xdg-dbus-proxy", machine.system_bus.address, socket, "--filter", "--talk=" + granted]
    machine.spawn(*proxy, env={"LD_PRELOAD": None})
    wait_for(socket.exists, "the proxy")
    app = machine.keep(Client(socket))
    for interface, method in CALLS.items():
        if interface.destination == granted:
            app.call(interface, method)
            continue
        for destination in interface.destination, granted, app.owner_of(granted):
            app.error_of(interface._replace(destination=destination), method)


def test_diagnostics_tell_when_the_light_changed_only_to_one_who_can_read_it(machine, chip):
    machine.client().claim("Light")
    app = machine.client()

    def lights_keys():
        [light] = (report for report in app.call(DIAGNOSTICS, "ListSensors")[0] if report["Kind"] == "light")
        return light.keys() & {"SampleAge", "UnchangedFor"}

    assert not lights_keys()
    app.get("LightLevel")
    assert lights_keys() == {"SampleAge", "UnchangedFor"}


def test_the_orientation_is_signalled_before_anything_else_of_a_turn(machine, chip):
    desktop = machine.claimant()
    for pose in ["left-up", "normal"] * 50:
        desktop.forget_signals()
        desktop.call(ROTATION, "LockTo", "s", pose)
        assert [next(iter(change.values)) for change in desktop.changes] == [
            ORIENTATION,
            "InterfaceOrientation",
        ]
