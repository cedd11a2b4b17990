"""`uprightctl calibrate`, up to saving, which needs a real udev: see Lab/Guest/test_tools.py."""

import os
import random
import signal
import subprocess

import pytest

from Support.names import ORIENTATION, ROTATION
from Support.owner import SIDEWAYS, check_calibration, chip_reading, follow_steps, spelled
from Support.programs import UPRIGHTCTL
from Support.rotation import TALL, restrict, restrictions
from Support.terminal import run_on_terminal
from Support.tmux import Terminal
from Support.waiting import repeating, wait_until_equal

MIRRORED = ((0, 0, -1), (1, 0, 0), (0, 1, 0))
DMI = "dmi:bvnACME:bvr1.2:bd01/02/2020:svnAcme:pnTab10:pvr1:rvnAcme:rnB1:"


class Tablet:
    """A chip on I2C that is mounted askew, lying face up."""

    def __init__(self, machine, matrix=SIDEWAYS, dmi=DMI, **options):
        machine.add_device("dmi", "id", {"modalias": dmi})
        chip = machine.add_device("i2c", "i2c-KIOX000A:00", {"modalias": "acpi:KIOX000A:KIOX000A:"})
        self.matrix = matrix
        self.sensor = machine.add_accelerometer(chip_reading(matrix, "face-up"), parent=chip, **options)

    def hold(self, pose):
        self.sensor.hold(chip_reading(self.matrix, pose))


def calibrate(machine, *arguments, **options):
    return machine.spawn(UPRIGHTCTL, "calibrate", *arguments, **options)


@pytest.mark.parametrize("matrix", [SIDEWAYS, MIRRORED], ids=spelled)
def test_it_prints_the_entry_for_a_trembling_hand(machine, matrix):
    tablet = Tablet(machine, matrix)
    machine.start_daemon()
    noise, poses = random.Random(1), ["face-up"]

    def tremble():
        tablet.sensor.hold([g + noise.gauss(0, 0.03) for g in chip_reading(matrix, poses[-1])])

    with repeating(tremble, 0.03):
        process = calibrate(machine, "--yes")
        follow_steps(process.await_output, poses.append)
        assert process.await_exit() == 0
    entry = (
        f"sensor:modalias:acpi:KIOX000A*:dmi:*:svnAcme:pnTab10:*\n ACCEL_MOUNT_MATRIX={spelled(matrix)}\n\n"
    )
    assert entry in process.output()
    assert f"\nsensor:modalias:acpi:KIOX000A:KIOX000A::{DMI}\n" in process.output()
    assert f"calibrate --save --matrix '{spelled(matrix)}'" in process.output()
    assert "\x1b" not in process.output()


def test_a_wrong_matrix_in_force_and_a_sensor_that_reports_only_changes_do_not_matter(machine):
    tablet = Tablet(machine, buffered=True, properties={"ACCEL_MOUNT_MATRIX": spelled(MIRRORED)})
    machine.start_daemon()
    process = calibrate(machine, "--yes")
    follow_steps(process.await_output, tablet.hold)
    assert process.await_exit() == 0
    assert f"ACCEL_MOUNT_MATRIX={spelled(SIDEWAYS)}\n" in process.output()


def test_poses_that_contradict_each_other_are_refused(machine):
    tablet = Tablet(machine)
    machine.start_daemon()
    process = calibrate(machine, "--yes")
    for cue, pose in ("Already like that?", "normal"), ("Step 2", "left-up"), ("Step 3", "bottom-up"):
        process.await_output(cue)
        tablet.hold(pose)
    assert process.await_exit() == 1
    assert "contradict each other. Step 1 (top edge up) and step 3 (right edge up)" in process.output()
    assert "ACCEL_MOUNT_MATRIX" not in process.output()


@pytest.mark.parametrize(("answer", "status"), [(b"y\n", 0), (b"n\n", 1)])
def test_the_result_is_shown_live_until_it_is_judged(machine, answer, status):
    tablet = Tablet(machine)
    machine.start_daemon()
    process = calibrate(machine, stdin=subprocess.PIPE)
    follow_steps(process.await_output, tablet.hold)
    process.await_output("Now: screen facing up.")
    for pose, words in ("bottom-up", "bottom edge up"), ("face-down", "screen facing down"):
        tablet.hold(pose)
        process.await_output(f"Now: {words}.")
    process.communicate(answer)
    assert process.returncode == status
    assert ("ACCEL_MOUNT_MATRIX" in process.output()) == (status == 0)


@pytest.mark.parametrize("config", ["", TALL], ids=["landscape", "portrait"])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_the_picture_is_held_unrotated_until_it_ends(machine, config, ending):
    machine.add_accelerometer("left-up")
    machine.start_daemon(config=config)
    desktop = machine.claimant(reading="left-up")
    process = calibrate(machine)
    process.await_output("Step 1")
    desktop.await_signal(ORIENTATION, "normal")
    assert process.stop(ending) == {signal.SIGINT: 130, signal.SIGKILL: -9}[ending]
    desktop.await_signal(ORIENTATION, "left-up")
    wait_until_equal(lambda: restrictions(desktop), [], "the restrictions")


def add_console(machine, rotation, mounting="normal"):
    machine.add_device("drm", "card0-DSI-1", {"modes": "800x1280"}, {"UPRIGHT_PANEL_ORIENTATION": mounting})
    machine.add_device("graphics", "fbcon", {"rotate": rotation})
    machine.environment["TERM"] = "linux"


@pytest.mark.parametrize(("rotation", "picture"), enumerate(["normal", "right-up", "bottom-up", "left-up"]))
def test_a_turned_console_is_allowed_for(machine, rotation, picture):
    add_console(machine, rotation)
    tablet = Tablet(machine)
    machine.start_daemon()
    check_calibration(calibrate(machine, "--yes"), tablet.sensor, picture)


def test_the_check_of_the_result_goes_by_the_picture(machine):
    add_console(machine, 1)
    tablet = Tablet(machine)
    machine.start_daemon()
    process = calibrate(machine, stdin=subprocess.PIPE)
    follow_steps(process.await_output, tablet.hold, "right-up")
    process.await_output("Now: screen facing up.")
    tablet.hold("right-up")
    process.await_output("Now: top edge up.")


def test_a_picture_that_turns_between_poses_is_refused(machine):
    add_console(machine, 0)
    tablet = Tablet(machine)
    machine.start_daemon()
    process = calibrate(machine, "--yes")
    process.await_output("Already like that?")
    tablet.hold("normal")
    process.await_output("Step 2")
    (machine.root / "sys/class/graphics/fbcon/rotate").write_text("1")
    tablet.hold("left-up")
    assert process.await_exit() == 1
    assert "the picture turned" in process.output()


@pytest.mark.parametrize(
    ("mounting", "variables", "cause"),
    [
        ("normal", {"TERM": "xterm"}, "neither a desktop nor"),
        ("normal", {"SSH_CONNECTION": "a 1 b 22"}, "SSH session"),
        ("normal", {"WAYLAND_DISPLAY": "absent", "XDG_CURRENT_DESKTOP": "GNOME"}, "GNOME does not answer"),
        ("bottom-up", {}, "may be turning the console"),
    ],
)
def test_an_unknown_picture_is_refused_before_the_poses(machine, mounting, variables, cause):
    add_console(machine, 0, mounting)
    Tablet(machine)
    machine.start_daemon()
    done = machine.uprightctl("calibrate", status=1, env=variables)
    assert cause in done.stderr
    assert "--picture" in done.stderr
    assert done.stdout == ""


def test_the_owner_can_say_where_the_picture_is(machine):
    add_console(machine, 0)
    tablet = Tablet(machine)
    machine.start_daemon()
    check_calibration(calibrate(machine, "--yes", "--picture", "left-up"), tablet.sensor, "left-up")


def test_the_picture_is_held_at_the_edge_that_the_owner_names(machine):
    machine.add_accelerometer("bottom-up")
    machine.start_daemon()
    desktop = machine.claimant(reading="bottom-up")
    calibrate(machine, "--picture", "left-up").await_output("Step 1")
    desktop.await_signal(ORIENTATION, "left-up")


def test_without_any_screen_the_poses_go_by_the_case(machine):
    tablet = Tablet(machine)
    machine.start_daemon(config="[Rotation]\nPanelOrientation=right-up\n")
    check_calibration(calibrate(machine, "--yes"), tablet.sensor, "right-up")


def test_the_transform_that_the_daemon_was_told_of_is_allowed_for(machine):
    add_console(machine, 0)
    tablet = Tablet(machine)
    machine.start_daemon()
    machine.client().claim("Accelerometer").call(ROTATION, "ReportScreen", "s", "left-up")
    process = calibrate(machine, "--yes", env={"SSH_CONNECTION": "a 1 b 22"})
    check_calibration(process, tablet.sensor, "left-up")


def test_a_lock_is_overruled_and_comes_back(machine):
    machine.add_accelerometer("left-up")
    machine.start_daemon()
    desktop = machine.claimant(reading="left-up")
    desktop.call(ROTATION, "Lock")
    process = calibrate(machine)
    desktop.await_signal(ORIENTATION, "normal")
    process.stop()
    desktop.await_signal(ORIENTATION, "left-up")


def test_an_apps_restriction_gives_way_until_the_end(machine):
    machine.add_accelerometer()
    machine.start_daemon()
    desktop = machine.claimant()
    restrict(machine.client(), "left-up", reason="a game")
    desktop.await_property(ORIENTATION, "left-up")
    process = calibrate(machine)
    process.await_output("Step 1")
    desktop.await_property(ORIENTATION, "normal")
    process.stop()
    desktop.await_property(ORIENTATION, "left-up")


def test_a_configuration_that_keeps_the_picture_turned_is_named(machine):
    machine.add_accelerometer()
    machine.start_daemon(config="[Rotation]\nDefaultOrientations=portrait\nAllowOverridingDefaults=no")
    message = machine.uprightctl("calibrate", status=1).stderr
    assert "cannot hold the picture unrotated" in message
    assert "DefaultOrientations=" in message


def test_it_stops_when_the_daemon_does(machine):
    machine.add_accelerometer()
    machine.start_daemon()
    process = calibrate(machine)
    process.await_output("Step 1")
    machine.stop_daemon()
    assert process.await_exit() == 1
    assert "the daemon stopped" in process.output()


def test_what_it_needs_is_named(machine):
    assert "not running" in machine.uprightctl("calibrate", status=1).stderr
    machine.start_daemon()
    assert "no accelerometer" in machine.uprightctl("calibrate", status=1).stderr
    machine.add_accelerometer()
    machine.client().await_property("HasAccelerometer", True)
    machine.polkit.deny(action="org.upright.read-motion")
    assert "org.upright.read-motion" in machine.uprightctl("calibrate", status=1).stderr


def test_it_warns_of_a_configuration_that_overrides_hwdb(machine):
    Tablet(machine)
    machine.start_daemon(config=f"[Accelerometer]\nMountMatrix = {spelled(MIRRORED)}\n")
    warning = machine.uprightctl("calibrate", "--matrix", spelled(SIDEWAYS)).stderr
    assert f"{machine.config_file} overrides hwdb. Remove MountMatrix" in warning


def test_a_closed_pipe_does_not_cut_off_its_conclusion(machine):
    Tablet(machine)
    machine.start_daemon(config=f"[Accelerometer]\nMountMatrix = {spelled(MIRRORED)}\n")
    reader, writer = os.pipe()
    os.close(reader)
    process = machine.spawn(UPRIGHTCTL, "calibrate", "--matrix", spelled(SIDEWAYS), stdout=writer)
    os.close(writer)
    assert process.await_exit() == 0
    assert "overrides hwdb" in process.output()


def test_a_sensor_without_a_hwdb_key_gets_lines_that_the_configuration_takes(machine):
    bus = machine.add_device("spi", "spi0.0", {"modalias": "spi:adxl345"})
    machine.add_accelerometer(chip_reading(MIRRORED, "left-up"), parent=bus)
    machine.start_daemon()
    advice = machine.uprightctl("calibrate", "--matrix", spelled(MIRRORED)).stdout
    machine.stop_daemon()
    machine.start_daemon(config=advice[advice.index("[Accelerometer]") :])
    machine.claimant(reading="left-up")
    assert "uses that already" in machine.uprightctl("calibrate", "--matrix", spelled(MIRRORED)).stdout


class Convertible:
    """Two chips, neither of which says where it is. The daemon takes the first."""

    def __init__(self, machine):
        self.first = Tablet(machine, name="kxcj9")
        chip = machine.add_device("i2c", "i2c-MXC6655:00", {"modalias": "acpi:MXC6655:MXC6655:"})
        machine.add_accelerometer(name="mxc4005", parent=chip)
        machine.start_daemon()


def test_a_sensor_that_stays_still_under_a_moving_lid_is_refused(machine):
    Convertible(machine)
    terminal = Terminal(machine)
    terminal.uprightctl("calibrate")
    terminal.await_text("Tilt only the screen", "press n")
    terminal.press("n")
    terminal.await_text("Sensor=mxc4005", "status 1")
    assert terminal.is_restored()


def test_a_sensor_that_moves_with_the_lid_is_calibrated(machine):
    lid = Convertible(machine).first
    process = calibrate(machine, stdin=subprocess.PIPE)
    process.await_output("Tilt it now")
    lid.hold("bottom-up")
    follow_steps(process.await_output, lid.hold)
    process.await_output("Answer y or n")
    process.communicate(b"y\n")
    assert f"ACCEL_MOUNT_MATRIX={spelled(SIDEWAYS)}\n" in process.output()


def test_without_questions_it_warns_of_the_other_sensor(machine):
    Convertible(machine)
    assert "mxc4005" in machine.uprightctl("calibrate", "--matrix", spelled(SIDEWAYS)).stderr
    calibrate(machine, "--yes").await_output("may be the keyboard's")


def test_a_sensor_that_is_known_to_be_in_the_display_is_not_doubted(machine):
    Tablet(machine, properties={"ACCEL_LOCATION": "display"})
    machine.add_accelerometer(name="mxc4005")
    machine.start_daemon()
    assert machine.uprightctl("calibrate", "--matrix", spelled(SIDEWAYS)).stderr == ""


def test_it_warns_of_a_chosen_sensor_that_is_in_the_base(machine):
    Tablet(machine, properties={"ACCEL_LOCATION": "base"})
    machine.start_daemon(config="[Accelerometer]\nSensor=bmc150_accel\n")
    assert "in the base" in machine.uprightctl("calibrate", "--matrix", spelled(SIDEWAYS)).stderr


@pytest.mark.parametrize(
    ("file", "text"),
    [("61-sensor-local.hwdb", "line 1, applies"), ("99-mine.hwdb", "99-mine.hwdb"), ("x.off", "udev rule")],
)
def test_undo_names_a_matrix_that_it_leaves_in_force(machine, file, text):
    Tablet(machine, properties={"ACCEL_MOUNT_MATRIX": spelled(SIDEWAYS)})
    folder = machine.folder / "udev/hwdb.d"
    folder.mkdir(parents=True)
    (folder / file).write_text(f"sensor:modalias:acpi:KIOX*\n ACCEL_MOUNT_MATRIX={spelled(SIDEWAYS)}\n")
    script = 'mount --bind "$0" /etc/udev && exec "$@"'
    private = "unshare", "--map-root-user", "--mount", "sh", "-c", script, folder.parent
    if machine.run(*private, "true", status=None).returncode != 0:
        pytest.skip("this user may not make a mount namespace")
    said = machine.run(*private, UPRIGHTCTL, "calibrate", "--undo").stdout
    assert text in said
    assert "Nothing to undo" not in said


def test_a_malformed_matrix_is_a_usage_error(machine):
    assert "2 rows" in machine.uprightctl("calibrate", "--matrix", "1,0,0;0,1,0", status=2).stderr


def test_in_a_terminal(machine):
    tablet = Tablet(machine)
    tablet.hold("normal")
    machine.start_daemon()
    terminal = Terminal(machine)
    terminal.uprightctl("calibrate")
    terminal.await_text("Press Enter", "Ctrl-C stops it")
    terminal.press("Enter")
    for cue, pose in ("Step 2", "left-up"), ("Step 3", "right-up"), ("Step 4", "face-up"):
        terminal.await_text(cue)
        tablet.hold(pose)
    terminal.await_text("Answer y or n")
    terminal.press("y")
    terminal.await_text("The mount matrix of", f"ACCEL_MOUNT_MATRIX={spelled(SIDEWAYS)}", "status 0")
    assert terminal.is_restored()


def test_its_result_fits_a_terminal(machine):
    dmi = DMI + "rvrSDK0J40709WIN:cvnAcmeComputerInc.:ct31:cvrDefaultstring:skuAcme_MT_81X2_BU_idea_FM_Tab10:"
    Tablet(machine, dmi=dmi)
    machine.start_daemon(config=f"[Accelerometer]\nMountMatrix = {spelled(MIRRORED)}\n")
    command = UPRIGHTCTL, "calibrate", "--matrix", "-1, 0, 0; 0, -1, 0; 0, 0, -1"
    lines = run_on_terminal(machine, *command, env={"NO_COLOR": "1"}).splitlines()
    assert f"sensor:modalias:acpi:KIOX000A:KIOX000A::{dmi}Nothing is saved" in "".join(lines)
    assert max(len(line) for line in lines if str(machine.folder) not in line) < 80


def test_ctrl_c_restores_the_terminal(machine):
    machine.add_accelerometer()
    machine.start_daemon()
    terminal = Terminal(machine)
    terminal.uprightctl("calibrate")
    terminal.await_text("Step 1")
    terminal.press("C-c")
    terminal.await_text("Nothing was changed", "status 130")
    assert terminal.is_restored()
