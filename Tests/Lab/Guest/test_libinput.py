"""Which tablet-mode switches count, for Upright and for the real libinput."""

import contextlib
import re
from pathlib import Path

import pytest

from Lab.Guest.kernel import PROBING, run
from Lab.Guest.systemd import output
from Lab.Guest.uinput import SW_TABLET_MODE, Switch
from Support.process import Process
from Support.programs import BIN
from Support.waiting import wait_for

RULES = Path("/etc/udev/rules.d/71-lab.rules")
OVERRIDES = Path("/etc/libinput/local-overrides.quirks")
EARLY, LATE = Path("/usr/share/libinput/9-lab.quirks"), Path("/usr/share/libinput/100-lab.quirks")
UNRELIABLE, RELIABLE = "ModelTabletModeSwitchUnreliable=1", "ModelTabletModeSwitchUnreliable=0"


def rule(assignment, devices="*"):
    return {RULES: f'SUBSYSTEM=="input", KERNEL=="{devices}", ATTRS{{name}}=="Lab switch", {assignment}\n'}


def section(*lines):
    return "".join(f"{line}\n" for line in ("[Lab]", "MatchName=Lab sw*", *lines))


def overrides(*lines):
    return {OVERRIDES: section(*lines)}


def disabling(code):
    """The key changed its name and form in libinput 1.23."""
    version = tuple(map(int, output("libinput", "--version").split(".")[:2]))
    return overrides(f"AttrEventCode=-{code}" if version >= (1, 23) else f"AttrEventCodeDisable={code}")


# The files of each case, and whether the switch counts with them.
CASES = {
    "plain": ({}, True),
    "ignored": (rule('ENV{LIBINPUT_IGNORE_DEVICE}="1"'), False),
    "ignored by any word": (rule('ENV{LIBINPUT_IGNORE_DEVICE}="no"'), False),
    "not ignored by 0": (rule('ENV{LIBINPUT_IGNORE_DEVICE}="0"'), True),
    "only the parent ignored": (rule('ENV{LIBINPUT_IGNORE_DEVICE}="1"', "input*"), True),
    "no input device": (rule('ENV{ID_INPUT}=""'), False),
    "no switch": (rule('ENV{ID_INPUT_SWITCH}="0"'), False),
    "the parent still a switch": (rule('ENV{ID_INPUT_SWITCH}="0"', "event*"), True),
    "on another seat": (rule('ENV{ID_SEAT}="seat1"'), False),
    "unreliable": (overrides(UNRELIABLE), False),
    "with comments": (overrides("# Dead.", "", f"{UNRELIABLE}  # Always on."), False),
    "this machine": (overrides("MatchDMIModalias=dmi:*svnQEMU*", UNRELIABLE), False),
    "another machine": (overrides("MatchDMIModalias=dmi:*svnHP:*", UNRELIABLE), True),
    "a device tree": (overrides("MatchDeviceTree=*", UNRELIABLE), True),
    "this product": (overrides("MatchVendor=0x1AB0", "MatchProduct=0x0001", UNRELIABLE), False),
    "another version": (overrides("MatchVersion=0x0002", UNRELIABLE), True),
    "another bus": (overrides("MatchBus=usb", UNRELIABLE), True),
    "another type": (overrides("MatchUdevType=keyboard", UNRELIABLE), True),
    "overridden by the owner": ({LATE: section(UNRELIABLE), **overrides(RELIABLE)}, True),
    "files in the order of their numbers": ({EARLY: section(RELIABLE), LATE: section(UNRELIABLE)}, False),
    "its code disabled": (disabling("SW_TABLET_MODE"), False),
    "its number disabled": (disabling("EV_SW:0x01"), False),
    "its type disabled": (disabling("EV_SW"), False),
    "another code disabled": (disabling("SW_LID"), True),
    "a trailing space": ({LATE: section(UNRELIABLE), **overrides(f"{UNRELIABLE} ")}, True),
    "an empty file": ({LATE: section(UNRELIABLE), OVERRIDES: ""}, True),
    "CRLF": ({OVERRIDES: section(UNRELIABLE).replace("\n", "\r\n")}, True),
}


@contextlib.contextmanager
def in_force(files):
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    run("udevadm", "control", "--reload")
    try:
        yield
    finally:
        for path in files:
            path.unlink()


def first_switch_for_upright(log):
    with Path("/dev/uinput").open("r+b", buffering=0) as uinput:
        service = Process([BIN / "upright-tablet-switch"], log, stdin=uinput)
    try:
        return wait_for(lambda: re.search(r'aside for "(.*?)"', service.output()), "a switch", PROBING)[1]
    finally:
        service.dispose()


@pytest.mark.parametrize("case", CASES)
def test_upright_and_libinput_agree(case, tmp_path):
    files, counts = CASES[case]
    # The second switch always counts, so that there is something to wait for.
    with in_force(files), Switch(SW_TABLET_MODE), Switch(SW_TABLET_MODE, "Second"):
        assert ("Lab switch" in output("libinput", "list-devices")) == counts
        assert first_switch_for_upright(tmp_path / "switch.log") == ("Lab switch" if counts else "Second")
