"""What `uprightctl setup` does to files, on modelled compositors. Real ones are in Current/ and Desktops/."""

import subprocess
from pathlib import Path

import pytest

from Support.convertible import Convertible
from Support.files import contents_of
from Support.modelled import PANEL, HyprlandWithoutLua, Niri, OffsetCompositor
from Support.programs import UPRIGHTCTL
from Support.touch import add_touch_device
from Support.waiting import wait_until_equal

START = f"{UPRIGHTCTL.resolve()} autorotate"
LABWC = "labwc/rc.xml"
NIRI = "niri/config.kdl"
HYPRLAND = "hypr/hyprland.conf"


class Desktop:
    """With a touch screen, and the owner's file."""

    def __init__(self, machine, name, text, touch_screen="Finger Tip"):
        self.machine = machine
        self.folder = machine.folder / ".config"
        self.file = self.folder / name
        self.file.parent.mkdir(parents=True)
        if text is not None:
            self.file.write_bytes(text.encode(errors="surrogateescape"))
        add_touch_device(machine, touch_screen)
        if name == NIRI:
            self.model = Niri(machine)
        elif name.startswith("hypr"):
            self.model = HyprlandWithoutLua(machine, f"{PANEL},preferred,auto,1")
        else:
            self.model = OffsetCompositor(machine)
            machine.environment["XDG_CURRENT_DESKTOP"] = Path(name).parts[0].removesuffix(".ini") + ":wlroots"
        self.before = contents_of(self.folder)

    def set_up(self, *options, status=0):
        return self.machine.uprightctl("setup", "--yes", *options, status=status).stdout

    def undo(self):
        return self.machine.uprightctl("setup", "--undo").stdout

    def is_as_before(self):
        return contents_of(self.folder) == self.before


@pytest.fixture(autouse=True)
def sensor(machine):
    sensor = machine.add_accelerometer("left-up")
    machine.start_daemon()
    return sensor


@pytest.mark.parametrize(
    ("name", "text", "added"),
    [
        (LABWC, None, f'<touch mapToOutput="{PANEL}"><deviceName>Finger Tip</deviceName></touch>'),
        (LABWC, "<openbox_config xmlns='x'/>", f'<tablet mapToOutput="{PANEL}"/>\n</openbox_config>'),
        (
            LABWC,
            "\ufeff<labwc_config>\r\n<!-- caf\udce9 <touch mapToOutput='eDP-1'/> -->\r\n"
            "<touch><mouseEmulation>yes</mouseEmulation></touch>\r\n</labwc_config>",
            f'mapToOutput="{PANEL}" mouseEmulation="yes"><deviceName>Finger Tip</deviceName></touch>\r\n',
        ),
        ("wayfire.ini", "[core]\nplugins = autostart", f"[input-device:Pen]\noutput = {PANEL}\n"),
        (HYPRLAND, "# exec-once = uprightctl autorotate\nmisc {\n}", f"\nexec-once = {START}\n"),
        ("hypr/hyprland.lua", "-- mine\n", f'hl.exec_cmd("{START}")'),
        (NIRI, "", f'spawn-at-startup "{UPRIGHTCTL.resolve()}" "autorotate"\n'),
        (NIRI, '/-input { tablet { map-to-output "x"; }; }\n', "\ninput {\n    tablet {\n"),
        (
            NIRI,
            'input {\n    /* } /* */ */ tablet {\n        // map-to-output "x"\n    }\n}\na r#"}"# "\\"}"\n',
            f'        map-to-output "{PANEL}"\n    }}\n}}\na r#',
        ),
    ],
)
def test_a_second_run_changes_nothing_and_undo_gives_every_byte_back(machine, name, text, added):
    add_touch_device(machine, "Pen", 2, "ID_INPUT_TABLET")
    add_touch_device(machine, "Desk", 3, "ID_INPUT_TABLET", is_direct=False)
    desktop = Desktop(machine, name, text)
    assert "Started autorotate" in desktop.set_up()
    assert added.encode() in desktop.file.read_bytes()
    assert b"Desk" not in desktop.file.read_bytes()
    after = contents_of(desktop.folder)
    assert "running already" in desktop.set_up()
    assert contents_of(desktop.folder) == after
    desktop.undo()
    assert desktop.is_as_before()
    assert "nothing to undo" in desktop.undo()


def test_river_is_told_now_and_at_the_top_of_its_script(machine):
    riverctl = machine.folder / "riverctl"
    riverctl.write_text(f'#!/bin/sh\nprintf "<%s>" "$@" >>{machine.folder}/told\n')
    riverctl.chmod(0o755)
    machine.environment["PATH"] += f":{machine.folder}"
    desktop = Desktop(machine, "river/init", "#!/bin/sh\nexec true\n", "It's $(mine)")
    desktop.file.chmod(0o755)
    desktop.set_up()
    wait_until_equal(desktop.model.shown, 1, "the transform")
    machine.spawn(desktop.file).await_exit()
    assert (machine.folder / "told").read_text() == 2 * f"<input><*-It's_$(mine)><map-to-output><{PANEL}>"
    assert desktop.file.read_text().endswith(f"{START} &\nexec true\n")


def test_undo_keeps_the_owners_later_edits(machine):
    desktop = Desktop(machine, HYPRLAND, "a = 1")
    desktop.set_up()
    desktop.file.write_text("b = 2\n" + desktop.file.read_text() + "c = 3\n")
    desktop.undo()
    assert desktop.file.read_text() == "b = 2\na = 1\nc = 3\n"
    desktop.set_up()
    edited = desktop.file.read_text().replace("autorotate", "autorotate --tablet-mode-only")
    desktop.file.write_text(edited)
    assert "has been edited" in desktop.undo()
    assert desktop.file.read_text() == edited


def test_a_link_is_followed_and_the_mode_is_kept(machine):
    desktop = Desktop(machine, HYPRLAND, None)
    target = machine.folder / "dotfile"
    target.write_text("a = 1\n")
    target.chmod(0o600)
    desktop.file.symlink_to(target)
    desktop.set_up("--output", PANEL, "--tablet-mode-only")
    assert target.read_text().endswith(f"{START} --output {PANEL} --tablet-mode-only\n")
    desktop.undo()
    assert (desktop.file.readlink(), target.read_text()) == (target, "a = 1\n")
    assert target.stat().st_mode & 0o777 == 0o600


def test_a_start_in_an_included_file_counts(machine):
    desktop = Desktop(machine, HYPRLAND, "source = ~/.config/hypr/*.conf\n")
    desktop.file.with_name("start.conf").write_text("exec-once = uprightctl autorotate\n")
    assert "needs no change" in desktop.set_up()


@pytest.mark.parametrize(
    ("name", "text", "cause", "line"),
    [
        (LABWC, "<labwc_config><theme></labwc_config>", "closes nothing", "<touch mapToOutput="),
        (LABWC, "<labwc_config><!-- ", "is not closed", "<touch mapToOutput="),
        (LABWC, "\0", "not text", "<touch mapToOutput="),
        ("wayfire.ini", "[core\n", "lacks its ]", "[input-device:Finger Tip]"),
        (NIRI, "input {", "is not closed", "spawn-at-startup"),
        (HYPRLAND, "misc {\n", "is not closed", "exec-once"),
        ("hypr/hyprland.lua", None, "does not exist", "hl.on("),
        ("river/init", "#!/usr/bin/python3\n", "no shell script", "riverctl input"),
    ],
)
def test_a_file_that_cannot_be_parsed_is_left_alone_and_the_lines_are_shown(machine, name, text, cause, line):
    desktop = Desktop(machine, name, text)
    said = desktop.set_up(status=1)
    assert cause in said
    assert line in said.partition("by hand")[2]
    assert contents_of(desktop.folder).get(name) == desktop.before.get(name)


def test_a_read_only_file_is_left_alone(machine):
    desktop = Desktop(machine, HYPRLAND, "a = 1\n")
    desktop.file.chmod(0o444)
    assert f"exec-once = {START}" in desktop.set_up(status=1).partition("cannot be written")[2]
    assert desktop.is_as_before()
    assert "nothing to undo" in desktop.undo()


def test_a_device_cannot_write_a_setting_with_its_name(machine):
    desktop = Desktop(machine, "wayfire.ini", "", "a]\n[autostart]\nb = c\n[d")
    assert "name cannot be written" in desktop.set_up(status=1)
    assert "b = c" not in desktop.file.read_text()


@pytest.mark.parametrize("answers", ["", "n\nwhat?\nno\n"])
def test_nothing_changes_without_a_yes(machine, sensor, answers):
    desktop = Desktop(machine, HYPRLAND, "")
    machine.uprightctl("lock")
    assert f"exec-once = {START}" in machine.uprightctl("setup", input=answers, status=1).stdout
    assert desktop.is_as_before()
    assert "transform" not in desktop.model.rule()


@pytest.mark.parametrize(
    ("answers", "status", "last"), [("y\n", 0, "All is set"), ("n\nn\n", 1, "calibrate --save")]
)
def test_the_owner_turns_the_machine_once(machine, sensor, answers, status, last):
    Desktop(machine, HYPRLAND, "")
    setup = machine.spawn(UPRIGHTCTL, "setup", stdin=subprocess.PIPE)
    setup.stdin.write(f"y\ny\n{answers}".encode())
    setup.stdin.flush()
    setup.await_output("steering wheel")
    sensor.hold("normal")
    assert setup.await_exit() == status
    assert last in setup.output()


def test_a_desktop_that_needs_nothing_gets_nothing_but_a_hinge_is_offered(machine, sensor):
    machine.stop_daemon()
    sensor.unplug()
    Convertible(machine)
    machine.start_daemon()
    said = machine.uprightctl(
        "setup", "--yes", env={"XDG_CURRENT_DESKTOP": "GNOME", "WAYLAND_DISPLAY": "w"}
    ).stdout
    assert "by itself" in said
    assert "calibrate --hinge" in said
    assert not (machine.folder / ".config").exists()


def test_what_cannot_be_done_is_named(machine):
    assert "no desktop found" in machine.uprightctl("setup", status=1).stderr
    OffsetCompositor(machine)
    assert "not safe in a start-up file" in machine.uprightctl("setup", "--output", "a;b", status=1).stderr
    assert "compositor is not known" in machine.uprightctl("setup", "--yes", status=1).stdout
    machine.stop_daemon()
    assert "uprightd is not running" in machine.uprightctl("setup", "--yes", status=1).stdout
