"""uprightctl status, monitor and sensors."""

import json
import signal

import pytest

from Support.names import CLAIM_ACTION, DIAGNOSTICS, ROTATION
from Support.programs import UPRIGHTCTL, stock_daemon
from Support.rotation import TALL
from Support.waiting import wait_for


def as_json(machine, *words):
    return json.loads(machine.uprightctl(*words, "--json").stdout)


def await_event(monitor, count=1, **fields):
    def matches():
        events = [json.loads(line) for line in monitor.output().split("\n")[:-1]]
        return sum(fields.items() <= event.items() for event in events) >= count

    wait_for(matches, f"{count} of {fields}")


def test_status_shows_live_values_with_no_other_claimant(machine):
    machine.add_accelerometer("left-up")
    machine.add_light(320)
    machine.add_compass(45)
    machine.start_daemon()
    status = as_json(machine, "status")
    assert status["accelerometer"] == {"orientation": "left-up", "tilt": "vertical"}
    assert status["light"] == {"level": 320, "unit": "lux"}
    assert (status["proximity"], status["compass"]) == (None, {"heading": 45})
    assert (status["daemon"], status["live"], status["rotation"]["interface"]) == (
        "upright",
        True,
        "portrait",
    )
    text = machine.uprightctl("status").stdout
    assert "held left edge up" in text
    assert "320.0 lux" in text


def test_status_says_when_its_values_are_not_live(machine):
    machine.add_accelerometer()
    machine.start_daemon()
    machine.polkit.deny(action=CLAIM_ACTION)
    done = machine.uprightctl("status", "--json")
    assert json.loads(done.stdout)["live"] is False
    assert "SSH" in done.stderr


def test_status_shows_a_reason_as_text(machine):
    machine.start_daemon()
    machine.client().call(ROTATION, "Restrict", "ass", ["portrait"], 'a "gamé" \x1b[2J\n😀')
    assert "\x1b" not in machine.uprightctl("status").stdout
    reason = as_json(machine, "status")["restrictions"][0]["reason"]
    assert reason.startswith('a "gamé"')
    assert reason.endswith("😀")


def test_the_session_bus_is_chosen_by_flag(machine):
    machine.start_daemon("--session", "--simulate")
    assert as_json(machine, "status", "--session")["accelerometer"]["orientation"]
    machine.uprightctl("status", status=1)


def test_monitor_waits_for_the_daemon_and_outlives_it(machine):
    accelerometer = machine.add_accelerometer()
    monitor = machine.spawn(UPRIGHTCTL, "monitor", "--json")
    await_event(monitor, event="daemon", running=False)
    machine.start_daemon()
    await_event(monitor, event="accelerometer", orientation="normal")
    accelerometer.hold("left-up")
    await_event(monitor, event="rotation", interface="portrait", last_rotation="clockwise")
    machine.stop_daemon(signal.SIGKILL)
    await_event(monitor, 2, event="daemon", running=False)
    machine.start_daemon()
    await_event(monitor, 2, event="daemon", running=True)
    accelerometer.hold("right-up")
    await_event(monitor, event="accelerometer", orientation="right-up")
    machine.add_light(55)
    await_event(monitor, event="light", present=True, level=55)
    assert monitor.stop(signal.SIGINT) == 0


def claimed(machine):
    claims = machine.observer.call(DIAGNOSTICS, "GetStatus")[0]["Claims"]
    return {kind for kind, claimants in claims.items() if claimants}


def test_a_passive_monitor_claims_nothing_and_follows_another_claimant(machine):
    accelerometer = machine.add_accelerometer()
    machine.add_light()
    machine.start_daemon()
    monitor = machine.spawn(UPRIGHTCTL, "monitor", "--json", "--passive")
    await_event(monitor, event="rotation", locked=False)
    assert (claimed(machine), machine.polkit.questions) == (set(), [])
    desktop = machine.claimant()
    accelerometer.hold("left-up")
    await_event(monitor, event="accelerometer", orientation="left-up")
    desktop.call(ROTATION, "Lock")
    await_event(monitor, event="rotation", screen="left-up", locked=True)
    assert "level" not in monitor.output()


@pytest.mark.parametrize(
    ("flags", "kinds", "others"),
    [
        (["--accel"], {"accelerometer"}, {"daemon", "rotation"}),
        (["--light", "--proximity", "--compass"], {"light", "proximity", "compass"}, {"daemon"}),
    ],
)
def test_flags_choose_what_monitor_claims_and_shows(machine, flags, kinds, others):
    machine.start_daemon()
    monitor = machine.spawn(UPRIGHTCTL, "monitor", "--json", *flags)
    await_event(monitor, event="daemon")
    assert claimed(machine) == kinds
    assert monitor.stop() == 0
    assert {json.loads(line)["event"] for line in monitor.output().splitlines()} == kinds | others


@pytest.mark.parametrize(
    ("config", "pose", "shape"),
    [
        ("", "held left edge up", "portrait"),
        (TALL, "held left edge up", "landscape"),
        ("[Rotation]\nPanelShape=portrait\nPanelOrientation=left-up", "upright", "landscape"),
    ],
)
def test_status_says_the_pose_once_and_in_plain_words(machine, config, pose, shape):
    machine.add_accelerometer("left-up")
    machine.start_daemon(config=config)
    machine.client().claim()
    text = machine.uprightctl("status").stdout
    rows = dict(row.split(maxsplit=1) for row in text.splitlines())
    assert (rows["Device"], rows["Screen"]) == (pose, f"{shape}, as the device is held")
    assert not any(word in text for word in ("left-up", "landscape-", "normal"))
    assert as_json(machine, "status")["rotation"]["screen"] == "left-up"


def test_a_light_sensor_without_a_reading_is_not_shown_as_dark(machine):
    light = machine.add_light(in_illuminance_input="junk")
    machine.start_daemon()
    assert as_json(machine, "status")["light"]["level"] is None
    assert "lux" not in machine.uprightctl("status").stdout
    monitor = machine.spawn(UPRIGHTCTL, "monitor", "--json", "--light")
    await_event(monitor, event="light", present=True, level=None)
    assert '"level":0' not in monitor.output()
    light.report(0)
    await_event(monitor, event="light", level=0)


def test_monitor_fails_when_refused(machine):
    machine.start_daemon()
    machine.polkit.deny()
    assert CLAIM_ACTION in machine.uprightctl("monitor", status=1).stderr


def test_monitor_fails_when_the_bus_goes(machine):
    monitor = machine.spawn(UPRIGHTCTL, "monitor")
    monitor.await_output("waiting")
    machine.system_bus.close()
    assert monitor.await_exit() == 1
    assert "bus is lost" in monitor.output()


def test_status_and_monitor_work_with_iio_sensor_proxy(machine):
    accelerometer = machine.add_accelerometer("left-up")
    machine.start_daemon(program=stock_daemon())
    monitor = machine.spawn(UPRIGHTCTL, "monitor", "--json")
    await_event(monitor, orientation="left-up")
    status = as_json(machine, "status")
    assert (status["daemon"], status["rotation"]) == ("iio-sensor-proxy", None)
    assert status["accelerometer"]["orientation"] == "left-up"
    accelerometer.hold("bottom-up")
    await_event(monitor, orientation="bottom-up")
    assert "iio-sensor-proxy is running" in machine.uprightctl("lock", status=1).stderr


def test_sensors_are_listed_alike_with_and_without_the_daemon(machine):
    machine.add_accelerometer(properties={"ACCEL_LOCATION": "base"})
    machine.add_accelerometer(name="kxcj9", properties={"ACCEL_MOUNT_MATRIX": "0, 1, 0; -1, 0, 0; 0, 0, 1"})
    alone = as_json(machine, "sensors")
    assert alone["from_daemon"] is False
    assert {s["role"]: s["matrix_origin"] for s in alone["sensors"]} == {
        "in-use": "udev",
        "ignored": "default",
    }
    machine.start_daemon()
    assert as_json(machine, "sensors") == {**alone, "from_daemon": True}


def test_sensors_shows_claimants_and_activity(machine):
    machine.add_accelerometer()
    machine.start_daemon()
    monitor = machine.spawn(UPRIGHTCTL, "monitor")
    monitor.await_output("normal")
    [sensor] = as_json(machine, "sensors")["sensors"]
    assert (sensor["running"], sensor["gravity"], sensor["failed_reads"]) == (True, 9.8, 0)
    assert f"uprightctl (process {monitor.pid})" in machine.uprightctl("sensors").stdout


def test_sensors_tries_a_configuration(machine):
    machine.add_accelerometer()
    machine.config_file.write_text("[Accelerometer]\nSensor=off\nSensitivty=quick\n")
    done = machine.uprightctl("sensors", "--config", machine.config_file)
    assert "ignored: the configuration switches this kind off" in done.stdout
    assert "upright.conf:3" in done.stderr
    assert "No such file" in machine.uprightctl("sensors", "--config", "missing.conf", status=1).stderr
