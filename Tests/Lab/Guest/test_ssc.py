"""The installed upright and upright-ssc packages, under systemd, on libssc's mock of the DSP.

Tests/Distributions runs this from a sid root. Each test builds on the one before.
"""

import contextlib
import json
import os
import signal
from pathlib import Path

import pytest

from Lab.Guest.kernel import PROBING, run
from Lab.Guest.system import SYSTEM_BUS
from Lab.Guest.systemd import Unit, User, output
from Support.client import Client
from Support.names import NAME, ORIENTATION, PRESENCE, READING
from Support.waiting import wait_for, wait_until_equal

UPRIGHT, MOCK = Unit("upright.service"), Unit("ssc-mock.service")
MOCK_FOLDER = Path("/usr/lib/python3/dist-packages/ssc_server")


def start_mock(acceleration):
    """Its files list the measurements that it sends in a loop. The compass keeps its own."""
    for name, values in (
        ("accelerometer", {"acceleration": acceleration}),
        ("light", {"intensity": [320.0, 0.0]}),
        ("proximity", {"near": 1}),
    ):
        file = MOCK_FOLDER / f"data/sensor-{name}.json"
        sensor = json.loads(file.read_text())
        sensor["measurements"] = [sensor["measurements"][0] | values]
        file.write_text(json.dumps(sensor))
    # Its generated modules import each other by their bare names.
    server = "env", f"PYTHONPATH={MOCK_FOLDER}", "/usr/libexec/installed-tests/libssc/ssc-server"
    run(
        "systemd-run", "--collect", "--unit", MOCK.name, "-pKillSignal=KILL", "-pStandardOutput=null", *server
    )


def helpers():
    rows = output("systemctl", "list-units", "--plain", "--no-legend", "--state=running", "upright-ssc@*")
    return [Unit(row.split()[0]) for row in rows.splitlines()]


@pytest.fixture(scope="module")
def client():
    with contextlib.closing(Client(SYSTEM_BUS)) as client:
        yield client
    print(UPRIGHT.log(), Unit("upright-ssc@*").log(), MOCK.log(), sep="\n")


def test_a_fastrpc_node_starts_the_daemon_which_waits_for_the_dsp(client):
    run("modprobe", "qrtr")
    assert UPRIGHT["ActiveState"] == Unit("upright-ssc.socket")["ActiveState"] == "inactive"
    # No such driver exists for this machine, so another misc device stands in.
    rules = Path("/usr/lib/udev/rules.d/99-upright-ssc.rules")
    rules.write_text(rules.read_text().replace("fastrpc-adsp", "uhid"))
    run("udevadm", "control", "--reload")
    run("modprobe", "uhid")
    wait_for(lambda: client.owner_of(NAME), "the daemon to start", PROBING)
    wait_for(lambda: "cannot list" in UPRIGHT.log(), "the daemon to miss the DSP", PROBING)
    # Upright, in Android's axes.
    start_mock([0.0, 9.81, 0.0])
    for presence in PRESENCE.values():
        wait_until_equal(lambda presence=presence: client.get(presence), True, presence, 3 * PROBING)


@pytest.mark.parametrize(("sensor", "reading"), [("Light", 320), ("Proximity", True)])
def test_a_helper_runs_while_its_sensor_is_claimed(client, sensor, reading):
    client.claim(sensor).await_signal(READING[sensor], reading, PROBING)
    assert len(helpers()) == 1
    client.release(sensor)
    wait_until_equal(helpers, [], "the running helpers")


def test_the_compass_gives_the_mocks_headings(client):
    client.claim("Compass")
    assert client.read_until(lambda: len({h for h in client.heard("CompassHeading") if h >= 0}) > 1, PROBING)
    client.release("Compass")
    wait_until_equal(helpers, [], "the running helpers")


def test_the_accelerometer_is_mapped_from_androids_axes(client):
    client.claim().await_signal(ORIENTATION, "normal", PROBING)


def test_only_the_helper_may_reach_the_dsp_and_only_the_daemon_the_helper():
    (helper,) = helpers()
    assert "QIPCRTR" not in output("systemctl", "cat", UPRIGHT.name)
    assert helper["RestrictAddressFamilies"] == "AF_QIPCRTR"
    assert Path("/proc", helper["MainPID"]).stat().st_uid != 0
    print(output("systemd-analyze", "security", "--threshold=25", helper.name).splitlines()[-1])
    assert User("stranger").attempt("test", "-w", "/run/upright-ssc.socket") != "ok"


def test_a_killed_helper_is_replaced():
    (first,) = helpers()
    os.kill(int(first["MainPID"]), signal.SIGKILL)
    wait_for(lambda: [helper for helper in helpers() if helper.name != first.name], "another helper", PROBING)


def test_a_claim_outlasts_a_restart_of_the_dsp(client):
    run("systemctl", "stop", MOCK.name)
    start_mock([-9.81, 0.0, 0.0])
    client.await_signal(ORIENTATION, "left-up", 3 * PROBING)
    assert "accelerometer-mock (uhid), read by events" in output("sh", "-c", "uprightctl doctor || true")


def test_the_step_before_a_removal_stops_all_of_it():
    run("/usr/libexec/upright/upright-setup", "stop")
    assert helpers() == []
    assert not Path("/run/upright-ssc.socket").exists()
