"""After `uprightctl setup`, a finger lands where the turned picture is, now and at the next login."""

import json

import pytest

from Current.checks import turn
from Current.compositors import Compositor, Sway
from Current.touch import PIXELS, Cage, Labwc, Wayfire
from Support.files import contents_of
from Support.names import FULL_TURN
from Support.programs import UPRIGHTCTL
from Support.waiting import wait_for


def touch_warnings(machine):
    checks = json.loads(machine.uprightctl("doctor", "--json", status=None).stdout)["checks"]
    return [check["message"] for check in checks if check["code"] == "touch-not-following"]


@pytest.mark.parametrize("kind", [Labwc, Wayfire])
def test_touch_follows_now_and_after_the_next_login_and_undo_gives_the_files_back(machine, sensor, kind):
    compositor = kind(machine)
    before = contents_of(machine.folder / ".config")
    assert "Run 'uprightctl setup'" in machine.uprightctl("autorotate", "--once").stderr
    assert touch_warnings(machine)

    machine.uprightctl("setup", "--yes")
    for pose in FULL_TURN:
        turn(compositor, sensor, pose)
        compositor.await_touch(pose)
    assert not touch_warnings(machine)
    after = contents_of(machine.folder / ".config")
    assert "running already" in machine.uprightctl("setup", "--yes").stdout
    assert contents_of(machine.folder / ".config") == after

    compositor.log_out()
    compositor.log_in()
    turn(compositor, sensor, "right-up")
    compositor.await_touch("right-up")

    machine.uprightctl("setup", "--undo")
    assert contents_of(machine.folder / ".config") == before


def test_wayfire_keeps_its_scale_through_going_off_and_on(machine, sensor):
    def listing():
        return machine.run("wlr-randr").stdout

    sensor.hold("normal")
    wayfire = Wayfire(machine)
    with (machine.folder / ".config/wayfire.ini").open("a") as file:
        file.write("\n[output:HEADLESS-1]\nscale = 1.5\nmode = 1024x768\nposition = 10,20\n")
    wait_for(lambda: "Scale: 1.5" in listing(), "the scale")
    before = listing()
    machine.uprightctl("setup", "--yes")
    wayfire.await_orientation("normal")
    assert listing() == before


def test_cage_turns_the_picture_alone_and_all_three_commands_say_so(machine, sensor):
    cage = Cage(machine, "sleep", "infinity")
    said = machine.uprightctl("setup", "--yes", status=1).stdout
    assert "cage has no way to turn touch" in said
    assert "Start it as: cage -- sh -c" in said
    turn(cage, sensor, "bottom-up")
    cage.await_touch("normal")
    assert cage.touched() != PIXELS["bottom-up"]
    assert "cage has no way" in (machine.folder / "upright-autorotate.log").read_text()
    assert touch_warnings(machine) == ["cage has no way to turn touch or pen with the picture."]


def test_sway_turns_after_the_next_login(machine, sensor):
    sway = Sway(machine, "")
    machine.uprightctl("setup", "--yes")
    sway.await_orientation("left-up")
    configuration = (machine.folder / ".config/sway/config").read_text()
    assert f"exec {UPRIGHTCTL.resolve()} autorotate\n" in configuration
    sway.process.stop()
    del machine.environment["WAYLAND_DISPLAY"], machine.environment["SWAYSOCK"]
    turn(Sway(machine, configuration), sensor, "right-up")


class Weston(Compositor):
    def blank(self, is_blank):
        raise NotImplementedError


def test_weston_cannot_be_turned(machine, sensor):
    Weston(machine).start("weston", "--backend=headless", "--shell=kiosk")
    for command in ("setup", "--yes"), ("autorotate",):
        assert "lets no program turn its screen" in machine.uprightctl(*command, status=1).stderr
    assert not (machine.folder / ".config").exists()
