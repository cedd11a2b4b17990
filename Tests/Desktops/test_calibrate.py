"""`uprightctl calibrate` on real desktops whose picture is turned, and which ignore its restriction."""

import os
import pwd

import pytest

from Desktops.desktop import HEADLESS, START_UP, start_x_server
from Desktops.mutter import DISPLAY_CONFIG, TRANSFORMS, WAYLAND_DISPLAY, Mutter
from Desktops.plasma import PANEL, start_plasma
from Support.owner import SIDEWAYS, check_calibration, chip_reading
from Support.programs import UPRIGHTCTL
from Support.waiting import wait_for, wait_until_equal

GNOME = {"XDG_CURRENT_DESKTOP": "ubuntu:GNOME", "WAYLAND_DISPLAY": WAYLAND_DISPLAY}


@pytest.fixture
def sensor(machine):
    sensor = machine.add_accelerometer(chip_reading(SIDEWAYS, "face-up"))
    machine.start_daemon()
    return sensor


def calibrate(machine):
    return machine.spawn(UPRIGHTCTL, "calibrate", "--yes")


def start_gnome(machine, transform):
    Mutter(machine, is_tablet=False)
    machine.environment.update(GNOME)
    client = machine.session_bus.observer
    serial, ((identity, modes, _),), _, _ = client.call(DISPLAY_CONFIG, "GetCurrentState")
    layout = [(0, 0, 1.0, transform, True, [(identity[0], modes[0][0], {})])]
    client.call(DISPLAY_CONFIG, "ApplyMonitorsConfig", "uua(iiduba(ssa{sv}))a{sv}", serial, 1, layout, {})


def add_tall_panel(machine, **properties):
    machine.add_device("drm", "card0-LVDS-1", {"modes": "600x800", "status": "connected"}, properties)


def test_gnome_is_asked(machine, sensor):
    start_gnome(machine, TRANSFORMS.index("right-up"))
    check_calibration(calibrate(machine), sensor, "right-up")


def test_the_mounting_that_gnome_leaves_out_is_added(machine):
    """A nested mutter has no DRM. Its modes of 800x600 are those that it would list for this panel."""
    add_tall_panel(machine, UPRIGHT_PANEL_ORIENTATION="right-up")
    start_gnome(machine, TRANSFORMS.index("bottom-up"))
    assert machine.uprightctl("calibrate", "--show-picture").stdout == "left-up\n"


def test_a_mounting_that_only_gnome_knows_is_refused(machine, sensor):
    add_tall_panel(machine)
    start_gnome(machine, 0)
    assert "GNOME and udev disagree" in machine.uprightctl("calibrate", status=1).stderr


def test_a_mirror_image_is_refused(machine, sensor):
    start_gnome(machine, 4)
    assert "mirror image" in machine.uprightctl("calibrate", status=1).stderr


def test_plasma_is_asked(machine, sensor):
    start_plasma(machine, is_rotating=False)
    machine.environment["XDG_CURRENT_DESKTOP"] = "KDE"
    saved = machine.folder / ".local/share/kscreen/outputs"
    wait_for(saved.exists, "Plasma to apply and save its first layout", START_UP)
    machine.run("kscreen-doctor", f"output.{PANEL}.rotation.left")
    check_calibration(calibrate(machine), sensor, "left-up")


def test_x11_is_asked(machine, sensor):
    start_x_server(machine)
    start_x_server(machine, "Xephyr", "-screen", "800x600")
    machine.run("xrandr", "--orientation", "right")
    check_calibration(calibrate(machine), sensor, "right-up")


@pytest.mark.skipif(os.getuid() != 0, reason="only root can act as another user")
def test_under_sudo_the_users_own_gnome_is_asked(machine, sensor):
    user, home = pwd.getpwnam("nobody"), machine.folder / "home"
    home.mkdir(mode=0o700)
    os.chown(home, user.pw_uid, user.pw_gid)
    machine.folder.chmod(0o711)
    address = f"unix:path={home}/bus"
    session = GNOME | {"HOME": str(home), "XDG_RUNTIME_DIR": str(home), "DBUS_SESSION_BUS_ADDRESS": address}
    as_user = {"user": user.pw_uid, "group": user.pw_gid, "env": session | HEADLESS | {"LD_PRELOAD": None}}
    machine.spawn("dbus-daemon", "--session", f"--address={address}", **as_user)
    wait_for((home / "bus").exists, "the user's bus")
    machine.spawn("mutter", "--headless", "--wayland", "--no-x11", "--virtual-monitor=800x600", **as_user)
    call = "gdbus", "call", "--session", "-d", DISPLAY_CONFIG.destination, "-o", DISPLAY_CONFIG.path, "-m"

    def turn():
        state = machine.run(*call, f"{DISPLAY_CONFIG.name}.GetCurrentState", status=None, **as_user).stdout
        serial = state.removeprefix("(uint32 ").partition(",")[0]
        layout = "[(0, 0, 1.0, 1, true, [('Meta-0', '800x600@60.000', {})])]"
        method = f"{DISPLAY_CONFIG.name}.ApplyMonitorsConfig"
        return machine.run(*call, method, serial, "1", layout, "{}", status=None, **as_user).stderr

    wait_until_equal(turn, "", "mutter's complaint", START_UP)
    # Like sudo, the shell stays as a parent that has the user's variables.
    dropped = " ".join(f"-u {name}" for name in session)
    sudo = f'env {dropped} SUDO_UID={user.pw_uid} SUDO_GID={user.pw_gid} "$@"; exit'
    tool = machine.spawn("sh", "-c", sudo, "sudo", UPRIGHTCTL, "calibrate", "--yes", env=session)
    check_calibration(tool, sensor, "left-up")
