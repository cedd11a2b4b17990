"""upright-autorotate.service under a real user manager, logind and polkit, set up as the manual says."""

import contextlib
import json
import pwd
import shutil
import subprocess
from pathlib import Path

import pytest

from Lab.Guest.kernel import PROBING, run
from Lab.Guest.systemd import Session, output
from Lab.Guest.uinput import SW_TABLET_MODE, InputAccelerometer, Switch
from Support.manual import recipe
from Support.programs import PROJECT, UPRIGHTCTL
from Support.waiting import wait_for, wait_until_equal

UNIT = "upright-autorotate.service"
HOME = Path("/home/owner")


class Owner:
    """Logged in at the seat, with a headless sway that starts the unit."""

    def __init__(self):
        run("systemd-sysusers", "--inline", f"u owner - - {HOME} /bin/sh")
        self.session = Session("owner", 1)
        self.session.come_to_front()
        self.runtime = Path("/run/user", str(pwd.getpwnam("owner").pw_uid))
        self.become = ["setpriv", "--reuid=owner", "--regid=owner", "--clear-groups", "env", f"HOME={HOME}"]
        self.become += [f"XDG_RUNTIME_DIR={self.runtime}"]
        start = recipe("desktops.md", "import-environment").strip().replace("\n", " && ")
        config = f"xwayland disable\nswaybg_command -\noutput * mode --custom 320x240\nexec {start}\n"
        (HOME / "config").write_text(config)
        headless = "WLR_BACKENDS=headless", "WLR_RENDERER=pixman"
        run("systemd-run", *self.become, *headless, "sway", "--config", HOME / "config")
        (self.socket,) = wait_for(lambda: list(self.runtime.glob("sway-ipc*")), "sway", PROBING)

    def systemctl(self, *words):
        return output(*self.become, "systemctl", "--user", *words, UNIT)

    def await_transform(self, transform):
        def current():
            # swaymsg gives up after 3 s, and a start takes longer here.
            with contextlib.suppress(subprocess.CalledProcessError, IndexError):
                return json.loads(output("swaymsg", "-s", self.socket, "-t", "get_outputs"))[0]["transform"]

        wait_until_equal(current, transform, "the transform", PROBING)

    def log(self):
        return output("journalctl", "--output=cat", f"_SYSTEMD_USER_UNIT={UNIT}")


@pytest.fixture(scope="module")
def owner(policies):
    shutil.copy(UPRIGHTCTL, "/usr/bin")
    shutil.copy(PROJECT / "packaging/systemd" / UNIT, "/usr/lib/systemd/user")
    shutil.copy(PROJECT / "packaging/udev/70-upright-tablet-switch.rules", "/etc/udev/rules.d")
    run("udevadm", "control", "--reload")
    shutil.copy("/etc/pam.d/lab", "/etc/pam.d/systemd-user")
    run("systemctl", "unmask", "user@.service")
    HOME.mkdir(parents=True)
    owner = Owner()
    yield owner
    print(owner.log())


def test_it_turns_sway_and_is_restarted_after_a_kill(service, owner):
    with InputAccelerometer() as accelerometer:
        accelerometer.hold("left-up")
        owner.await_transform("270")
        owner.systemctl("kill", "--signal=KILL")
        accelerometer.hold("bottom-up")
        owner.await_transform("180")
        assert owner.systemctl("show", "--value", "--property=NRestarts") == "1"
        accelerometer.hold("normal")
        owner.await_transform("normal")
    owner.systemctl("stop")
    assert owner.systemctl("show", "--value", "--property=Result") == "success"


def test_a_switch_that_comes_late_is_followed_and_one_that_goes_means_laptop(service, owner):
    override = HOME / f".config/systemd/user/{UNIT}.d/override.conf"
    override.parent.mkdir(parents=True)
    override.write_text(recipe("desktops.md", "ExecStart="))
    run(*owner.become, "systemctl", "--user", "daemon-reload")
    owner.systemctl("restart")
    wait_for(lambda: "Waiting for tablet mode" in owner.log(), "it to wait", PROBING)
    with InputAccelerometer() as accelerometer:
        for pose, transform in ("right-up", "90"), ("left-up", "270"):
            accelerometer.hold(pose)
            with Switch(SW_TABLET_MODE) as switch:
                switch.set(True)
                owner.await_transform(transform)
            owner.await_transform("normal")
