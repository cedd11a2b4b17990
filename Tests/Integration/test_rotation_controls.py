"""LockTo, AllowUpsideDown, the stored lock, Rotation1's own claim, and the order of signals."""

import signal

import pytest

from Support.names import FULL_TURN, NAME, ORIENTATION, ROTATION
from Support.rotation import ALL, DEVICE, INTERFACE, LANDSCAPE, SUPPORTED, TALL, restrict, unrestrict

NO_UPSIDE_DOWN = "AllowUpsideDown=no\n"


def lock_to(client, word):
    client.call(ROTATION, "LockTo", "s", word)


@pytest.mark.parametrize(("word", "edge"), [(edge, edge) for edge in FULL_TURN] + [("portrait", "left-up")])
def test_lock_to_turns_a_screen_without_an_accelerometer(machine, word, edge):
    machine.start_daemon()
    client = machine.client().claim()
    lock_to(client, word)
    assert client.heard(ORIENTATION) == [edge]
    assert client.get("Locked", ROTATION)


@pytest.mark.parametrize(
    ("word", "nearest"), [("leftup", "left-up"), ("landscape", "landscape-left"), ("inverted", "bottom-up")]
)
def test_a_wrong_word_gets_the_nearest_and_changes_nothing(machine, word, nearest):
    machine.start_daemon()
    assert f"Did you mean {nearest}?" in machine.observer.error_of(ROTATION, "LockTo", "s", word).message
    assert not machine.observer.get("Locked", ROTATION)


@pytest.mark.parametrize(
    ("words", "supported"),
    [(["landscape"], LANDSCAPE), (["all"], ALL), (["normal", "landscape-left"], ["portrait", LANDSCAPE[0]])],
)
def test_the_words_of_a_restriction(machine, words, supported):
    machine.start_daemon(config=TALL + "DefaultOrientations=bottom-up")
    assert machine.observer.get(SUPPORTED, ROTATION) == ["portrait-upside-down"]
    cookie = restrict(machine.observer, *words)
    assert machine.observer.get(SUPPORTED, ROTATION) == supported
    for update, expected in (["left-up"], LANDSCAPE[:1]), (words, supported):
        machine.observer.call(ROTATION, "UpdateRestriction", "uas", cookie, update)
        assert machine.observer.get(SUPPORTED, ROTATION) == expected


def test_a_chosen_lock_overrides_the_defaults_but_not_a_restriction(machine):
    machine.start_daemon(config="[Rotation]\nDefaultOrientations=normal")
    client = machine.client().claim()
    lock_to(client, "left-up")
    unrestrict(client, restrict(client, "right-up"))
    assert client.heard(ORIENTATION) == ["left-up", "right-up", "left-up"]


@pytest.mark.parametrize("panel", ["[Rotation]\n", TALL])
def test_only_a_lock_turns_the_screen_upside_down(machine, panel):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon(config=panel + NO_UPSIDE_DOWN)
    client = machine.claimant()
    accelerometer.hold("bottom-up")
    assert client.read_until(lambda: client.heard(DEVICE))
    restrict(client, "bottom-up")
    assert len(client.get(SUPPORTED, ROTATION)) == 3
    assert client.heard(ORIENTATION) == []
    lock_to(client, "bottom-up")
    assert client.get(ORIENTATION) == "bottom-up"
    client.call(ROTATION, "Unlock")
    assert client.get(ORIENTATION) != "bottom-up"


def test_without_a_reading_desktops_hear_that_a_forbidden_orientation_is_left(machine):
    machine.start_daemon(config=TALL + "DefaultOrientations=normal")
    client = machine.client().claim()
    lock_to(client, "bottom-up")
    client.call(ROTATION, "Unlock")
    unrestrict(client, restrict(client, "left-up"))
    assert client.heard(ORIENTATION) == ["bottom-up", "normal", "left-up", "normal"]


@pytest.mark.parametrize("has_logind", [True, False])
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL], ids=lambda number: number.name)
def test_the_lock_outlives_a_restart_and_so_does_unlocking(machine, number, has_logind):
    machine.add_accelerometer()
    if has_logind:
        machine.start_logind()
    machine.start_daemon()
    for method, arguments, edge in ("LockTo", ("s", "left-up"), "left-up"), ("Unlock", (), "normal"):
        machine.client().call(ROTATION, method, *arguments)
        machine.stop_daemon(number)
        machine.start_daemon()
        machine.client().claim().await_signal(ORIENTATION, edge)


def test_a_stored_lock_still_ends_with_its_session(machine):
    machine.add_accelerometer()
    logind = machine.start_logind()
    machine.start_daemon()
    lock_to(machine.client(), "left-up")
    machine.stop_daemon()
    machine.start_daemon()
    client = machine.claimant(reading="left-up")
    logind.remove("c1")
    client.await_signal(ORIENTATION, "normal")
    machine.stop_daemon()
    logind.activate("c1")
    machine.start_daemon()
    assert not machine.claimant().get("Locked", ROTATION)


def test_a_stored_lock_is_dropped_if_its_session_ended_while_the_daemon_was_away(machine):
    logind = machine.start_logind()
    machine.start_daemon()
    lock_to(machine.client(), "left-up")
    machine.stop_daemon()
    logind.remove("c1")
    machine.start_daemon()
    machine.stop_daemon()
    logind.activate("c1")
    machine.start_daemon()
    assert not machine.observer.get("Locked", ROTATION)


def test_rotation_is_enough_by_itself(machine):
    accelerometer = machine.add_accelerometer("left-up")
    machine.start_daemon()
    app = machine.client()
    app.call(ROTATION, "Claim")
    assert app.get(INTERFACE, ROTATION) == "portrait"
    # The two interfaces' claims are separate.
    app.claim().release()
    accelerometer.hold("right-up")
    app.await_signal(INTERFACE, "portrait-upside-down")
    app.call(ROTATION, "Release")
    accelerometer.await_rest()
    machine.polkit.deny()
    assert app.error_of(ROTATION, "Claim").name.endswith("AccessDenied")


def test_the_orientation_is_the_first_signal_of_every_turn(machine):
    """Small clients match any PropertiesChanged, and read only the first key of the first one."""
    machine.start_daemon()
    client = machine.client().claim()

    def first_key_after(action, edge):
        client.forget_signals()
        result = action()
        client.await_signal(ORIENTATION, edge)
        client.await_signal(INTERFACE, client.get(INTERFACE, ROTATION))
        assert (client.changes[0].interface, next(iter(client.changes[0].values))) == (NAME, ORIENTATION)
        return result

    accelerometer = first_key_after(lambda: machine.add_accelerometer("left-up"), "left-up")
    assert client.heard("HasAccelerometer") == [True]
    first_key_after(lambda: accelerometer.hold("right-up"), "right-up")
    first_key_after(lambda: lock_to(client, "normal"), "normal")
    first_key_after(lambda: client.call(ROTATION, "Unlock"), "right-up")
    first_key_after(lambda: restrict(client, "bottom-up"), "bottom-up")
