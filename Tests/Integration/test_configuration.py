"""Each setting's effect on the running daemon, and reloading. The syntax has unit tests."""

import signal

import pytest

from Support.connection import BusError
from Support.names import DIAGNOSTICS, ORIENTATION, PRESENCE, TILT
from Support.waiting import wait_until_equal

QUARTER_TURN = "[Accelerometer]\nMountMatrix=0, -1, 0; 1, 0, 0; 0, 0, 1\n"


def reload(machine, text):
    machine.config_file.write_text(text)
    machine.daemon.send_signal(signal.SIGHUP)


def test_a_reload_applies_a_matrix_and_takes_it_back_without_dropping_a_claim(machine):
    machine.add_accelerometer("normal")
    machine.start_daemon(config="")
    client = machine.claimant()
    reload(machine, QUARTER_TURN)
    client.await_signal(ORIENTATION, "left-up")
    reload(machine, "")
    client.await_signal(ORIENTATION, "normal")
    assert client.heard(ORIENTATION) == ["left-up", "normal"]


def test_the_tilt_sign_swaps_the_faces(machine):
    machine.add_accelerometer("face-up")
    machine.start_daemon(config="[Accelerometer]\nTiltSign=-1")
    machine.client().claim().await_signal(TILT, "face-down")


def test_a_sensor_is_chosen_by_the_id_that_the_daemon_reports(machine):
    machine.add_accelerometer("normal")
    base = machine.add_accelerometer("left-up", label="accel-base")
    machine.start_daemon(config="")
    client = machine.claimant()
    (ignored,) = [s for s in client.call(DIAGNOSTICS, "ListSensors")[0] if s["Role"] == "ignored"]
    reload(machine, f"[Accelerometer]\nSensor={ignored['Id']}")
    client.await_signal(ORIENTATION, "left-up")
    client.turn(base, "bottom-up")


@pytest.mark.parametrize("kind", PRESENCE)
def test_each_kind_can_be_switched_off_and_on_again(machine, kind):
    for add in machine.add_accelerometer, machine.add_light, machine.add_proximity, machine.add_compass:
        add()
    machine.start_daemon(config=f"[{kind}]\nSensor=off")
    client = machine.client()
    assert [other for other in PRESENCE if not client.get(PRESENCE[other])] == [kind]
    reload(machine, "")
    client.await_signal(PRESENCE[kind], True)


def test_forcing_polling_switches_a_running_buffer_off(machine):
    accelerometer = machine.add_accelerometer(buffered=True)
    machine.start_daemon(config="")
    client = machine.claimant()
    accelerometer.await_buffer(on=True)
    reload(machine, "[Accelerometer]\nForcePolling=yes")
    accelerometer.await_buffer(on=False)
    client.turn(accelerometer, "left-up")


def test_a_threshold_makes_a_proximity_sensor_of_one_that_has_none(machine):
    machine.add_device("iio", "iio:device0", {"name": "prox", "in_proximity_raw": 40})
    machine.start_daemon(config="[Proximity]\nThreshold=40")
    machine.claimant("Proximity", True)


def test_without_smoothing_a_small_change_of_light_is_signalled(machine):
    light = machine.add_light(100)
    machine.start_daemon(config="[Light]\nSmoothing=off")
    client = machine.claimant("Light", 100)
    light.report(101)
    client.await_signal("LightLevel", 101)


def test_a_kiosk_needs_no_polkit_until_the_waiver_goes(machine):
    machine.add_accelerometer()
    machine.stop_polkit()
    machine.start_daemon(config="[Authorization]\nRequirePolkit=no")
    machine.claimant()
    reload(machine, "")
    machine.daemon.await_output("Reloaded")
    with pytest.raises(BusError, match="AccessDenied"):
        machine.client().claim()


def test_a_faulty_line_is_logged_and_the_rest_applies(machine):
    machine.add_accelerometer("normal")
    machine.start_daemon(config=QUARTER_TURN + "Sensitivty=quick\n")
    machine.claimant(reading="left-up")
    assert f'{machine.config_file}:3: ignoring the unknown key "Sensitivty"' in machine.daemon.output()


@pytest.mark.parametrize("fault", ["missing", "too large", "bad value"])
def test_a_failed_reload_keeps_the_running_settings(machine, fault):
    accelerometer = machine.add_accelerometer("normal")
    machine.start_daemon(config=QUARTER_TURN)
    client = machine.claimant(reading="left-up")
    if fault == "missing":
        machine.config_file.unlink()
        machine.daemon.send_signal(signal.SIGHUP)
    else:
        reload(machine, "#\n" * 40_000 if fault == "too large" else "[Accelerometer]\nMountMatrix=1, 0")
    wait_until_equal(
        lambda: len(client.call(DIAGNOSTICS, "GetStatus")[0]["ConfigurationProblems"]), 1, "faults"
    )
    accelerometer.hold("left-up")
    client.await_signal(ORIENTATION, "bottom-up")


def test_a_named_file_that_is_missing_stops_the_daemon(machine):
    daemon = machine.spawn_daemon("--config", machine.config_file)
    assert daemon.await_exit() == 1
    assert f"{machine.config_file}: No such file or directory" in daemon.output()


def test_a_misspelt_sensor_is_logged(machine):
    machine.add_light()
    machine.start_daemon(config="[Light]\nSensor=atuo").await_output('asks for "atuo" (did you mean auto?)')
