"""Claims need polkit, whether it is quick, slow or away."""

import pytest

from Support.connection import BusError
from Support.names import CLAIM_ACTION, COMPASS, ERROR, ORIENTATION, SENSORS
from Support.polkit import Question


def assert_refused(client):
    assert client.error_of(SENSORS, "ClaimAccelerometer").name == ERROR + "AccessDenied"


@pytest.fixture
def accelerometer(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    return accelerometer


def test_polkit_is_asked_by_bus_name_and_without_a_password_prompt(machine, accelerometer):
    client = machine.claimant()
    assert machine.polkit.questions == [Question(client.name, CLAIM_ACTION, may_interact=False)]


def test_every_kind_of_claim_can_be_refused(machine, accelerometer):
    machine.polkit.deny(action=CLAIM_ACTION)
    for call in (SENSORS, "ClaimLight"), (SENSORS, "ClaimProximity"), (COMPASS, "ClaimCompass"):
        assert machine.client().error_of(*call).name == ERROR + "AccessDenied"


def test_a_refused_client_gets_nothing_until_it_is_allowed(machine, accelerometer):
    refused = machine.client()
    machine.polkit.deny(refused)
    assert_refused(refused)
    accelerometer.await_rest()
    assert refused.get(ORIENTATION) == "undefined"
    machine.claimant().turn(accelerometer, "left-up")
    refused.catch_up()
    assert refused.heard(ORIENTATION) == []
    machine.polkit.allow(refused)
    refused.claim().turn(accelerometer, "normal")


def test_claims_are_refused_until_polkit_starts(machine):
    accelerometer = machine.add_accelerometer()
    machine.stop_polkit()
    machine.start_daemon()
    assert machine.observer.get("HasAccelerometer") is True
    assert_refused(machine.client())
    accelerometer.await_rest()
    machine.start_polkit()
    machine.claimant().turn(accelerometer, "left-up")


def test_a_restart_of_polkit_refuses_the_pending_claim_and_keeps_the_granted_one(machine, accelerometer):
    granted, pending = machine.claimant(), machine.client()
    with machine.polkit.stalled():
        claim = pending.send(SENSORS, "ClaimAccelerometer")
        machine.polkit.await_question(pending)
        machine.stop_polkit()
    with pytest.raises(BusError, match="AccessDenied"):
        pending.result(claim)
    machine.start_polkit()
    granted.turn(accelerometer, "left-up")
    pending.claim().turn(accelerometer, "normal")


def test_a_claim_that_polkit_dropped_is_put_to_its_successor(machine, accelerometer):
    client = machine.client()
    with machine.polkit.stalled():
        claim = client.send(SENSORS, "ClaimAccelerometer")
        machine.polkit.await_question(client)
        with machine.daemon.frozen():
            machine.stop_polkit()
            machine.start_polkit()
    client.result(claim)
    client.turn(accelerometer, "left-up")


def test_a_slow_answer_holds_up_only_its_own_client(machine, accelerometer):
    client, waiting = machine.claimant(), machine.client()
    with machine.polkit.stalled(waiting):
        claim = waiting.send(SENSORS, "ClaimAccelerometer")
        machine.polkit.await_question(waiting)
        machine.client().claim().close()
        client.turn(accelerometer, "left-up")
        assert not waiting.is_answered(claim)
    waiting.result(claim)
    waiting.turn(accelerometer, "normal")


@pytest.mark.parametrize("way_out", ["release", "close"])
def test_a_claim_given_up_before_the_answer_never_starts(machine, accelerometer, way_out):
    client = machine.client()
    with machine.polkit.stalled():
        client.send(SENSORS, "ClaimAccelerometer")
        machine.polkit.await_question(client)
        getattr(client, way_out)()
    # Polkit answers in order, so the first answer has been dealt with once this returns.
    machine.client().claim("Light")
    accelerometer.await_rest()


def test_start_up_does_not_wait_for_polkit(machine):
    machine.add_accelerometer()
    with machine.polkit.stalled():
        machine.start_daemon()
        assert machine.observer.get("HasAccelerometer") is True


@pytest.mark.parametrize("polkit", ["refuses", "is gone"])
def test_releasing_needs_no_permission(machine, accelerometer, polkit):
    client = machine.claimant()
    if polkit == "refuses":
        machine.polkit.deny()
    else:
        machine.stop_polkit()
    client.release()
    accelerometer.await_rest()
