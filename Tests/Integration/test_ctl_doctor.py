"""Each fault that uprightctl doctor knows is planted in a healthy machine, and must be named."""

import itertools
import json
import math
import os
import pty
import re
import shutil
import signal

import pytest
from gi.repository import GLib

from Support.convertible import add_tablet_switch
from Support.names import CLAIM_ACTION, DIAGNOSTICS, ROTATION
from Support.programs import BIN, UPRIGHTCTL, stock_daemon
from Support.terminal import run_on_terminal
from Support.waiting import repeating, wait_for

MATRIX = "0, 1, 0; -1, 0, 0; 0, 0, 1"
KERNEL_MATRIX = "-1, 0, 0; 0, -1, 0; 0, 0, 1"
TWIN = "kxcj9@i2c-KIOX000A:00"
KEY = "sensor:modalias:acpi:KIOX000A*:dmi:*:svnAcme:pnSlate:*"


class Patient:
    """A machine whose accelerometers tremble as real ones do."""

    def __init__(self, machine):
        self.machine = machine
        self.trembling = []
        self._resting_x = {}
        self.hwdb = machine.folder / "hwdb.d"
        self.hwdb.mkdir()
        self._noise = itertools.cycle(range(7))
        machine.add_device(
            "dmi", "id", {"modalias": "dmi:bvnX:svnAcme:pnSlate:pvr1:", "product_serial": "PF0A1B2C"}
        )
        self._chip = machine.add_device("i2c", "i2c-KIOX000A:00", {"modalias": "acpi:KIOX000A:KIOX000A:"})

    def tremble(self):
        for sensor in self.trembling:
            sensor.set("in_accel_x_raw", self._resting_x.get(sensor, 0) + next(self._noise))

    def add_sensor(self, **options):
        sensor = self.machine.add_accelerometer(parent=self._chip, **options)
        self._resting_x[sensor] = sensor.counts(options.get("pose", "normal"))[0]
        self.trembling.append(sensor)

    def start(self, config=""):
        self.machine.start_daemon(config=config)
        return self.machine.client().claim()

    def doctor(self, *options, **more):
        return self.machine.uprightctl("doctor", "--hwdb", self.hwdb, *options, **more)

    def report(self, **options):
        return json.loads(self.doctor("--json", status=None, **options).stdout)

    def findings(self, verdict="fault", **options):
        """The messages by their codes."""
        done = self.doctor("--json", status=None, **options)
        report = json.loads(done.stdout)
        is_healthy = all(check["verdict"] != "fault" for check in report["checks"])
        assert (report["healthy"], done.returncode) == (is_healthy, 0 if is_healthy else 1)
        return {
            c["code"]: f"{c['message']} {c['advice']}" for c in report["checks"] if c["verdict"] == verdict
        }

    def expect(self, code, *texts, **options):
        """That this is the only fault, and that it is described with these words."""
        faults = self.findings(**options)
        assert list(faults) == [code], faults
        assert all(text in faults[code] for text in texts), faults

    def add_inputs(self, *kinds, **more):
        for number, kind in enumerate(kinds, 20):
            device = self.machine.add_device("input", f"input{number}", {"name": f"Ann's {kind.lower()}"})
            properties = {"DEVNAME": f"/dev/input/event{number}", "ID_INPUT": "1", f"ID_INPUT_{kind}": "1"}
            self.machine.add_device("input", f"event{number}", {}, properties | more.get(kind, {}), device)

    def check(self, name, **options):
        """The only finding of this check."""
        (finding,) = (each for each in self.report(**options)["checks"] if each["check"] == name)
        return finding


@pytest.fixture
def patient(machine):
    patient = Patient(machine)
    with repeating(patient.tremble, 0.037):
        yield patient


def test_a_healthy_machine_has_a_line_for_each_link(patient):
    patient.add_sensor()
    patient.start()
    lines = patient.doctor().stdout.partition("\n\n")[0].splitlines()
    links = "sensor matrix hwdb configuration daemon polkit readings scale pose rotation tablet-mode desktop"
    assert [line.split()[:2] for line in lines] == [["ok", link] for link in links.split()]


def test_no_sensor(patient):
    patient.start()
    patient.expect("no-sensor")


def test_a_sensor_without_a_driver(patient):
    (patient.machine.root / "sys/bus/acpi/devices/KIOX000A:00").mkdir(parents=True)
    patient.start()
    patient.expect("no-driver", "KIOX000A")


def test_only_a_base_sensor(patient):
    patient.add_sensor(properties={"ACCEL_LOCATION": "base"})
    patient.start()
    patient.expect("base-sensor-only", "Sensor=bmc150_accel")


def test_a_configuration_that_names_another_sensor(patient):
    patient.add_sensor()
    patient.start("[Accelerometer]\nSensor=kxcj9\n")
    patient.expect("sensor-ignored", "kxcj9")


@pytest.mark.parametrize("properties", [{}, {"ACCEL_LOCATION": "display"}])
def test_two_sensors_that_count_as_the_displays(patient, properties):
    for name in "kxcj9", "mxc4005":
        patient.add_sensor(name=name, properties=properties)
    patient.start()
    warning = patient.findings("warning")["two-display-sensors"]
    assert "Sensor=kxcj9" in warning
    assert "Sensor=mxc4005" in warning
    patient.machine.stop_daemon()
    patient.start("[Accelerometer]\nSensor=mxc4005\n")
    assert patient.findings("warning") == {}


@pytest.mark.parametrize("choice", [TWIN, TWIN.upper(), TWIN + "~2"])
def test_naming_one_of_two_twins_settles_which_is_the_displays(patient, choice):
    for _ in range(2):
        patient.add_sensor(name="kxcj9")
    patient.start("[Accelerometer]\nSensor=kxcj9\n")
    assert f"Sensor={TWIN}~2" in patient.findings("warning")["two-display-sensors"]
    patient.machine.stop_daemon()
    patient.start(f"[Accelerometer]\nSensor={choice}\n")
    assert patient.findings("warning") == {}


def test_a_spare_with_less_evidence_is_no_rival(patient):
    patient.add_sensor(name="kxcj9")
    patient.add_sensor(name="mxc4005", properties={"ACCEL_LOCATION": "display"})
    patient.start()
    assert patient.findings("warning") == {}


def test_a_spare_that_stands_in_for_a_failing_sensor(patient):
    patient.add_sensor(name="kxcj9")
    patient.add_sensor(name="mxc4005", properties={"ACCEL_LOCATION": "display"}, in_accel_y_raw="junk")
    patient.start()
    wait_for(lambda: "keeps failing" in patient.machine.uprightctl("sensors").stdout, "the spare")
    assert "stands in for mxc4005" in patient.findings("warning")["spare-in-use"]


@pytest.mark.parametrize(
    ("properties", "config", "source"),
    [
        ({"ACCEL_MOUNT_MATRIX": MATRIX}, "", "hwdb entry"),
        ({}, f"[Accelerometer]\nMountMatrix={MATRIX}", "MountMatrix"),
        ({"ACCEL_MOUNT_MATRIX": KERNEL_MATRIX}, "", None),
        ({}, "", None),
    ],
)
def test_what_overrides_the_kernels_matrix_is_named(patient, properties, config, source):
    patient.add_sensor(properties=properties, in_accel_mount_matrix=KERNEL_MATRIX)
    patient.start(config)
    report = patient.report()
    said = [check["message"] for check in report["checks"] if check["code"] == "overridden-matrix"]
    assert [source in text and KERNEL_MATRIX in text for text in said] == ([True] if source else [])
    assert all(MATRIX in text for text in said)
    assert report["sensors"][0]["overridden_matrix"] == (source and KERNEL_MATRIX)
    assert ("Overrides" in patient.machine.uprightctl("sensors").stdout) == bool(source)


def test_a_malformed_matrix(patient):
    patient.add_sensor(properties={"ACCEL_MOUNT_MATRIX": "1, 0, 0; 0, 1, 0"})
    patient.start()
    patient.expect("malformed-matrix", "ACCEL_MOUNT_MATRIX", "2 rows")


@pytest.mark.parametrize(
    ("entry", "code", "text"),
    [
        (f"{KEY.replace('Slate', 'Slab')}\n ACCEL_MOUNT_MATRIX={MATRIX}\n", "hwdb-no-match", KEY),
        (f"{KEY.replace('sensor', 'sensors')}\n ACCEL_MOUNT_MATRIX={MATRIX}\n", "hwdb-no-match", KEY),
        (f"{KEY}\n ACCEL_MOUNT_MATRIX={MATRIX}\n", "hwdb-not-applied", "systemd-hwdb update"),
        (f"{KEY}\nACCEL_MOUNT_MATRIX={MATRIX}\n", "hwdb-syntax", "space"),
    ],
)
def test_a_local_hwdb_entry_without_effect(patient, entry, code, text):
    patient.add_sensor()
    (patient.hwdb / "61-sensor-local.hwdb").write_text("# Mine\n" + entry)
    patient.start()
    patient.expect(code, "61-sensor-local.hwdb:", text)


def test_a_local_hwdb_entry_in_force_excuses_others(patient):
    patient.add_sensor(properties={"ACCEL_MOUNT_MATRIX": MATRIX})
    entries = [f"{key}\n ACCEL_MOUNT_MATRIX={MATRIX}\n" for key in (KEY, KEY.replace("Slate", "Slab"))]
    (patient.hwdb / "61-sensor-local.hwdb").write_text("\n".join(entries))
    (patient.hwdb / "70-keyboard.hwdb").write_text("evdev:atkbd:*\nKEYBOARD_KEY_3a=esc\n")
    patient.start()
    assert "61-sensor-local.hwdb:1" in patient.doctor().stdout


def test_an_entry_for_something_else_does_not_excuse_a_lost_matrix(patient):
    patient.add_sensor(properties={"ACCEL_LOCATION": "display"})
    (patient.hwdb / "61-sensor-local.hwdb").write_text(
        f"{KEY}\n ACCEL_LOCATION=display\n\n{KEY.replace('Slate', 'Slab')}\n ACCEL_MOUNT_MATRIX={MATRIX}\n"
    )
    patient.start()
    patient.expect("hwdb-no-match", "61-sensor-local.hwdb:4")


@pytest.mark.parametrize("chip", ["BOSC0200", "MXC6655"], ids=["before", "after"])
@pytest.mark.parametrize(
    ("location", "config"), [("base", ""), ("display", "[Accelerometer]\nSensor=bmc150_accel")]
)
def test_the_match_line_is_that_of_the_sensor_in_use(patient, chip, location, config):
    other = patient.machine.add_device("i2c", f"i2c-{chip}:00", {"modalias": f"acpi:{chip}:{chip}:"})
    patient.machine.add_accelerometer(name="other", parent=other, properties={"ACCEL_LOCATION": location})
    patient.add_sensor()
    (patient.hwdb / "61-sensor-local.hwdb").write_text(f"sensor:other\n ACCEL_MOUNT_MATRIX={MATRIX}\n")
    patient.start(config)
    patient.expect("hwdb-no-match", "acpi:KIOX000A*")


def test_a_closed_pipe_does_not_make_a_machine_healthy(patient):
    reader, writer = os.pipe()
    os.close(reader)
    doctor = patient.machine.spawn(UPRIGHTCTL, "doctor", "--hwdb", patient.hwdb, stdout=writer)
    os.close(writer)
    assert doctor.await_exit() == 1


def test_a_fault_in_the_configuration_counts_until_its_repair_is_loaded(patient):
    patient.add_sensor()
    patient.start("[Accelerometer]\nSensitivty=quick\n")
    patient.expect("bad-configuration", "upright.conf:2", "Did you mean Sensitivity?")
    patient.machine.config_file.write_text("[Accelerometer]\nSensitivity=quick\n")
    patient.expect("stale-configuration", "reload")
    patient.machine.daemon.send_signal(signal.SIGHUP)
    patient.machine.daemon.await_output("Reloaded")
    assert patient.findings() == {}


def test_an_edit_that_is_not_loaded_is_told_from_the_settings_in_force(patient):
    patient.add_sensor()
    patient.start("[Accelerometer]\nSensitivity=steady\n")
    patient.machine.config_file.write_text("[Accelerometer]\nSensitivity=quick\n")
    assert "still has Accelerometer.Sensitivity=steady" in patient.findings("warning")["stale-configuration"]
    assert patient.report()["settings"]["Accelerometer.Sensitivity"] == "steady"
    assert (
        "sets Accelerometer.Sensitivity=quick"
        in patient.doctor("--config", patient.machine.config_file).stdout
    )


def test_without_a_daemon_the_tools_read_their_own_prefixs_configuration(machine):
    machine.add_accelerometer()
    for folder in "bin", "etc/upright":
        (machine.folder / folder).mkdir(parents=True)
    (machine.folder / "etc/upright/upright.conf").write_text("[Accelerometer]\nSensor=off\n")
    program = shutil.copy(UPRIGHTCTL, machine.folder / "bin")
    report = json.loads(machine.run(program, "doctor", "--json", status=1).stdout)
    assert report["settings"]["Accelerometer.Sensor"] == "off"
    assert "switches this kind off" in machine.run(program, "sensors").stdout


def test_no_daemon(patient):
    patient.add_sensor()
    patient.expect("daemon-not-running", "systemctl start")
    patient.expect("no-bus", env={"DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={patient.machine.folder}/none"})


def test_a_daemon_that_hangs(patient):
    patient.add_sensor()
    patient.start()
    patient.machine.daemon.send_signal(signal.SIGSTOP)
    patient.expect("daemon-not-answering", f"process {patient.machine.daemon.pid}")


def test_iio_sensor_proxy_holding_the_name(patient):
    patient.add_sensor()
    stock = patient.machine.start_daemon(program=stock_daemon())
    patient.expect("other-daemon", "iio-sensor-prox", f"process {stock.pid}")


def test_a_polkit_refusal(patient):
    patient.add_sensor()
    patient.start()
    patient.machine.polkit.deny(action=CLAIM_ACTION)
    patient.expect("polkit-refused", "normal over SSH", env={"SSH_CONNECTION": "yes"})
    patient.machine.stop_polkit()
    patient.expect("polkit-refused", "polkit is not running")


@pytest.mark.parametrize("options", [{"polled": False, "buffered": True}, {"in_accel_y_raw": "junk"}])
def test_silent_readings(patient, options):
    patient.machine.add_accelerometer(**options)
    patient.start()
    patient.expect("silent-readings")


def test_a_sensor_that_the_owner_hid_is_no_fault(patient):
    patient.add_sensor(properties={"UPRIGHT_SENSOR": "1", "IIO_SENSOR_PROXY_TYPE": ""})
    patient.start()
    assert "a udev rule hides it" in patient.findings("ok")["sensor-ignored"]
    assert "without a sensor the screen does not turn" in patient.doctor().stdout


def test_frozen_readings(patient):
    patient.machine.add_accelerometer()
    patient.start()
    patient.expect("frozen-readings", "same value")


def turning(sensor, axis):
    """Turns the device on and on, while one axis reads the same.

    It takes three seconds a turn, so that a daemon which polls every 0.4 s sees a gradual turn and no jumps.
    """
    angles = itertools.count(step=0.06)

    def turn():
        angle = next(angles)
        counts = [round(1000 * math.sin(angle)), round(1000 * math.cos(angle))]
        counts.insert("xyz".index(axis), 37)
        sensor.report(*counts)

    return repeating(turn, 0.03)


def test_a_frozen_axis_shows_with_no_other_claimant(patient):
    with turning(patient.machine.add_accelerometer(), "x"):
        patient.machine.start_daemon()
        assert list(patient.findings()) == ["frozen-axis", "nobody-claiming"]


@pytest.mark.parametrize("axis", "xyz")
def test_a_frozen_axis(patient, axis):
    with turning(patient.machine.add_accelerometer(), axis):
        patient.start()
        wait_for(lambda: f"Frozen axis   {axis}" in patient.machine.uprightctl("sensors").stdout, "the axis")
        patient.expect("frozen-axis", f"the {axis} axis")
        assert patient.report()["sensors"][0]["frozen_axis"] == axis


@pytest.mark.parametrize(
    ("counts", "scale"),
    [((0, -21, 3), "0.467"), ((0, -256, 9), "0.0383"), ((3, 9, 1000), "0.0098"), ((3, -866, 500), "0.0098")],
)
def test_a_coarse_chip_or_one_on_a_desk_may_be_quiet(patient, counts, scale):
    patient.machine.add_accelerometer(in_accel_scale=scale).report(*counts)
    patient.start()
    found = {check["code"]: check["verdict"] for check in patient.report()["checks"] if check["code"]}
    is_flat = counts[2] == 1000
    assert found == {"frozen-readings": "warning"} | ({"not-upright": "warning"} if is_flat else {})


def test_a_still_hub_is_frozen_only_if_somebody_was_asked_to_move_it(patient):
    patient.machine.add_accelerometer(name="accel_3d")
    patient.start()
    assert list(patient.findings("warning")) == ["frozen-readings"]
    screen = run_on_terminal(
        patient.machine, UPRIGHTCTL, "doctor", "--hwdb", patient.hwdb, env={"NO_COLOR": "1"}
    )
    assert "Tilt the device now" in screen
    assert "FAULT   readings" in screen
    assert max(len(line) for line in screen.splitlines() if "/" not in line) < 80


def test_an_implausible_scale(patient):
    patient.add_sensor(in_accel_scale="0.98")
    patient.start()
    patient.expect("implausible-scale", "980 m/s")


def test_nobody_claiming(patient):
    patient.add_sensor()
    patient.start().release()
    patient.expect("nobody-claiming", "autorotate")


def spawn_claimant(patient, *command, **options):
    client = patient.machine.client()

    def count():
        return len(client.call(DIAGNOSTICS, "GetStatus")[0]["Claims"]["accelerometer"])

    before = count()
    patient.machine.spawn(*command, **options)
    wait_for(lambda: count() > before, "its claim")


@pytest.mark.parametrize("viewer", [(UPRIGHTCTL, "--json", "monitor"), (BIN / "monitor-sensor",)])
def test_a_status_bar_is_no_desktop(patient, viewer):
    patient.add_sensor()
    patient.machine.start_daemon()
    spawn_claimant(patient, *viewer)
    assert "autorotate" in patient.findings("warning")["only-viewers"]
    spawn_claimant(patient, UPRIGHTCTL, "autorotate", "--desktop", "none")
    assert "only-viewers" in patient.findings("warning")
    spawn_claimant(patient, UPRIGHTCTL, "autorotate", "--desktop", "none", "--exec", "true")
    assert patient.findings("warning") == {}


def test_an_app_is_no_desktop(patient):
    patient.add_sensor()
    patient.machine.start_daemon()
    app = patient.machine.client()
    app.call(ROTATION, "Claim")
    assert "python" in patient.findings("warning")["only-viewers"]
    app.claim()
    assert patient.findings("warning") == {}


def test_a_lock_and_whose(patient):
    patient.add_sensor()
    patient.start().call(ROTATION, "Lock")
    patient.expect("locked", "by uid ", "uprightctl unlock")


def test_a_restriction_and_whose(patient):
    patient.add_sensor()
    patient.start().call(ROTATION, "Restrict", "ass", ["portrait"], "reading diary.pdf")
    patient.expect("restricted", "portrait by python")
    assert "diary.pdf" in patient.doctor(status=1).stdout
    assert "diary.pdf" not in patient.doctor("--json", status=1).stdout


@pytest.mark.parametrize(
    ("config", "text"),
    [
        ("[Rotation]\nDefaultOrientations=portrait\nAllowOverridingDefaults=no", "allows only portrait"),
        (
            "[Accelerometer]\nMountMatrix=-1, 0, 0; 0, 1, 0; 0, 0, 1\nForcePolling=yes",
            "from the configuration",
        ),
        ("[Rotation]\nAllowUpsideDown=no", "sets Rotation.AllowUpsideDown=no"),
        ("[Authorization]\nRequirePolkit=no", "sets Authorization.RequirePolkit=no"),
        ("[Accelerometer]\nSensor=off", "switches the accelerometer off"),
    ],
)
def test_a_deliberate_setting_is_shown_with_no_warning(patient, config, text):
    patient.add_sensor()
    patient.start(config)
    report = patient.report()
    assert {check["verdict"] for check in report["checks"]} <= {"ok", "skipped"}
    assert text in str(report["checks"])


@pytest.mark.parametrize("is_followed", [False, True])
@pytest.mark.parametrize("desktop", ["ubuntu:GNOME", "KDE", ""])
def test_a_convertible_that_waits_for_a_fold_has_no_fault(patient, desktop, is_followed):
    patient.add_sensor()
    add_tablet_switch(patient.machine, False)
    patient.add_inputs("TOUCHSCREEN", "TOUCHPAD")
    client = patient.start()
    if not is_followed:
        client.release()
    said = patient.doctor(env={"XDG_CURRENT_DESKTOP": desktop, "XDG_SESSION_TYPE": "wayland"}).stdout
    assert "FAULT" not in said
    assert ("Fold the keyboard back" in " ".join(said.split())) == (desktop != "KDE" or not is_followed)


@pytest.mark.parametrize("desktop", ["sway", "Budgie:GNOME"])
def test_a_switch_that_is_off_does_not_matter_to_other_desktops(patient, desktop):
    patient.add_sensor()
    add_tablet_switch(patient.machine, False)
    patient.start()
    checks = patient.report(env={"XDG_CURRENT_DESKTOP": desktop, "XDG_SESSION_TYPE": "wayland"})["checks"]
    assert {check["verdict"] for check in checks} == {"ok"}
    assert "GNOME" not in str(checks)


@pytest.mark.parametrize(("state", "text"), [(True, "the switch is on"), (None, "cannot read the switch")])
def test_a_switch_that_is_on_or_unreadable_is_no_fault(patient, state, text):
    patient.add_sensor()
    add_tablet_switch(patient.machine, state)
    patient.start()
    assert text in patient.doctor().stdout


def test_the_report_has_what_a_bug_report_needs(patient):
    patient.add_sensor(pose="bottom-up")
    patient.start("[Accelerometer]\nSensitivity=steady\n")
    report = patient.report()
    key = "sensor:modalias:acpi:KIOX000A:KIOX000A::dmi:bvnX:svnAcme:pnSlate:pvr1:"
    assert report["sensors"][0]["hwdb_keys"] == [key]
    assert report["accelerometer"] == {"orientation": "bottom-up", "tilt": "vertical"}
    assert report["rotation"]["locked"] is False
    assert report["settings"]["Accelerometer.Sensitivity"] == "steady"
    assert report["settings"]["Light.Smoothing"] == "normal"


@pytest.mark.parametrize("source", ["parent", "claimant", "logind"])
def test_the_desktop_is_found_without_its_variable(patient, source):
    """A desktop that runs these tests is a parent too."""
    inherited = os.environ.get("XDG_CURRENT_DESKTOP")
    expected = "sway" if source == "parent" else inherited or "sway"
    known = {"XDG_CURRENT_DESKTOP": "sway"}
    machine = patient.machine
    patient.add_sensor()
    if source == "logind":
        logind = machine.start_logind()
        session = next(each for each in logind.properties if each.path.endswith("/c1"))
        logind.change(session, Desktop=GLib.Variant("s", "sway"))
    machine.start_daemon()
    if source == "claimant":
        spawn_claimant(patient, UPRIGHTCTL, "monitor", env=known)
    sudo = "sh", "-c", 'env -u XDG_CURRENT_DESKTOP "$@"; exit', "sudo"
    done = machine.run(
        *sudo, UPRIGHTCTL, "doctor", "--json", env=known if source == "parent" else {}, status=None
    )
    assert json.loads(done.stdout)["machine"]["desktop"] == expected.split(":")


def test_the_report_holds_no_serial_number_or_user_name(patient):
    patient.add_sensor(name="accel-SN123456", properties={"ID_SERIAL_SHORT": "SN123456"})
    patient.start("/home/second/notes\n[Light]\nSmoothing=firstuser PF0A1B2C\nSensor=als-SN123456\n")
    secrets, env = ["SN123456", "PF0A1B2C", "second", "firstuser"], {"SUDO_USER": "firstuser"}
    text, report = (patient.doctor(*options, env=env, status=1).stdout for options in ([], ["--json"]))
    assert [secret for secret in secrets if secret in text] == secrets
    assert [secret for secret in secrets if secret in report] == []


def test_its_findings_fit_a_terminal(patient):
    for name in "kxcj9", "mxc4005":
        patient.add_sensor(
            name=name, properties={"ACCEL_MOUNT_MATRIX": MATRIX}, in_accel_mount_matrix=KERNEL_MATRIX
        )
    add_tablet_switch(patient.machine, False)
    (patient.hwdb / "a.hwdb").write_text(f"sensor:other\n ACCEL_MOUNT_MATRIX={MATRIX}\n")
    patient.start("[Rotation]\nDefaultOrientations=portrait landscape-left\nAllowUpsideDown=no").release()
    env = {"NO_COLOR": "1", "XDG_CURRENT_DESKTOP": "GNOME"}
    screen = run_on_terminal(patient.machine, UPRIGHTCTL, "doctor", "--hwdb", patient.hwdb, env=env)
    assert "2 faults found" in screen
    # A command or a rule to be copied stays whole, on a line of its own.
    long_lines = [line.strip() for line in screen.splitlines() if len(line) >= 80]
    assert [line for line in long_lines if not re.fullmatch(r"'[^']*'\.?", line)] == []


@pytest.mark.parametrize(
    ("properties", "winner", "reason"),
    [({}, "kxcj9", "before its equal"), ({"ACCEL_LOCATION": "display"}, "mxc4005", "in the display")],
)
def test_sensors_says_why_one_won(patient, properties, winner, reason):
    patient.add_sensor(name="kxcj9")
    patient.add_sensor(name="mxc4005", properties=properties)
    patient.start()
    used, spare = patient.machine.uprightctl("sensors").stdout.split("\n\n")
    assert winner in used.splitlines()[0]
    assert reason in used.splitlines()[1]
    assert ("no better evidence" in spare) == (not properties)
    assert any(sensor["tied"] for sensor in patient.report()["sensors"]) == (not properties)


@pytest.mark.parametrize(
    ("pose", "upright", "verdict", "words"),
    [
        ("normal", "normal", "ok", "is upright"),
        ("left-up", "normal", "warning", "left edge up"),
        ("bottom-up", "normal", "warning", "upside down"),
        ("right-up", "right-up", "ok", "is upright"),
        ("normal", "right-up", "warning", "left edge up"),
        ((0, 0, 9.8), "normal", "warning", "face up"),
        ((0, 0, -9.8), "normal", "warning", "face down"),
    ],
)
def test_a_machine_that_does_not_read_as_upright_may_have_a_wrong_matrix(
    patient, pose, upright, verdict, words
):
    patient.machine.add_accelerometer(pose)
    patient.start(f"[Rotation]\nPanelOrientation={upright}")
    finding = patient.check("pose")
    assert (finding["verdict"], words in finding["message"]) == (verdict, True), finding
    assert ("calibrate --save" in str(finding["advice"])) == (verdict == "warning")


@pytest.mark.parametrize("shape", ["portrait", "landscape"])
def test_a_sideways_pose_has_both_cures_and_the_likelier_first(patient, shape):
    patient.add_sensor(pose="right-up")
    patient.start(f"[Rotation]\nPanelShape={shape}")
    advice = patient.check("pose")["advice"]
    assert (advice.index("PanelOrientation=right-up") < advice.index("calibrate")) == (shape == "portrait")


def test_a_lock_does_not_hide_the_pose(patient):
    patient.add_sensor(pose="bottom-up")
    patient.start()
    patient.machine.uprightctl("lock", "normal")
    assert "upside down" in patient.check("pose")["message"]


@pytest.mark.parametrize(
    ("pose", "words", "answer", "verdict"),
    [
        ("bottom-up", "upside down", "y", "ok"),
        ("bottom-up", "upside down", "No", "FAULT"),
        ("bottom-up", "upside down", "", "warning"),
        ((0, 0, 9.8), "face up", "y", "skipped"),
        ((0, 0, 9.8), "face up", "n", "FAULT"),
    ],
)
def test_on_a_terminal_the_owner_is_asked_about_the_pose(patient, pose, words, answer, verdict):
    patient.add_sensor(pose=pose)
    patient.start()
    keyboard, line = pty.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    screen = run_on_terminal(
        patient.machine, UPRIGHTCTL, "doctor", "--hwdb", patient.hwdb, stdin=line, env={"NO_COLOR": "1"}
    )
    os.close(keyboard)
    os.close(line)
    assert f"{words}. Is that so?" in screen
    assert f"{verdict:8}pose" in screen


@pytest.mark.parametrize(
    ("desktop", "kinds", "cause"),
    [
        ("GNOME", ["TOUCHSCREEN", "TOUCHPAD"], "touchpad or mouse"),
        ("KDE", ["TOUCHSCREEN", "MOUSE"], "touchpad or mouse"),
        ("GNOME", ["TOUCHPAD"], "no touch screen"),
    ],
)
def test_a_machine_that_never_enters_tablet_mode(patient, desktop, kinds, cause):
    patient.add_sensor()
    patient.add_inputs(*kinds)
    patient.machine.start_daemon()
    env = {"XDG_CURRENT_DESKTOP": desktop, "XDG_SESSION_TYPE": "wayland"}
    report = patient.report(env=env)
    (fault,) = (check for check in report["checks"] if check["verdict"] == "fault")
    assert (fault["code"], cause in fault["message"]) == ("no-tablet-mode", True)
    assert ("Only when in tablet mode" in fault["advice"]) == (desktop == "KDE")
    assert ("Screen Rotate" in fault["advice"]) == (desktop == "GNOME")
    assert "autorotate" not in str(report)
    assert "Ann" not in str(report)


@pytest.mark.parametrize(
    ("desktop", "mouse"),
    [("sway", {}), ("Phosh:GNOME", {}), ("KDE", {}), ("GNOME", {"LIBINPUT_IGNORE_DEVICE": "1"})],
)
def test_a_pointer_is_no_trouble_to_a_desktop_that_rotates_beside_it(patient, desktop, mouse):
    patient.add_sensor()
    patient.add_inputs("TOUCHSCREEN", "MOUSE", MOUSE=mouse)
    patient.start()
    assert patient.check("tablet-mode", env={"XDG_CURRENT_DESKTOP": desktop})["verdict"] == "ok"


@pytest.mark.parametrize(
    ("chip", "has_base", "way"),
    [
        ("MDA6655", False, "echo mxc4005 0x15"),
        ("BOSC0200", False, "A second accelerometer"),
        ("MDA6655", True, "If it folds back, run 'sudo uprightctl calibrate --hinge'"),
    ],
)
def test_the_way_to_a_switch_depends_on_the_chips(patient, chip, has_base, way):
    parent = patient.machine.add_device("i2c", f"i2c-{chip}:00", {"modalias": f"acpi:{chip}:{chip}:"})
    patient.trembling.append(patient.machine.add_accelerometer(parent=parent))
    if has_base:
        patient.add_sensor(name="base", properties={"ACCEL_LOCATION": "base"})
    patient.add_inputs("TOUCHSCREEN", "TOUCHPAD")
    patient.start()
    advice = patient.check("tablet-mode", env={"XDG_CURRENT_DESKTOP": "GNOME"})["advice"]
    assert way in advice
    assert ("new_device" in advice) == (chip == "MDA6655" and not has_base)


@pytest.mark.parametrize(("desktop", "needs_setup"), [("Phosh:GNOME", False), ("labwc", True)])
def test_only_a_desktop_that_needs_autorotate_is_told_of_it(patient, desktop, needs_setup):
    patient.add_sensor()
    patient.machine.start_daemon()
    advice = patient.check("desktop", env={"XDG_CURRENT_DESKTOP": desktop})["advice"]
    assert ("uprightctl setup" in advice, "log in again" in advice) == (needs_setup, not needs_setup)


def test_weston_is_not_told_to_run_setup(patient):
    patient.add_sensor()
    patient.machine.start_daemon()
    advice = patient.check("desktop", env={"XDG_CURRENT_DESKTOP": "weston"})["advice"]
    assert ("weston.ini" in advice, "uprightctl" in advice) == (True, False)


def test_gnome_on_x11_rotates_beside_a_touchpad(patient):
    patient.add_sensor()
    patient.add_inputs("TOUCHSCREEN", "TOUCHPAD")
    patient.start()
    env = {"XDG_CURRENT_DESKTOP": "GNOME", "XDG_SESSION_TYPE": "x11"}
    assert patient.check("tablet-mode", env=env)["verdict"] == "ok"


def test_gnome_may_be_waiting_for_a_switch_that_cannot_be_read(patient):
    patient.add_sensor()
    patient.add_inputs("TOUCHSCREEN", "TOUCHPAD")
    add_tablet_switch(patient.machine, None)
    patient.machine.start_daemon()
    finding = patient.check("desktop", env={"XDG_CURRENT_DESKTOP": "GNOME"})
    assert (finding["verdict"], "folded back" in finding["advice"]) == ("warning", True)


def test_a_restriction_that_is_set_aside_is_not_blamed(patient):
    patient.add_sensor()
    patient.start().call(ROTATION, "Restrict", "ass", ["portrait"], "")
    patient.machine.client().call(ROTATION, "Restrict", "ass", ["landscape-left"], "")
    assert "restricted to landscape-left" in patient.check("rotation")["message"]


def add_ambient_sensors(machine):
    return machine.add_light(12), machine.add_proximity(150), machine.add_compass(45)


def ambient_findings(patient):
    checks = patient.report()["checks"]
    return [check for check in checks if check["check"] in ("light", "proximity", "compass")]


def test_the_other_sensors_show_what_they_read_and_for_how_long(patient):
    add_ambient_sensors(patient.machine)
    patient.start()
    light, proximity, compass = ambient_findings(patient)
    assert {light["verdict"], proximity["verdict"], compass["verdict"]} == {"ok"}
    assert "12.0 lux, unchanged for" in light["message"]
    assert "shutter" in light["advice"]
    assert "reads near, unchanged for" in proximity["message"]
    assert "45.0 degrees, unchanged for" in compass["message"]


def test_a_light_level_that_changes_needs_no_advice(patient):
    light, levels = patient.machine.add_light(), itertools.count(100)
    with repeating(lambda: light.report(next(levels)), 0.037):
        patient.start()
        assert patient.check("light")["advice"] is None


def test_other_sensors_that_are_dead(patient):
    for sensor in add_ambient_sensors(patient.machine):
        sensor.set(sensor.value_files[0], "junk")
    patient.start()
    found = ambient_findings(patient)
    assert [(check["verdict"], check["code"]) for check in found] == [("warning", "dead-sensor")] * 3


def test_sensors_that_may_not_be_claimed_are_not_called_dead(patient):
    add_ambient_sensors(patient.machine)
    patient.start()
    patient.machine.polkit.deny(action=CLAIM_ACTION)
    assert [check["verdict"] for check in ambient_findings(patient)] == ["skipped"] * 3


def test_a_proximity_sensor_without_a_threshold_shows_its_raw_value(patient):
    sensor = patient.machine.add_proximity(137, in_proximity_nearlevel=0)
    patient.start()
    assert "It reads 137" in patient.findings("warning")["no-threshold"]
    sensor.report(0)
    counts = itertools.cycle([0, 12])
    with repeating(lambda: sensor.report(next(counts)), 0.7):
        warning = patient.findings("warning")["no-threshold"]
    assert "It reads 0 to 12" in warning
    assert "Threshold=VALUE " in warning
    patient.machine.stop_daemon()
    patient.start("[Proximity]\nSensor=off")
    assert patient.check("proximity")["verdict"] == "ok"
