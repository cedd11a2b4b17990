"""What installing the package leaves alone, and what it learns. Each test builds on the one before.

The guest has five graphics cards, and the kernel's command line says how four of their panels are mounted.
"""

import contextlib
import fcntl
import re
import tempfile
from pathlib import Path

import pytest

from Lab.Guest.i2c import I2cAccelerometer, I2cConverter
from Lab.Guest.kernel import PROBING, run, settle
from Lab.Guest.libinput import Keyboard
from Lab.Guest.system import SYSTEM_BUS
from Lab.Guest.systemd import Unit, User, install_package, output, set_up_dpkg
from Lab.Guest.uinput import SW_FRONT_PROXIMITY, SW_TABLET_MODE, InputAccelerometer, Switch
from Support.client import Client
from Support.names import BUS, DIAGNOSTICS, NAME, ROTATION, SENSORS
from Support.process import Process
from Support.waiting import wait_for, wait_until_equal

UPRIGHT, OLD_NAME = Unit("upright.service"), "iio-sensor-proxy.service"
EDGES = {1: "left-up", 2: "right-up", 3: "bottom-up", 4: "normal", 5: None}
CARDS = Path("/sys/bus/pci/drivers/bochs-drm")
DRM_DEBUGGING, MODE_SETTING = Path("/sys/module/drm/parameters/debug"), "4"
DRM_IOCTL_DROP_MASTER = 0x641F
PROBE = "drm_helper_probe_single_connector_modes"


def connector(number):
    return next(Path("/sys/class/drm").glob(f"card*-Virtual-{number}"))


def upper_edge(number):
    found = re.search(r"UPRIGHT_PANEL_ORIENTATION=(.*)", output("udevadm", "info", connector(number)))
    return found and found[1]


def stop():
    run("systemctl", "stop", UPRIGHT.name)
    run("systemctl", "reset-failed")


def changed_by(action):
    """The name of each device that the kernel sends a "change" for meanwhile."""
    with tempfile.TemporaryDirectory() as folder:
        monitor = Process(["stdbuf", "-oL", "udevadm", "monitor", "--kernel"], Path(folder, "monitor.log"))
        try:
            monitor.await_output("KERNEL - ", PROBING)
            action()
            # Events keep their order, so this one marks the end.
            Path("/sys/class/mem/null/uevent").write_text("change")
            monitor.await_output("/mem/null", PROBING)
        finally:
            monitor.dispose()
    return set(re.findall(r"change +\S*/(\S+)", monitor.output())) - {"null"}


@pytest.fixture(scope="module", autouse=True)
def machine():
    set_up_dpkg(Path("dpkg"))
    run("modprobe", "bochs")
    run("systemctl", "start", "polkit")
    settle()


@pytest.fixture
def client():
    with contextlib.closing(Client(SYSTEM_BUS)) as client:
        yield client
    print(UPRIGHT.log())


def test_it_learns_how_panels_are_mounted_beside_a_compositor():
    # The first to open a card is its master.
    with Path("/dev/dri/card0").open("r+b", buffering=0) as card:
        run("dmesg", "--clear")
        DRM_DEBUGGING.write_text(MODE_SETTING)
        install_package("upright")
        assert PROBE not in output("dmesg")
        (connector(1) / "status").write_text("detect")
        assert PROBE in output("dmesg")
        DRM_DEBUGGING.write_text("0")
        # Only the master can do this.
        fcntl.ioctl(card, DRM_IOCTL_DROP_MASTER)
    assert {number: upper_edge(number) for number in EDGES} == EDGES
    assert UPRIGHT["ActiveState"] == "inactive"


def test_on_a_card_without_a_master_it_gives_that_role_up_with_its_next_call(tmp_path):
    trace = tmp_path / "trace"
    run("strace", "-o", trace, "/usr/libexec/upright/upright-panel", connector(1).name)
    calls = trace.read_text().splitlines()
    opening = next(index for index, call in enumerate(calls) if "/dev/dri/" in call)
    assert re.search(r"DRM_IOCTL_DROP_MASTER.*= 0", calls[opening + 1])


def test_a_card_that_comes_later_is_learned_too():
    cards = sorted(path.name for path in CARDS.glob("0000:*"))
    for card in cards:
        (CARDS / "unbind").write_text(card)
    settle()
    (CARDS / "bind").write_text(cards[0])
    wait_until_equal(lambda: upper_edge(1), EDGES[1], "the panel's upper edge", PROBING)


def test_without_a_sensor_only_a_call_to_its_own_name_starts_the_daemon(client):
    assert client.error_of(BUS, "StartServiceByName", "su", NAME, 0).name.endswith("ServiceUnknown")
    assert UPRIGHT["ActiveState"] == "inactive"
    assert User("kiosk").attempt("busctl", "get-property", *ROTATION, "Locked") == "ok"
    UPRIGHT.await_active()
    assert client.get("HasAccelerometer", SENSORS) is False


def test_the_daemon_knows_the_mounting_with_no_configuration(client):
    def mounting():
        return client.call(DIAGNOSTICS, "GetStatus")[0]["PanelOrientation"]

    assert mounting() == EDGES[1]
    # At boot, a sensor can start the daemon before the graphics driver is there.
    (card,) = (path.name for path in CARDS.glob("0000:*"))
    (CARDS / "unbind").write_text(card)
    run("systemctl", "restart", UPRIGHT.name)
    assert mounting() == "normal"
    (CARDS / "bind").write_text(card)
    wait_until_equal(mounting, EDGES[1], "the mounting that the daemon knows", PROBING)


def test_the_old_name_starts_restarts_and_stops_it_and_its_drop_ins_do_nothing(client):
    stop()
    mark = Path("/run/old-daemon-ran")
    drop_in = Path("/etc/systemd/system", OLD_NAME + ".d", "lab.conf")
    drop_in.parent.mkdir()
    drop_in.write_text(f"[Service]\nExecStart=\nExecStart=/usr/bin/touch {mark}\nEnvironment=OLD=1\n")
    rules = Path("/etc/udev/rules.d/90-lab.rules")
    rules.parent.mkdir(parents=True, exist_ok=True)
    rules.write_text(f'KERNEL=="event*", TAG+="systemd", ENV{{SYSTEMD_WANTS}}+="{OLD_NAME}"\n')
    run("systemctl", "daemon-reload")
    run("udevadm", "control", "--reload")
    with Switch(SW_TABLET_MODE):
        UPRIGHT.await_active()
    rules.unlink()
    run("udevadm", "control", "--reload")
    first = UPRIGHT["MainPID"]
    assert Path("/proc", first, "exe").readlink().name == "uprightd"
    assert UPRIGHT["DropInPaths"] == UPRIGHT["Environment"] == ""

    run("systemctl", "restart", OLD_NAME)
    assert UPRIGHT["MainPID"] not in (first, "0")
    run("systemctl", "stop", OLD_NAME)
    wait_for(lambda: not client.owner_of(NAME), "the daemon to leave the bus")
    run("systemctl", "start", OLD_NAME)
    assert UPRIGHT["ActiveState"] == "active"
    assert not mark.exists()


def test_upgrading_removing_and_installing_announce_only_sensors_and_the_panel():
    with (
        Keyboard(),
        Keyboard(switch=SW_FRONT_PROXIMITY),
        Keyboard(switch=SW_TABLET_MODE),
        Switch(SW_TABLET_MODE) as tablet,
        I2cConverter(),
        Switch(SW_FRONT_PROXIMITY) as proximity,
        InputAccelerometer() as accelerometer,
        I2cAccelerometer("mxc4005") as chip,
    ):
        accelerometers = {accelerometer.event_name(), chip.sysfs.name}
        everything = accelerometers | {proximity.event_name(), tablet.event_name(), connector(1).name}
        assert changed_by(lambda: install_package("upright")) == everything
        assert changed_by(lambda: run("dpkg", "--purge", "upright")) == accelerometers
        assert changed_by(lambda: install_package("upright")) == everything
        assert Path("/dev/input", proximity.event_name()).owner() == "_upright"
        assert upper_edge(1) == EDGES[1]
