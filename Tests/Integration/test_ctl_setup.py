"""What `uprightctl setup` does to files, on modelled compositors. Real ones are in Current/ and Desktops/."""

import shutil
import subprocess
from pathlib import Path

import pytest

from Support.convertible import Convertible, add_tablet_switch
from Support.files import contents_of
from Support.modelled import PANEL, HyprlandWithoutLua, Niri, OffsetCompositor
from Support.programs import UPRIGHTCTL
from Support.touch import add_touch_device
from Support.waiting import wait_for, wait_until_equal

START = f"{UPRIGHTCTL.resolve()} autorotate"
LABWC = "labwc/rc.xml"
NIRI = "niri/config.kdl"
HYPRLAND = "hypr/hyprland.conf"
LUA = "hypr/hyprland.lua"
GNOME = {"XDG_CURRENT_DESKTOP": "GNOME", "WAYLAND_DISPLAY": "w"}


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
        (LUA, "function f() return 1 end\nreturn {\n  a = 1,\n}\n", " end)\nreturn {\n"),
        (NIRI, "\ufeffinput {\n}\n", "\ufeffinput {\n    tablet {\n"),
        (NIRI, '"input" {\n}\n', '"input" {\n    tablet {\n'),
        (HYPRLAND, "a = 1\n# pasted\r\n", f"exec-once = {START}\n"),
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
        (LUA, "--[[ open", "is not closed", "hl.on("),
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
    add_touch_device(machine, "Finger Tip")
    machine.start_daemon()
    said = machine.uprightctl("setup", "--yes", env=GNOME).stdout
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


def test_a_script_gets_no_carriage_return(machine):
    desktop = Desktop(machine, "labwc/autostart", "# pasted\r\n")
    desktop.set_up()
    assert desktop.file.read_bytes().endswith(f"{START} &\n# pasted\r\n".encode())


def test_a_file_with_a_hard_link_is_left_alone(machine):
    desktop = Desktop(machine, HYPRLAND, "a = 1\n")
    (machine.folder / "dotfile").hardlink_to(desktop.file)
    assert f"exec-once = {START}" in desktop.set_up(status=1).partition("hard link")[2]
    assert desktop.file.stat().st_nlink == 2


def test_a_program_that_the_desktop_would_not_find_is_not_written(machine):
    desktop = Desktop(machine, HYPRLAND, "")
    (machine.folder / "my apps").mkdir()
    program = shutil.copy(UPRIGHTCTL, machine.folder / "my apps")
    assert "/usr/local/bin" in machine.run(program, "setup", "--yes", status=1).stdout
    assert desktop.is_as_before()


def test_hyprland_that_also_calls_itself_gnome_is_hyprland(machine):
    desktop = Desktop(machine, HYPRLAND, "")
    machine.environment["XDG_CURRENT_DESKTOP"] = "Hyprland:GNOME"
    assert "Started autorotate" in desktop.set_up()
    assert START in desktop.file.read_text()


@pytest.mark.parametrize(
    ("name", "text", "is_start"),
    [
        (NIRI, 'binds {\n    Mod+R { spawn "uprightctl" "autorotate"; }\n}\n', False),
        (NIRI, '/*\nspawn-at-startup "uprightctl" "autorotate"\n*/\n', False),
        (NIRI, 'spawn-at-startup "sh" "-c" \\\n "sleep 1; uprightctl autorotate"\n', True),
        (HYPRLAND, "exec-once = waybar # later: uprightctl autorotate\n", False),
        (HYPRLAND, "exec-once = systemctl --user stop upright-autorotate\n", False),
        (HYPRLAND, "exec-once = waybar & uwsm app -- uprightctl autorotate\n", True),
        (HYPRLAND, "$d = ~/.config/hypr\nsource = $d/start.conf\n", True),
        (LUA, '--[[\nhl.exec_cmd("uprightctl autorotate")\n]]\n', False),
        (LUA, 'hl.bind("R", function()\n  hl.exec_cmd("uprightctl autorotate")\nend)\n', False),
        (LUA, 'hl.on("hyprland.start", function()\n  hl.exec_cmd("uprightctl autorotate")\nend)\n', True),
        ("wayfire.ini", "[command]\ncommand_r = uprightctl autorotate\n", False),
        ("wayfire.ini", "[autostart]\nturn = uprightctl autorotate\n", True),
        (
            "labwc/autostart",
            'pkill -f "uprightctl autorotate"\ncat <<END\nuprightctl autorotate\nEND\n',
            False,
        ),
        ("labwc/autostart", "systemctl --user restart upright-autorotate.service\n", True),
    ],
)
def test_only_what_runs_at_login_counts_as_a_start(machine, name, text, is_start):
    desktop = Desktop(machine, name, text)
    desktop.file.with_name("start.conf").write_text("exec-once = uprightctl autorotate\n")
    desktop.set_up()
    assert (str(UPRIGHTCTL.resolve()) not in desktop.file.read_text()) == is_start


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (NIRI, 'input { tablet { map-to-output "DP-1"; }; }\n'),
        (
            "river/init",
            "riverctl input 'tablet-*' map-to-output DP-1\nriverctl input 'touch-*' map-to-output eDP-1\n",
        ),
    ],
)
def test_a_pen_that_is_mapped_to_another_output_is_named(machine, name, text):
    add_touch_device(machine, "Pen", 2, "ID_INPUT_TABLET")
    desktop = Desktop(machine, name, text)
    assert 'maps "Pen" to "DP-1"' in " ".join(desktop.set_up(status=1).split())
    assert "touch-not-following" in machine.uprightctl("doctor", "--json", status=None).stdout


def test_a_mistyped_output_is_refused(machine):
    desktop = Desktop(machine, HYPRLAND, "")
    said = machine.uprightctl("setup", "--yes", "--output", PANEL, "--output", "eDP-l", status=1).stderr
    assert 'no output "eDP-l"' in said
    assert desktop.is_as_before()


@pytest.mark.parametrize("name", [HYPRLAND, NIRI, "wayfire.ini"])
def test_new_options_change_the_line_and_restart_autorotate(machine, name):
    desktop = Desktop(machine, name, "")
    desktop.set_up()
    assert "Started autorotate" in desktop.set_up("--tablet-mode-only")
    (line,) = (line for line in desktop.file.read_text().splitlines() if "autorotate" in line)
    assert "--tablet-mode-only" in line
    wait_for(
        lambda: "Waiting for tablet" in (machine.folder / "upright-autorotate.log").read_text(), "the wait"
    )
    assert "running already" in desktop.set_up("--tablet-mode-only")
    desktop.undo()
    assert desktop.is_as_before()


def test_new_options_leave_the_owners_line_and_process_alone(machine):
    desktop = Desktop(machine, HYPRLAND, "exec-once = uprightctl autorotate\n")
    process = machine.spawn(UPRIGHTCTL, "autorotate")
    process.await_output("left-up")
    assert "autorotate --tablet-mode-only" in desktop.set_up("--tablet-mode-only", status=1)
    assert desktop.is_as_before()
    assert process.poll() is None


EDITS = {
    "no final newline": lambda text: text.rstrip("\n"),
    "no comment": lambda text: "".join(line for line in text.splitlines(True) if "Added by" not in line),
    "indented": lambda text: text.replace("\n", "\n\t"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize(
    ("name", "text"),
    [(NIRI, "a 1\n"), ("wayfire.ini", "[core]\na = 1\n"), (LABWC, "<labwc_config>\n</labwc_config>\n")],
)
def test_undo_sees_through_edits_that_change_no_meaning(machine, name, text, edit):
    add_touch_device(machine, "Pen", 2, "ID_INPUT_TABLET")
    desktop = Desktop(machine, name, text)
    desktop.set_up()
    desktop.file.write_text(EDITS[edit](desktop.file.read_text()))
    desktop.undo()
    assert desktop.file.read_text().split() == text.split()


def test_undo_keeps_a_section_in_which_the_owner_has_a_line(machine):
    desktop = Desktop(machine, "wayfire.ini", "[input]\na = 1\n")
    desktop.set_up()
    desktop.file.write_text(
        desktop.file.read_text().replace("autorotate\n", "autorotate\nb = 2\n") + "c = 3\n"
    )
    desktop.undo()
    assert (
        desktop.file.read_text() == "[input]\na = 1\n[autostart]\nb = 2\n[input-device:Finger Tip]\nc = 3\n"
    )


@pytest.mark.parametrize("desktop", ["GNOME", "KDE"])
def test_a_desktop_that_will_never_see_tablet_mode_is_not_called_set_up(machine, desktop):
    add_touch_device(machine, "Finger Tip")
    add_touch_device(machine, "Pad", 2, "ID_INPUT_TOUCHPAD")
    said = machine.uprightctl(
        "setup", input="", env={**GNOME, "XDG_CURRENT_DESKTOP": desktop}, status=1
    ).stdout
    assert "no tablet-mode switch" in " ".join(said.split())
    assert "steering wheel" not in said


def test_a_laptop_is_to_be_folded_and_its_sensor_is_not_blamed(machine, sensor):
    add_touch_device(machine, "Finger Tip")
    add_tablet_switch(machine, False)
    setup = machine.spawn(UPRIGHTCTL, "setup", stdin=subprocess.PIPE, env=GNOME)
    setup.stdin.write(b"n\n")
    setup.stdin.flush()
    setup.await_output("Fold the keyboard back. Hold")
    sensor.hold("normal")
    assert setup.await_exit() == 1
    assert "switch is off" in setup.output()
    assert "calibrate" not in setup.output()
