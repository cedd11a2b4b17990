"""org.upright.Hinge1. The switch needs uinput: see Lab/Guest/test_hinge.py."""

import json
import os
import signal

import pytest
from gi.repository import GLib

from Support.convertible import HINGE, IDENTITY, MOUNTED, Convertible, claim_hinge, reading
from Support.logind import MANAGER
from Support.names import CLAIM_ACTION, DIAGNOSTICS, ERROR, HINGE_CALIBRATION, MOTION_ACTION
from Support.waiting import HOLD

INTEL = {
    "name": "hinge",
    "in_angl_scale": "0.017453293",
    **{f"in_angl{index}_label": label for index, label in enumerate(("hinge", "screen", "keyboard"))},
    **{f"in_angl{index}_raw": 110 for index in range(3)},
}
CHROMEBOOK = {"name": "cros-ec-lid-angle", "in_angl_raw": 110}


def add_angle_sensor(machine, attributes):
    return machine.add_device("iio", "iio:device7", attributes)


def properties(client):
    return [client.get(name, HINGE) for name in ("Available", "TabletMode", "Angle")]


def fold(machine, laptop):
    client = claim_hinge(machine)
    laptop.fold()
    client.await_signal("TabletMode", True)
    return client


@pytest.fixture
def laptop(machine):
    laptop = Convertible(machine)
    machine.start_daemon(config="")
    return laptop


@pytest.mark.parametrize("buffered", [False, True], ids=["polled", "reporting changes"])
def test_claimants_alone_are_told_of_a_fold_and_an_unfold(machine, buffered):
    laptop = Convertible(machine, buffered=buffered)
    machine.start_daemon()
    bystander, client = machine.client(), claim_hinge(machine)
    client.await_signal("Angle", 110)
    laptop.fold()
    client.await_signal("TabletMode", True)
    assert properties(client) == [True, True, 290]
    laptop.open()
    client.await_signal("TabletMode", False)
    assert client.heard("TabletMode") == [False, True, False]
    assert bystander.heard("TabletMode") == []


def test_the_base_is_read_only_while_the_hinge_is_claimed(machine, laptop):
    machine.claimant()
    laptop.base.await_rest()
    client = fold(machine, laptop)
    client.call(HINGE, "Release")
    laptop.base.await_rest()
    assert properties(client) == [True, False, -1]


def test_both_kinds_of_request_need_polkit(machine, laptop):
    machine.polkit.deny(action=CLAIM_ACTION)
    machine.polkit.deny(action=MOTION_ACTION)
    for call in (HINGE, "Claim"), (DIAGNOSTICS, "StartHingeSamples"):
        assert machine.client().error_of(*call).name == ERROR + "AccessDenied"
    laptop.base.await_rest()


def test_a_closed_lid_is_a_laptop_and_nothing_is_read(machine, laptop):
    logind = machine.start_logind()
    client = fold(machine, laptop)
    # Without a signal, as in logind 252.
    logind.properties[MANAGER] = {"LidClosed": GLib.Variant("b", True)}
    client.await_signal("TabletMode", False)
    laptop.lid.await_rest()
    laptop.base.await_rest()
    laptop.open()
    logind.properties[MANAGER] = {"LidClosed": GLib.Variant("b", False)}
    client.await_signal("Angle", 110)


@pytest.mark.parametrize("sleeps", [False, True])
def test_closing_the_lid_frees_the_keyboard_of_a_frozen_sensor_for_good(machine, laptop, sleeps):
    logind = machine.start_logind()
    client = fold(machine, laptop)
    for is_closed in True, False:
        logind.properties[MANAGER] = {"LidClosed": GLib.Variant("b", is_closed)}
        if sleeps:
            logind.prepare_for_sleep(is_closed)
        client.await_signal("Angle", 0 if is_closed else 290)
    client.listen(HOLD)
    assert client.heard("TabletMode") == [False, True, False]


def test_it_goes_to_sleep_as_a_laptop(machine, laptop):
    logind = machine.start_logind()
    client = fold(machine, laptop)
    logind.prepare_for_sleep(True)
    client.await_signal("TabletMode", False)
    logind.prepare_for_sleep(False)
    client.await_signal("TabletMode", True)


@pytest.mark.parametrize("half", ["lid", "base"])
@pytest.mark.parametrize(
    "fail",
    [
        lambda chip: chip.unplug(),
        lambda chip: chip.report(0, 0, 0),
        lambda chip: chip.set("in_accel_x_raw", "?"),
        lambda chip: chip.report(0, 0, 1),
        lambda chip: chip.report(2047, 2047, 2047),
    ],
    ids=["unplugged", "zeros", "nonsense", "one count", "saturated"],
)
def test_a_sensor_that_fails_means_laptop(machine, laptop, half, fail):
    client = fold(machine, laptop)
    fail(getattr(laptop, half))
    client.await_signal("TabletMode", False)
    client.await_signal("Angle", -1)


@pytest.mark.parametrize("config", ["", "[Hinge]\nLidSensor={}"], ids=["seen before", "calibrated"])
def test_no_other_accelerometer_stands_in_for_the_lids(machine, config):
    laptop = Convertible(machine)
    machine.add_accelerometer(reading(290), name="other")
    machine.start_daemon(config=config.format("accel-display@gone"))
    client = claim_hinge(machine)
    assert client.get("Available", HINGE) == (not config)
    laptop.lid.unplug()
    client.await_property("Available", False, HINGE)
    client.listen(HOLD)
    assert properties(client) == [False, False, -1]


def test_a_simulated_accelerometer_is_not_paired_with_a_real_one(machine):
    Convertible(machine)
    machine.start_daemon("--simulate")
    assert properties(claim_hinge(machine)) == [False, False, -1]


def test_a_second_accelerometer_counts_only_once_it_is_known_to_be_the_base(machine):
    machine.add_accelerometer(reading(180), name="first", properties=MOUNTED)
    machine.add_accelerometer(reading(110), name="second")
    machine.start_daemon(config="")
    client = claim_hinge(machine)
    assert properties(client) == [False, False, -1]
    machine.config_file.write_text("[Hinge]\nBaseSensor=first\n")
    machine.daemon.send_signal(signal.SIGHUP)
    client.await_signal("TabletMode", True)
    assert properties(client) == [True, True, 290]


@pytest.mark.parametrize(
    ("config", "calibration"),
    [
        ("[Hinge]\nSensor=off", ""),
        ("[Hinge]\nBaseSensor=gone", ""),
        ("[Hinge]\nBaseMatrix=1, 0, 0", ""),
        ("[Hinge]\nSensor=auto", "[Hinge]\nLidOffset=1, 2"),
        ("[Hinges]\nSensor=off", ""),
        ("[Hinge\nSensor=off", ""),
        ("[Hinge]\nSensr=off", ""),
        ("[Hinge]\nSensor off", ""),
        ("[Hinge]\nBaseMatrx=1, 0, 0; 0, 1, 0; 0, 0, 1", ""),
        ("[Tablet]\nBaseOffset=0, 0, 1", ""),
        ("[Light]\nBaseOfset=0, 0, 1", ""),
        pytest.param("#" * 70000, "", id="unreadable"),
    ],
)
def test_it_is_unavailable(machine, config, calibration):
    Convertible(machine).fold()
    if calibration:
        (machine.folder / "hinge-calibration.conf").write_text(calibration)
    machine.start_daemon(config=config)
    assert properties(claim_hinge(machine)) == [False, False, -1]


CALIBRATION = {
    "LidSensor": "accel-display:bmc150_accel",
    "BaseSensor": "accel-base:bmc150_accel",
    "LidMatrix": IDENTITY,
    "BaseMatrix": "1, 0, 0; 0, -1, 0; 0, 0, -1",
    "LidOffset": "0, 0, 0",
    "BaseOffset": "0, 0, 0",
    "LidScale": "1",
    "BaseScale": "1",
}


def save_calibration(machine, keys):
    lines = "".join(f"{key}={value}\n" for key, value in keys.items() if value is not None)
    (machine.folder / "hinge-calibration.conf").write_text("[Hinge]\n" + lines)


@pytest.mark.parametrize("config", ["[Lihgt]\nSensor=off\nnonsense", "[Hinge]\nSensor=auto\nBaseMatrix=auto"])
def test_a_fault_elsewhere_or_a_default_leaves_the_calibration_in_force(machine, config):
    Convertible(machine).fold()
    save_calibration(machine, CALIBRATION)
    machine.start_daemon(config=config)
    claim_hinge(machine).await_signal("Angle", 110)
    assert machine.observer.get("Checked", HINGE_CALIBRATION)


def test_neither_an_overridden_calibration_nor_none_is_a_check(machine, laptop):
    assert machine.observer.get("Available", HINGE)
    assert not machine.observer.get("Checked", HINGE_CALIBRATION)
    save_calibration(machine, CALIBRATION)
    machine.daemon.send_signal(signal.SIGHUP)
    machine.observer.await_signal("Checked", True)
    machine.config_file.write_text(f"[Hinge]\nBaseMatrix={IDENTITY}\n")
    machine.daemon.send_signal(signal.SIGHUP)
    machine.observer.await_signal("Checked", False)


@pytest.mark.parametrize("value", [None, ""], ids=["missing", "empty"])
@pytest.mark.parametrize("key", ["LidSensor", "BaseMatrix", "BaseScale"])
def test_a_calibration_that_lacks_a_key_is_faulty(machine, key, value):
    Convertible(machine).fold()
    save_calibration(machine, CALIBRATION | {key: value})
    machine.start_daemon(config="").await_output(f"lacks {key}")
    assert properties(claim_hinge(machine)) == [False, False, -1]


@pytest.mark.parametrize(
    ("base", "config", "is_hinge"),
    [
        ({}, "", False),
        ({"in_accel_mount_matrix": IDENTITY}, "", False),
        ({}, f"[Accelerometer]\nMountMatrix={IDENTITY}", False),
        ({}, "[Hinge]\nBaseSensor=accel-base:bmc150_accel", False),
        ({"properties": MOUNTED}, "", True),
        ({}, f"[Hinge]\nBaseMatrix={IDENTITY}", True),
    ],
)
def test_a_pair_is_a_hinge_only_if_the_bases_mounting_is_known(machine, base, config, is_hinge):
    machine.add_accelerometer(reading(110), label="accel-display", properties=MOUNTED)
    machine.add_accelerometer(reading(180), label="accel-base", **base)
    machine.start_daemon(config=config)
    assert machine.observer.get("Available", HINGE) is is_hinge


def test_a_reload_does_not_wait_for_a_fifo_as_the_calibration(machine, laptop):
    os.mkfifo(machine.folder / "hinge-calibration.conf")
    machine.daemon.send_signal(signal.SIGHUP)
    machine.daemon.await_output("hinge-calibration.conf is not a regular file")
    machine.client().await_property("Available", False, HINGE)
    assert machine.daemon.stop() == 0


@pytest.mark.parametrize(("attributes", "file"), [(INTEL, "in_angl0_raw"), (CHROMEBOOK, "in_angl_raw")])
def test_a_hinge_sensor_serves_in_place_of_the_accelerometers(machine, attributes, file):
    laptop, sensor = Convertible(machine), add_angle_sensor(machine, attributes)
    machine.start_daemon()
    client = claim_hinge(machine)
    for raw, angle, is_tablet in (110, 110, False), (300, 300, True), (500, -1, False), (90, 90, False):
        sensor.set(file, raw)
        client.await_signal("Angle", angle)
        client.await_signal("TabletMode", is_tablet)
    laptop.base.await_rest()


def test_an_unreliable_angle_keeps_tablet_mode_only_while_the_hinge_is_vertical(machine):
    lid, sensor = (
        machine.add_accelerometer("left-up"),
        add_angle_sensor(machine, CHROMEBOOK | {"in_angl_raw": 300}),
    )
    machine.start_daemon()
    client = claim_hinge(machine)
    client.await_signal("TabletMode", True)
    sensor.set("in_angl_raw", 500)
    client.listen(HOLD)
    assert properties(client) == [True, True, -1]
    lid.hold("normal")
    client.await_signal("TabletMode", False)


@pytest.fixture
def folded_chromebook(machine):
    """Returns the lid's accelerometer. The machine is folded so far back that its sensor gives no angle."""
    lid = machine.add_accelerometer(reading(130))
    sensor = add_angle_sensor(machine, CHROMEBOOK | {"in_angl_raw": 350})
    machine.start_daemon()
    claim_hinge(machine).await_signal("TabletMode", True)
    sensor.set("in_angl_raw", 500)
    machine.observer.await_property("Angle", 360, HINGE)
    return lid


def test_a_chromebook_that_is_folded_right_back_is_a_tablet_after_a_restart(machine, folded_chromebook):
    machine.stop_daemon()
    folded_chromebook.hold("left-up")
    machine.start_daemon()
    client = claim_hinge(machine)
    client.listen(HOLD)
    assert client.heard("TabletMode") == [False]
    folded_chromebook.hold(reading(130))
    client.await_signal("TabletMode", True)


def test_a_chromebook_whose_lid_chip_fails_while_folded_is_a_laptop(machine, folded_chromebook):
    folded_chromebook.hold((0, 0, 0))
    machine.observer.await_property("TabletMode", False, HINGE)


def test_a_lid_that_still_faces_down_starts_no_tablet_mode_until_it_moves(machine):
    laptop = Convertible(machine)
    laptop.lid.hold(reading(0))
    laptop.base.hold(reading(30))
    machine.start_daemon()
    client = claim_hinge(machine)
    client.listen(HOLD)
    assert client.heard("TabletMode") == [False]
    laptop.lid.hold(reading(-5))
    client.await_signal("TabletMode", True)


def test_another_kind_of_angle_is_no_hinge(machine):
    add_angle_sensor(machine, {"name": "ad2s90", "in_angl0_raw": 300})
    machine.start_daemon()
    assert properties(claim_hinge(machine)) == [False, False, -1]


def test_status_shows_a_machine_that_starts_folded(machine, laptop):
    laptop.fold()
    client = claim_hinge(machine)
    client.await_signal("TabletMode", True)
    assert "290 degrees, tablet" in machine.uprightctl("status").stdout
    status = json.loads(machine.uprightctl("status", "--json").stdout)
    assert status["hinge"] == {"angle": 290, "tablet_mode": True}


def test_the_simulator_plays_both_sensors_and_the_lid(machine):
    def row(time, lid, base, closed):
        return ",".join(str(round(number, 3)) for number in (time, *reading(lid), *reading(base), closed))

    rows = row(0, 110, 180, 0), row(2 * HOLD, 110, 180, 1)
    trace = machine.folder / "fold.csv"
    trace.write_text("\n".join(("t,x,y,z,base_x,base_y,base_z,lid_closed", *rows)))
    machine.start_daemon("--simulate-from", trace)
    client = claim_hinge(machine)
    client.await_signal("Angle", 0)
    assert client.heard("TabletMode")[-2:] == [True, False]


@pytest.mark.parametrize(
    ("columns", "values", "cause"),
    [("base_x,base_y,base_z", "0,?,1", "base_y is"), ("base_x,base_y", "0,0", "no column base_z")],
)
def test_the_simulator_refuses_a_faulty_base(machine, columns, values, cause):
    trace = machine.folder / "fold.csv"
    trace.write_text(f"t,x,y,z,{columns}\n0,0,-9.8,0,{values}\n")
    daemon = machine.spawn_daemon("--simulate-from", trace)
    assert daemon.await_exit() == 1 and cause in daemon.output()
