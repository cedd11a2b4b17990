"""A real sway, whose picture is blue with a red bar along its top."""

import json
import os
import pwd
from typing import Any

from Desktops.desktop import START_UP
from Support.machine import Machine
from Support.process import Process
from Support.waiting import wait_for, wait_until_equal

CONFIG = """xwayland disable
output * mode --custom 800x600
output * bg #0000ff solid_color
set $word expanded
bar {
  position top
  height 60
  workspace_buttons no
  colors {
    background #ff0000
  }
}
"""


def start_sway(machine: Machine, backend: str, config: str = "", **settings: str) -> Process:
    home = machine.folder / "sway"
    home.mkdir()
    (home / "config").write_text(CONFIG + config)
    who: dict[str, Any] = {}
    # sway 1.7 refuses to run as root.
    if os.getuid() == 0:
        user = pwd.getpwnam("nobody")
        machine.folder.chmod(0o711)
        os.chown(home, user.pw_uid, user.pw_gid)
        who = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
    variables: dict[str, str | None] = {**settings}
    variables |= {"XDG_RUNTIME_DIR": str(home), "HOME": str(home), "LD_PRELOAD": None}
    variables |= {"WLR_BACKENDS": backend, "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}
    sway = machine.spawn("sway", "--debug", "--config", home / "config", env=variables, **who)
    sockets = wait_for(lambda: list(home.glob("sway-ipc*")), "sway's socket", START_UP)
    machine.environment.update(SWAYSOCK=str(sockets[0]), WAYLAND_DISPLAY=str(home / "wayland-1"))
    wait_for(lambda: machine.run("swaymsg", "nop", status=None).returncode == 0, "sway to answer", START_UP)
    return sway


def outputs(machine: Machine) -> list[dict[str, Any]]:
    listed = json.loads(machine.run("swaymsg", "-t", "get_outputs").stdout)
    return sorted(listed, key=lambda output: str(output["name"]))


def await_transforms(machine: Machine, *transforms: str) -> None:
    def current() -> list[str | None]:
        return [output.get("transform") for output in outputs(machine)]

    wait_until_equal(current, list(transforms), "sway's transforms")
