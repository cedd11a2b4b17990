"""The package under a real logind, polkit and greetd. Each test builds on the one before."""

import contextlib
import json
import shlex
import subprocess
from pathlib import Path

from Lab.Guest.kernel import PROBING, run
from Lab.Guest.libinput import Keyboard
from Lab.Guest.systemd import Session, Unit, User, install_package, output, set_up_dpkg
from Lab.Guest.uinput import (
    EV_SW,
    SW_TABLET_MODE,
    UI_SET_EVBIT,
    UI_SET_SWBIT,
    InputAccelerometer,
    InputDevice,
    Switch,
)
from Support.manual import recipe
from Support.waiting import wait_until_equal

EV_KEY, UI_SET_KEYBIT, KEY_1, KEY_VOLUMEUP = 1, 0x40045565, 2, 115
HEADLESS = "WLR_BACKENDS=headless\nWLR_RENDERER=pixman\n"


def switch_with_key(key):
    bits = (UI_SET_EVBIT, EV_SW), (UI_SET_SWBIT, SW_TABLET_MODE), (UI_SET_EVBIT, EV_KEY), (UI_SET_KEYBIT, key)
    return InputDevice("Lab keys", bits)


def test_the_user_at_the_screen_can_read_a_switch_at_once_unless_it_can_type():
    def readable_by(user):
        return [user.attempt("sh", "-c", f": </dev/input/{each.event_name()}") == "ok" for each in devices]

    set_up_dpkg(Path("dpkg"))
    run("systemctl", "start", "polkit")
    owner = Session("owner", 1)
    owner.come_to_front()
    with contextlib.ExitStack() as stack:
        switches = Switch(SW_TABLET_MODE), switch_with_key(KEY_VOLUMEUP)
        devices = [*map(stack.enter_context, (*switches, switch_with_key(KEY_1), Keyboard(SW_TABLET_MODE)))]
        assert not any(readable_by(owner))
        install_package("upright")
        assert readable_by(owner) == [True, True, False, False]
        assert not any(readable_by(User("stranger")))


@contextlib.contextmanager
def greetd(sway_configuration):
    """Runs a headless sway as the manual's config.toml says. The greeter only waits."""
    User("_greetd")
    Path("/usr/bin/gtkgreet").write_text("#!/bin/sh\nexec sleep infinity\n")
    Path("/usr/bin/gtkgreet").chmod(0o755)
    Path("/etc/environment").write_text(HEADLESS)
    for service in "greetd", "greetd-greeter":
        stack = Path("/etc/pam.d/lab").read_text() + "session required pam_env.so conffile=/dev/null\n"
        Path("/etc/pam.d", service).write_text(stack)
    folder = Path("/etc/greetd")
    folder.mkdir(exist_ok=True)
    (folder / "config.toml").write_text(recipe("desktops.md", "default_session"))
    basics = "xwayland disable\nswaybg_command -\noutput * mode --custom 320x240\n"
    (folder / "sway-config").write_text(basics + sway_configuration)
    run("systemd-run", "--collect", "--unit=greetd", Path("greetd/usr/sbin/greetd").resolve())
    try:
        yield
    finally:
        print(output("journalctl", "--output=cat", "--lines=40"))
        run("systemctl", "stop", "greetd")
        subprocess.run(["loginctl", "terminate-user", "_greetd"])


def await_transform(transform):
    def current():
        for socket in Path("/run/user").glob("*/sway-ipc*"):
            # swaymsg gives up after 3 s, and a start takes longer here.
            with contextlib.suppress(subprocess.CalledProcessError, IndexError):
                return json.loads(output("swaymsg", "-s", socket, "-t", "get_outputs"))[0]["transform"]
        return None

    wait_until_equal(current, transform, "the transform", 2 * PROBING)


def test_a_sign_with_no_sensor_starts_the_daemon_and_turns():
    """This Debian's cage cannot be turned, so sway runs the recipe's command."""
    command = shlex.split(recipe("desktops.md", "exec PROGRAM").replace("PROGRAM", "sleep infinity"))[-1]
    Path("/etc/sign.sh").write_text(command)
    assert Unit("upright")["ActiveState"] == "inactive"
    with greetd("exec sh /etc/sign.sh\n"):
        await_transform("270")


def test_the_login_screen_turns():
    run("uprightctl", "unlock")
    with InputAccelerometer() as accelerometer, greetd(recipe("desktops.md", "gtkgreet")):
        for pose, transform in ("right-up", "90"), ("bottom-up", "180"):
            accelerometer.hold(pose)
            await_transform(transform)
