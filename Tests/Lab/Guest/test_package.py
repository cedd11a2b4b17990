"""The life of the package on one machine, with systemd as PID 1. Each test builds on the one before."""

import contextlib
import os
import signal
from pathlib import Path

import pytest

from Lab.Guest.hid import HidAccelerometer, HidCompass, HidHub, HidLight, HidPresence
from Lab.Guest.i2c import I2cAccelerometer
from Lab.Guest.kernel import PROBING, run
from Lab.Guest.rules import IIO_SENSORS, starts_the_service
from Lab.Guest.system import NEAR_LEVEL_RULE, SYSTEM_BUS, install_policies, running_service
from Lab.Guest.systemd import (
    SERVICE_POLICY,
    Session,
    Unit,
    User,
    changed_files,
    install_package,
    output,
    set_up_dpkg,
)
from Lab.Guest.uinput import SW_FRONT_PROXIMITY, SW_TABLET_MODE, InputAccelerometer, Switch
from Support.client import Client
from Support.names import BUS, COMPASS, FULL_TURN, NAME, PRESENCE, READING, ROTATION, SENSORS
from Support.programs import PROJECT
from Support.waiting import wait_for

UPRIGHT, STOCK = Unit("upright.service"), Unit("iio-sensor-proxy.service")
CALIBRATION = Path("/etc/udev/hwdb.d/61-sensor-local.hwdb")
CLAIM, LOCK = ("busctl", "call", *SENSORS, "ClaimAccelerometer"), ("busctl", "call", *ROTATION, "Lock")
REFUSED = "Access denied"


def owner(client):
    """The program that has the name."""
    wait_for(lambda: client.owner_of(NAME), "the name to be taken", PROBING)
    return Path(f"/proc/{client.call(BUS, 'GetConnectionUnixProcessID', 's', NAME)[0]}/exe").readlink().name


def claim(client, sensor="Accelerometer", reading="normal"):
    UPRIGHT.await_active()
    client.await_property(PRESENCE[sensor], True)
    client.claim(sensor).await_signal(READING[sensor], reading)
    return client


def stop():
    run("systemctl", "stop", UPRIGHT.name)
    run("systemctl", "reset-failed")


@pytest.fixture(scope="module", autouse=True)
def files_before():
    set_up_dpkg(Path("dpkg"))
    Path("/etc/udev/rules.d").mkdir(parents=True)
    Path("/etc/udev/rules.d/61-lab.rules").write_text(NEAR_LEVEL_RULE)
    for name in "first", "second", "remote", "geoclue":
        User(name)
    install_package("iio-sensor-proxy")
    run("systemctl", "reload", "dbus")
    run("udevadm", "control", "--reload")
    run("systemctl", "start", "polkit")
    return changed_files()


@pytest.fixture
def client():
    with contextlib.closing(Client(SYSTEM_BUS)) as client:
        yield client
    print(UPRIGHT.log())


def test_it_takes_over_from_a_running_iio_sensor_proxy(client):
    accelerometer = HidAccelerometer()
    with HidHub(accelerometer):
        STOCK.await_active()
        assert owner(client) == "iio-sensor-proxy"
        install_package("upright")
        assert owner(client) == "uprightd"
        assert (STOCK["ActiveState"], UPRIGHT["ActiveState"]) == ("inactive", "active")
        claim(client).turn(accelerometer, "left-up")
        assert accelerometer.buffer_is_on()
        properties = output("udevadm", "info", accelerometer.sysfs).splitlines()
        assert "E: IIO_SENSOR_PROXY_TYPE=iio-poll-accel iio-buffer-accel" in properties
        assert "E: UPRIGHT_SENSOR=1" in properties


def test_the_daemon_is_confined():
    process = Path("/proc", UPRIGHT["MainPID"])
    status = dict(line.split(":\t") for line in (process / "status").read_text().splitlines())
    assert set(status["Uid"].split()) == {output("id", "-u", "_upright")}
    assert (int(status["CapBnd"], 16), status["NoNewPrivs"], status["Seccomp"]) == (0, "1", "2")
    for folder in "/", "/usr", "/sys":
        mounts = output("findmnt", "--task", process.name, "--noheadings", "--output=VFS-OPTIONS", folder)
        assert mounts.split()[-1].startswith("ro,"), folder
    # This fails above 2.5.
    Path("/out/security.txt").write_text(
        output("systemd-analyze", "security", "--threshold=25", UPRIGHT.name)
    )


def test_the_rules_know_every_kind_of_source_and_nothing_else():
    for attributes in IIO_SENSORS:
        assert starts_the_service("iio:device0", "iio", attributes), attributes
    assert starts_the_service("applesmc.768", "platform", ["light"])
    assert starts_the_service("hwmon0", "hwmon", ["device/light"])
    assert not starts_the_service("iio:device0", "iio", ["in_voltage0_raw", "in_accel_x_raw"])
    assert not starts_the_service("hwmon0", "hwmon", ["temp1_input"])


def test_input_devices_start_it_and_only_sensors_become_its_own(client):
    stop()
    with Switch(SW_TABLET_MODE):
        assert UPRIGHT["ActiveState"] == "inactive"
        assert {node.owner() for node in Path("/dev/input").glob("event*")} == {"root"}
    with Switch(SW_FRONT_PROXIMITY) as switch:
        switch.set(True)
        claim(client, "Proximity", True)
    stop()
    modules = (line.split()[0] for line in Path("/proc/modules").read_text().splitlines())
    run("rmmod", *(name for name in modules if name.startswith(("hid_sensor", "industrialio", "kfifo"))))
    assert "iio" not in Path("/proc/devices").read_text()
    with InputAccelerometer() as accelerometer:
        claim(client).turn(accelerometer, *FULL_TURN)
        assert {node.group() for node in Path("/dev/input").glob("event*")} == {"input"}


def test_a_hub_is_read_though_the_kernel_had_no_iio_when_it_started(client):
    accelerometer = HidAccelerometer()
    with HidHub(accelerometer):
        claim(client).turn(accelerometer, "left-up")
        assert accelerometer.buffer_is_on()


def test_a_hub_starts_it_and_is_read_through_its_buffers(client):
    stop()
    sensors = accelerometer, light, _ = HidAccelerometer(), HidLight(), HidCompass()
    presence = HidPresence()
    with HidHub(*sensors, presence):
        frequency = accelerometer.sysfs / "in_accel_sampling_frequency"
        frequency.write_text("1")
        claim(client).turn(accelerometer, *FULL_TURN)
        assert float(frequency.read_text()) > 1
        claim(client, "Light", pytest.approx(100))
        claim(client, "Compass", pytest.approx(90))
        light.set(640)
        client.await_signal("LightLevel", pytest.approx(640))
        presence.set(True)
        claim(client, "Proximity", True)
        assert all(sensor.buffer_is_on() for sensor in sensors)
        stop()
        assert not any(sensor.buffer_is_on() for sensor in sensors)
        assert UPRIGHT["Result"] == "success"


def test_an_i2c_chip_starts_it_and_a_reload_keeps_the_claim(client):
    configuration = Path("/etc/upright/upright.conf")
    sample = configuration.read_text()
    with I2cAccelerometer("mxc4005") as accelerometer:
        claim(client).turn(accelerometer, "left-up")
        configuration.write_text("[Accelerometer]\nMountMatrix=-1,0,0;0,-1,0;0,0,1\n")
        run("systemctl", "reload", UPRIGHT.name)
        client.await_signal(READING["Accelerometer"], "right-up")
    configuration.write_text(sample)
    run("systemctl", "reload", UPRIGHT.name)


def test_polkit_allows_only_the_session_in_front_and_its_lock_binds_no_other(client):
    first, second = Session("first", 1), Session("second", 2)
    first.come_to_front()
    for call in CLAIM, LOCK:
        assert REFUSED in second.attempt(*call)
        assert REFUSED in User("remote").attempt(*call)
        assert client.get("Locked", ROTATION) is False
        assert first.attempt(*call) == "ok"
    assert client.get("Locked", ROTATION) is True
    samples = ROTATION.destination, "/org/upright/Diagnostics1", "org.upright.Diagnostics1", "StartSamples"
    assert REFUSED in first.attempt("busctl", "call", *samples)

    second.come_to_front()
    client.await_property("Locked", False, ROTATION)
    assert second.attempt(*CLAIM) == "ok"
    assert REFUSED in first.attempt(*CLAIM)
    with InputAccelerometer() as accelerometer:
        claim(client).turn(accelerometer, "left-up")
    first.come_to_front()
    client.await_property("Locked", True, ROTATION)
    assert first.attempt("busctl", "call", *ROTATION, "Unlock") == "ok"


def test_a_user_cannot_own_the_names_and_geoclue_may_claim_the_compass():
    user = User("remote")
    for name in NAME, ROTATION.destination:
        assert REFUSED in user.attempt("busctl", "call", *BUS, "RequestName", "su", name, 2)
    assert user.attempt("busctl", "get-property", *COMPASS, "HasCompass") == "ok"
    assert User("geoclue").attempt("busctl", "call", *COMPASS, "ClaimCompass") == "ok"


def test_it_comes_back_after_a_kill_with_the_buffer_on(client):
    accelerometer = HidAccelerometer()
    with HidHub(accelerometer):
        claim(client)
        assert accelerometer.buffer_is_on()
        before = client.owner_of(NAME)
        os.kill(int(UPRIGHT["MainPID"]), signal.SIGKILL)
        wait_for(lambda: client.owner_of(NAME) not in (None, before), "a new daemon", PROBING)
        accelerometer.await_buffer(on=False)
        claim(client).turn(accelerometer, "left-up")
        assert accelerometer.buffer_is_on()


def test_the_way_back_and_taking_over_from_a_daemon_that_dpkg_may_not_stop(client):
    with HidHub(HidAccelerometer()):
        # What apt does, and then what docs/migrating.md says.
        run("dpkg", "--remove", "upright")
        install_package("iio-sensor-proxy")
        run("udevadm", "trigger", "--settle", "--subsystem-match=iio")
        run("systemctl", "start", STOCK.name)
        assert owner(client) == "iio-sensor-proxy"
        SERVICE_POLICY.write_text("#!/bin/sh\nexit 101\n")
        SERVICE_POLICY.chmod(0o755)
        install_package("upright")
        SERVICE_POLICY.unlink()
        assert owner(client) == "uprightd"


def test_an_upgrade_restarts_it_and_a_purge_leaves_only_the_calibration(client, files_before):
    CALIBRATION.parent.mkdir(exist_ok=True)
    CALIBRATION.write_text("sensor:modalias:acpi:LAB0001*\n ACCEL_MOUNT_MATRIX=0, 1, 0; -1, 0, 0; 0, 0, 1\n")
    accelerometer = HidAccelerometer()
    with HidHub(accelerometer), Switch(SW_FRONT_PROXIMITY):
        before = UPRIGHT["MainPID"]
        install_package("upright")
        assert UPRIGHT["MainPID"] != before
        claim(client).turn(accelerometer, "left-up")
        user = output("id", "-u", "_upright")

        run("dpkg", "--purge", "upright")
        assert not client.owner_of(NAME) and not accelerometer.buffer_is_on()
        assert (UPRIGHT["LoadState"], UPRIGHT["ActiveState"]) == ("not-found", "inactive")
        left = {path for path in changed_files() - files_before if not path.is_relative_to("/var/lib/dpkg")}
        assert left == {CALIBRATION}
        assert output("find", "/dev", accelerometer.sysfs, "-uid", user) == ""
        assert "upright" not in output("cat", "/etc/passwd", "/etc/group")
        assert "upright" not in output("udevadm", "info", accelerometer.sysfs)


def test_make_install_starts_it_too_and_make_uninstall_leaves_nothing(client):
    accelerometer = HidAccelerometer()
    with HidHub(accelerometer):
        before = changed_files()
        run("make", "-C", PROJECT, "install")
        claim(client).turn(accelerometer, "left-up")
        assert accelerometer.buffer_is_on()
        assert "/usr/local/bin/uprightd" in UPRIGHT["ExecStart"]
        run("make", "-C", PROJECT, "uninstall")
        assert not client.owner_of(NAME)
        assert changed_files() == before


def test_root_can_run_the_daemon_by_hand_where_the_user_does_not_exist():
    assert "_upright" not in Path("/etc/passwd").read_text()
    install_policies()
    with running_service() as service, InputAccelerometer() as accelerometer:
        service.claim().turn(accelerometer, "left-up")
