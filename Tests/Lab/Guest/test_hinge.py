"""A convertible with two real drivers, systemd and libinput. Each test builds on the one before."""

import contextlib
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest

from Lab.Guest.hid import HidAccelerometer, HidHub
from Lab.Guest.i2c import I2cAccelerometer
from Lab.Guest.kernel import PROBING, run
from Lab.Guest.libinput import Compositor, Keyboard
from Lab.Guest.system import SYSTEM_BUS
from Lab.Guest.systemd import Unit, install_package, output, set_up_dpkg
from Lab.Guest.uinput import SW_TABLET_MODE, Switch
from Support.client import Client
from Support.names import HINGE
from Support.process import Process
from Support.waiting import HOLD, wait_for, wait_until_equal

DAEMON, SWITCH = Unit("upright.service"), Unit("upright-tablet-switch.service")
CALIBRATION = Path("/etc/upright/hinge-calibration.conf")
ADVICE = "calibrate --hinge"
UPRIGHT, FACE_UP, FACE_DOWN, LEFT, RIGHT = (0, -1, 0), (0, 0, 1), (0, 0, -1), (1, 0, 0), (-1, 0, 0)


class Convertible:
    """A hub that reports only changes is in the lid. The base's chip is turned, and off by 0.3 g."""

    def __init__(self, lid):
        self.lid, self.base = lid, I2cAccelerometer("mxc4005")

    def place(self, lid, base):
        x, y, z = base
        self.base.set(-y, x, z + 0.3)
        self.lid.set(*lid)

    def open(self):
        self.place(UPRIGHT, FACE_DOWN)

    def fold(self):
        self.place(UPRIGHT, FACE_UP)


def has_switch():
    return "Upright tablet mode switch" in Path("/proc/bus/input/devices").read_text()


@pytest.fixture(scope="module")
def machine():
    set_up_dpkg(Path("dpkg"))
    install_package("upright")
    run("systemctl", "start", "polkit")
    lid = HidAccelerometer()
    with HidHub(lid):
        yield Convertible(lid)


@pytest.fixture(scope="module")
def keyboard():
    with Keyboard() as keyboard:
        yield keyboard


@pytest.fixture(scope="module")
def compositor(keyboard, tmp_path_factory):
    compositor = Compositor(keyboard, tmp_path_factory.mktemp("libinput") / "libinput.log")
    yield compositor
    compositor.dispose()


@pytest.fixture(autouse=True)
def logs():
    yield
    print(DAEMON.log(), SWITCH.log(), sep="\n\n")


@pytest.fixture
def folded(machine, compositor):
    """Folds with the keyboard off. Calling the result waits for the keyboard, and notes how long it took."""
    run("systemctl", "reset-failed")
    run("systemctl", "start", DAEMON.name, SWITCH.name)
    machine.fold()
    compositor.await_keyboard(works=False)

    def await_keyboard():
        start = time.monotonic()
        compositor.await_keyboard(works=True)
        with Path("/out/keyboard.txt").open("a") as notes:
            print(f"{time.monotonic() - start:.1f} s", os.environ["PYTEST_CURRENT_TEST"], file=notes)

    return await_keyboard


@contextlib.contextmanager
def signalled(unit, number):
    process = int(unit["MainPID"])
    os.kill(process, number)
    try:
        yield
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.kill(process, signal.SIGCONT)


@contextlib.contextmanager
def unchecked_hinge(machine):
    """udev places the base's chip and gives its matrix, as hwdb does for some machines."""

    def plug_base_again():
        run("udevadm", "control", "--reload")
        machine.base.unplug()
        machine.base = I2cAccelerometer("mxc4005")

    rules = Path("/etc/udev/rules.d/61-base.rules")
    rules.parent.mkdir(parents=True, exist_ok=True)
    properties = 'ENV{ACCEL_LOCATION}="base", ENV{ACCEL_MOUNT_MATRIX}="0, 1, 0; -1, 0, 0; 0, 0, 1"'
    rules.write_text(f'SUBSYSTEM=="iio", ATTR{{name}}=="mxc4005", {properties}\n')
    plug_base_again()
    try:
        yield
    finally:
        rules.unlink()
        plug_base_again()


def doctor():
    report = subprocess.run(["uprightctl", "doctor"], capture_output=True, text=True).stdout
    return " ".join(report.split())


def test_enabled_by_hand_it_makes_no_switch_for_an_unchecked_hinge(machine, compositor):
    DAEMON.await_active()
    with contextlib.closing(Client(SYSTEM_BUS)) as client:
        with unchecked_hinge(machine):
            client.await_property("Available", True, HINGE)
            run("systemctl", "enable", "--now", SWITCH.name)
            wait_for(lambda: ADVICE in SWITCH.log(), "the switch to say what to run", PROBING)
            client.call(HINGE, "Claim")
            for move, is_folded in (machine.open, False), (machine.fold, True):
                move()
                client.await_property("TabletMode", is_folded, HINGE)
            client.listen(HOLD)
            assert not has_switch() and compositor.hears_keys(PROBING)
            assert SWITCH.log().count(ADVICE) == 1
            run("systemctl", "disable", "--now", SWITCH.name)
        client.await_property("Available", False, HINGE)


def test_one_command_sets_it_up(machine, compositor, tmp_path):
    DAEMON.await_active()
    assert (SWITCH["UnitFileState"], SWITCH["ActiveState"]) == ("disabled", "inactive")
    machine.open()
    wait_for(lambda: "calibrate --hinge" in doctor(), "doctor to suggest it", PROBING)
    tool = Process(["uprightctl", "calibrate", "--hinge"], tmp_path / "calibrate.log", stdin=subprocess.PIPE)
    try:
        tool.await_output("Step 1", PROBING)
        tool.stdin.write(b"\n")
        tool.stdin.flush()
        for prompt, lid, base in (
            ("Step 2", FACE_UP, FACE_DOWN),
            ("Step 3", FACE_UP, UPRIGHT),
            ("Step 4", LEFT, LEFT),
            ("Step 5", RIGHT, RIGHT),
            ("Check 1", UPRIGHT, FACE_DOWN),
            ("Check 2", UPRIGHT, FACE_UP),
            ("Check 3", UPRIGHT, FACE_DOWN),
        ):
            tool.await_output(prompt, PROBING)
            machine.place(lid, base)
        tool.await_output("Enable the switch?", PROBING)
        assert not has_switch()
        tool.communicate(b"y\n", PROBING)
        assert tool.returncode == 0
    finally:
        tool.dispose()
        print(tool.output())
    assert SWITCH["UnitFileState"] == "enabled"
    wait_for(has_switch, "the switch", PROBING)
    assert compositor.hears_keys(PROBING)


def test_folding_switches_the_keyboard_off_and_unfolding_brings_it_back(machine, folded):
    machine.open()
    folded()


def test_the_switch_is_confined_and_the_daemon_has_no_uinput():
    # This fails above 1.9.
    Path("/out/security.txt").write_text(output("systemd-analyze", "security", "--threshold=19", SWITCH.name))
    descriptors = Path("/proc", DAEMON["MainPID"], "fd").iterdir()
    assert "/dev/uinput" not in [os.path.realpath(path) for path in descriptors]
    assert Path("/dev/uinput").owner() == "root"


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP], ids=lambda number: number.name)
@pytest.mark.parametrize("unit", [SWITCH, DAEMON], ids=["switch", "daemon"])
def test_the_keyboard_comes_back_when_a_program_dies_or_hangs(unit, number, folded):
    # Without a restart, which would find the machine folded again.
    override = Path("/run/systemd/system", unit.name + ".d", "lab.conf")
    override.parent.mkdir(exist_ok=True)
    override.write_text("[Service]\nRestart=no\n")
    run("systemctl", "daemon-reload")
    with signalled(unit, number):
        folded()
    override.unlink()
    run("systemctl", "daemon-reload")


def test_a_killed_switch_is_restarted_and_follows_again(machine, compositor, folded):
    with signalled(SWITCH, signal.SIGKILL):
        machine.open()
        folded()
    machine.fold()
    compositor.await_keyboard(works=False)


@pytest.mark.parametrize("unit", [SWITCH, DAEMON], ids=["switch", "daemon"])
def test_the_keyboard_comes_back_when_a_unit_is_stopped_under_a_busy_compositor(unit, compositor, folded):
    with compositor.frozen():
        run("systemctl", "stop", unit.name)
    folded()


def test_the_keyboard_comes_back_when_a_chip_reads_zero(machine, folded):
    machine.base.set(0, 0, 0)
    folded()


def test_the_keyboard_comes_back_when_a_chip_goes(machine, folded):
    machine.base.unplug()
    folded()
    machine.base = I2cAccelerometer("mxc4005")


def test_it_stands_aside_for_a_firmware_switch_until_that_is_hidden(machine, compositor, folded):
    with Switch(SW_TABLET_MODE):
        folded()
        wait_until_equal(has_switch, False, "whether ours is there", PROBING)
        (rule,) = re.findall(r'SUBSYSTEM==.*?SWITCH}="0"', doctor())
    Path("/etc/udev/rules.d").mkdir(parents=True, exist_ok=True)
    Path("/etc/udev/rules.d/71-dead-tablet-switch.rules").write_text(rule + "\n")
    run("udevadm", "control", "--reload")
    run("systemctl", "stop", SWITCH.name, "upright-tablet-switch.socket")
    with Switch(SW_TABLET_MODE):
        run("systemctl", "start", SWITCH.name)
        compositor.await_keyboard(works=False)
        machine.open()
        compositor.await_keyboard(works=True)


def test_an_upgrade_restarts_it(machine, compositor, folded):
    before = SWITCH["MainPID"]
    install_package("upright")
    assert SWITCH["MainPID"] not in (before, "0")
    machine.open()
    folded()
    machine.fold()
    compositor.await_keyboard(works=False)


def test_the_switch_goes_when_the_hinge_is_no_longer_the_checked_one(machine, folded):
    saved = CALIBRATION.read_text()
    CALIBRATION.unlink()
    with unchecked_hinge(machine):
        run("systemctl", "reload", DAEMON.name)
        folded()
        wait_until_equal(has_switch, False, "whether the switch is there", PROBING)
    CALIBRATION.write_text(saved)
    run("systemctl", "reload", DAEMON.name)
    wait_for(has_switch, "the switch", PROBING)


def test_undo_takes_it_all_back(folded):
    saved = CALIBRATION.read_text()
    run("uprightctl", "calibrate", "--hinge", "--undo")
    folded()
    assert not CALIBRATION.exists()
    assert (SWITCH["UnitFileState"], SWITCH["ActiveState"]) == ("disabled", "inactive")
    wait_until_equal(has_switch, False, "whether the switch is there", PROBING)
    CALIBRATION.write_text(saved)
    run("systemctl", "reload", DAEMON.name)
    run("systemctl", "enable", SWITCH.name)


def test_the_keyboard_comes_back_when_the_package_is_purged(folded):
    run("dpkg", "--purge", "upright")
    folded()
    assert not has_switch()
    assert not list(Path("/etc/systemd/system").rglob("upright*"))
    assert "upright" not in output("cat", "/etc/passwd", "/etc/group")
