"""Clients that crowd, flood, vanish or never read."""

import itertools

from Support.connection import BusError
from Support.leaks import assert_no_growth, settled_usage
from Support.names import BUS, ERROR, NAME, ORIENTATION, PROPERTIES, ROTATION, SENSORS
from Support.waiting import repeating, wait_for

# More than the 128 replies that a system bus lets one connection wait for.
CROWD = 200


def test_a_crowd_comes_and_goes(machine):
    accelerometer, light = machine.add_accelerometer(), machine.add_light()
    daemon = machine.start_daemon()
    machine.claimant().claim("Light").close()
    accelerometer.await_rest()
    before = settled_usage(daemon)

    def crowd():
        clients = [machine.client().claim() for _ in range(CROWD)]
        for client in clients[0::3]:
            client.release()
        for client in clients[1::3]:
            client.send(SENSORS, "ClaimLight")
        for client in clients:
            client.close()
        wait_for(lambda: not machine.observer.owner_of(clients[-1].name), "the crowd to leave")

    assert_no_growth(daemon, crowd)
    accelerometer.await_rest()
    light.await_rest()
    after = settled_usage(daemon)
    assert (after.descriptors, after.threads) == (before.descriptors, before.threads)


def test_a_crowd_waits_for_polkit_at_once(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    clients = [machine.client() for _ in range(CROWD)]
    with machine.polkit.stalled():
        claims = [(client, client.send(SENSORS, "ClaimAccelerometer")) for client in clients]
        for client in clients:
            client.catch_up()
    for client, claim in claims:
        client.result(claim)
    accelerometer.hold("left-up")
    for client in clients:
        client.await_signal(ORIENTATION, "left-up")


def test_claiming_and_releasing_without_end(machine):
    accelerometer = machine.add_accelerometer()
    daemon = machine.start_daemon()
    client = machine.claimant()

    def churn():
        for _ in range(200):
            client.claim().release()
        for _ in range(60):
            calls = [client.send(SENSORS, verb + "Accelerometer") for verb in ("Claim", "Release") * 10]
            for call in calls:
                try:
                    client.result(call)
                except BusError as error:
                    assert error.name == ERROR + "LimitsExceeded"
        client.forget_signals()

    assert_no_growth(daemon, churn)
    accelerometer.await_rest()
    client.claim().turn(accelerometer, "left-up")


def test_one_clients_flood_of_claims_does_not_hold_up_another(machine):
    accelerometer = machine.add_accelerometer()
    machine.start_daemon()
    flooder = machine.client()
    with machine.polkit.stalled(flooder):
        for _ in range(120):
            flooder.send(SENSORS, "ClaimAccelerometer")
        machine.polkit.await_question(flooder)
        machine.claimant().turn(accelerometer, "left-up")


def test_a_client_that_never_reads(machine):
    accelerometer, light = machine.add_accelerometer(), machine.add_light()
    daemon = machine.start_daemon()
    client, deaf = machine.claimant(), machine.claimant().claim("Light")
    poses, levels = iter(["left-up", "bottom-up", "right-up"]), itertools.cycle(range(100, 1000, 137))

    def fill_its_socket():
        for _ in range(15):
            for _ in range(100):
                deaf.send(SENSORS.sibling(PROPERTIES), "GetAll", "s", NAME)
            machine.observer.catch_up()
        client.turn(accelerometer, next(poses))

    with repeating(lambda: light.report(next(levels)), 0.05):
        assert_no_growth(daemon, fill_its_socket)
    deaf.close()
    light.await_rest()


def test_a_huge_reply_among_small_ones_does_not_leave_the_daemon_deaf(machine):
    daemon = machine.start_daemon()
    clients = [machine.client() for _ in range(32)]
    for client in clients * 32:
        client.call(ROTATION, "Restrict", "ass", ["portrait"], "r" * 250)
    for client in clients[:12]:
        with daemon.frozen():
            client.send(ROTATION, "ListRestrictions")
            for _ in range(6):
                client.send(SENSORS.sibling(PROPERTIES), "Get", "ss", SENSORS.name, "HasAccelerometer")
            client.call(BUS, "GetId")
        client.catch_up()
    assert clients[-1].get("SupportedOrientations", ROTATION) == ["portrait"]
