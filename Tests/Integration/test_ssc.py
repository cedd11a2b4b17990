"""Qualcomm's sensors, with a stand-in for the helper. Tests/Distributions runs the real one."""

import json

import pytest

from Support.names import FULL_TURN, ORIENTATION, PRESENCE, READING
from Support.ssc import KINDS, SensorCore
from Support.waiting import HOLD, wait_for, wait_until_equal


@pytest.fixture
def core(machine):
    return machine.keep(SensorCore(machine.folder / "ssc"))


def add_node(machine, socket=None, name="fastrpc-adsp", **properties):
    if socket:
        properties["UPRIGHT_SSC_SOCKET"] = str(socket)
    return machine.add_device("misc", f"virtual/misc/{name}", {}, properties)


def start(machine, core, present="Accelerometer", **properties):
    add_node(machine, core.path, **properties)
    machine.start_daemon()
    machine.observer.await_property(PRESENCE[present], True)


def listed(machine):
    return [
        sensor["name"] for sensor in json.loads(machine.uprightctl("sensors", "--json").stdout)["sensors"]
    ]


def test_each_kind_is_read_only_while_it_is_claimed(machine, core):
    start(machine, core)
    assert core.requests == [f"describe {kind}" for kind in KINDS]
    client = machine.claimant().turn(core, *FULL_TURN)
    assert set(core.readers) == {"accelerometer"}
    for sensor, first, text, second in (
        ("Light", 100, "640.5", 640.5),
        ("Proximity", False, "1", True),
        ("Compass", 90, "-10.000000", 350),
    ):
        client.claim(sensor).await_property(READING[sensor], first)
        core.values[sensor.lower()] = text
        client.await_signal(READING[sensor], second)
    for sensor in READING:
        client.release(sensor)
        wait_for(lambda sensor=sensor: sensor.lower() not in core.readers, f"the {sensor} helper to end")
    assert len(core.requests) == 2 * len(KINDS)


def test_the_mount_matrix_applies(machine, core):
    start(machine, core, ACCEL_MOUNT_MATRIX="-1, 0, 0; 0, -1, 0; 0, 0, -1")
    client = machine.claimant(reading="bottom-up")
    core.hold("left-up")
    client.await_signal(ORIENTATION, "right-up")


def test_two_nodes_give_each_sensor_once_and_an_absent_one_is_no_fault(machine, core):
    core.refusals["compass"] = "absent compass"
    add_node(machine, core.path, "fastrpc-sdsp")
    start(machine, core)
    assert listed(machine) == ["accelerometer-chip", "light-chip", "proximity-chip"]
    assert "cannot" not in machine.daemon.output()


def test_of_two_nodes_the_same_gives_the_matrix_at_every_start(machine, core):
    add_node(machine, core.path, "fastrpc-sdsp", ACCEL_MOUNT_MATRIX="-1, 0, 0; 0, -1, 0; 0, 0, -1")
    add_node(machine, core.path)
    for _ in range(8):
        machine.start_daemon()
        machine.claimant(reading="bottom-up")
        machine.stop_daemon()


@pytest.mark.parametrize("refusal", ["error not yet", "absent accelerometer"])
def test_a_kind_that_comes_up_after_the_others_is_found(machine, core, refusal):
    core.refusals["accelerometer"] = refusal
    start(machine, core, "Compass")
    light = machine.claimant("Light", 100)
    core.refusals = {}
    machine.observer.await_property(PRESENCE["Accelerometer"], True)
    machine.claimant().turn(core, "left-up")
    assert light.get("LightLevel") == 100
    assert [core.requests.count(f"{verb} light") for verb in ("describe", "read")] == [1, 1]


def test_a_dsp_that_comes_up_late_is_found(machine, core):
    core.refusals = dict.fromkeys(KINDS, "error SSC QMI Service not found")
    add_node(machine, core.path)
    daemon = machine.start_daemon()
    wait_for(lambda: len(core.requests) > len(KINDS), "a second probe")
    core.refusals = {}
    for presence in PRESENCE.values():
        machine.observer.await_property(presence, True)
    assert daemon.output().count("SSC QMI Service not found") == 1
    machine.claimant().turn(core, "left-up")


def test_one_kind_that_fails_costs_no_other(machine, core):
    core.refusals["accelerometer"] = "error \x1b[2Jbroken"
    start(machine, core, "Compass")
    assert listed(machine) == ["light-chip", "proximity-chip", "compass-chip"]
    assert "broken" in machine.daemon.output() and "\x1b" not in machine.daemon.output()


@pytest.mark.parametrize(("fault", "cause"), [("kill", "has ended"), ("hang", "has sent nothing")])
def test_a_helper_that_dies_or_hangs_is_replaced(machine, core, fault, cause):
    start(machine, core)
    client = machine.claimant()
    getattr(core, fault)("accelerometer")
    machine.daemon.await_output(cause, 60)
    client.turn(core, "left-up")
    assert core.requests.count("read accelerometer") == 2


def test_the_death_of_a_helper_that_had_nothing_to_send_is_noticed(machine, core):
    start(machine, core)
    client = machine.claimant("Light", 100)
    client.listen(HOLD)
    core.kill("light")
    core.values["light"] = "900"
    client.await_signal("LightLevel", 900)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"sample 1 2\n", "2 numbers"),
        (b"sample nan 0 0\n", '"sample nan 0 0"'),
        (b"\xff\x1b[2J\n", "upright-ssc sent"),
        (b"x" * 2000, "more than 512 bytes"),
        (b"error a coprocessor has stopped\n", "a coprocessor has stopped"),
    ],
    ids=["short", "nan", "binary", "endless", "error"],
)
def test_a_bad_line_is_named_and_reading_goes_on(machine, core, data, cause):
    start(machine, core)
    client = machine.claimant()
    core.reader("accelerometer").sendall(data)
    machine.daemon.await_output(cause)
    client.turn(core, "left-up")
    assert "\x1b" not in machine.daemon.output()


def test_a_node_that_goes_ends_its_helpers(machine, core):
    node = add_node(machine, core.path)
    machine.start_daemon()
    client = machine.claimant()
    node.unplug()
    client.await_property("HasAccelerometer", False)
    wait_until_equal(lambda: core.readers, {}, "the running helpers")


def test_doctor_finds_the_sensor(machine, core):
    start(machine, core)
    assert (
        "accelerometer-chip (fastrpc-adsp), read by events"
        in machine.uprightctl("doctor", status=None).stdout
    )


@pytest.mark.parametrize("socket", [None, "missing"], ids=["not-installed", "not-listening"])
def test_doctor_names_the_helper_where_there_is_a_dsp_and_no_sensor(machine, socket):
    add_node(machine, socket and machine.folder / socket)
    machine.start_daemon()
    assert "upright-ssc" in machine.uprightctl("doctor", status=1).stdout
