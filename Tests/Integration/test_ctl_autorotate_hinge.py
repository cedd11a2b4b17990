"""`autorotate --tablet-mode-only` on a convertible without a switch. A switch needs the lab."""

import json

import pytest

from Support.convertible import Convertible
from Support.modelled import OffsetCompositor
from Support.names import ROTATION
from Support.programs import UPRIGHTCTL
from Support.rotation import restrict
from Support.waiting import wait_for, wait_until_equal

AUTOROTATE = ("autorotate", "--desktop", "none", "--tablet-mode-only")
# Degrees. With the keys up, the screen is then upside down.
FOLDED = 290


def await_turns(process, *turns):
    def made():
        return [line for line in process.output().splitlines() if " " not in line]

    wait_until_equal(made, list(turns), "the turns")


def test_it_turns_only_while_the_hinge_is_folded(machine):
    laptop = Convertible(machine)
    machine.start_daemon()
    process = machine.spawn(UPRIGHTCTL, *AUTOROTATE)
    process.await_output("Waiting for tablet mode.\n")
    # The fold comes before the turn, since either could be seen first if they came together.
    laptop.fold()
    await_turns(process, "normal")
    laptop.open(FOLDED)
    await_turns(process, "normal", "bottom-up")
    laptop.open()
    await_turns(process, "normal", "bottom-up", "normal")


def test_a_laptop_is_turned_by_hand_until_the_lock_ends(machine):
    Convertible(machine)
    machine.start_daemon()
    process = machine.spawn(UPRIGHTCTL, *AUTOROTATE)
    process.await_output("Waiting for tablet mode.\n")
    machine.uprightctl("lock", "left-up")
    await_turns(process, "left-up")
    machine.uprightctl("unlock")
    await_turns(process, "left-up", "normal")


def test_a_restart_of_the_daemon_turns_nothing_and_a_hinge_that_goes_means_laptop(machine):
    laptop = Convertible(machine)
    laptop.open(FOLDED)
    machine.start_daemon()
    process = machine.spawn(UPRIGHTCTL, *AUTOROTATE)
    await_turns(process, "bottom-up")
    machine.stop_daemon()
    process.await_output("not running")
    machine.start_daemon()
    machine.claimant(reading="bottom-up")
    await_turns(process, "bottom-up")
    laptop.base.unplug()
    await_turns(process, "bottom-up", "normal")


def test_a_hinge_that_comes_late_is_followed(machine):
    machine.start_daemon()
    process = machine.spawn(UPRIGHTCTL, *AUTOROTATE)
    process.await_output("no switch or hinge yet")
    Convertible(machine).fold()
    await_turns(process, "normal")


def test_once_asks_the_hinge(machine):
    machine.start_daemon()
    assert "no tablet-mode switch or hinge" in machine.uprightctl(*AUTOROTATE, "--once", status=1).stderr
    machine.stop_daemon()
    laptop = Convertible(machine)
    machine.start_daemon()
    assert "Not in tablet mode" in machine.uprightctl(*AUTOROTATE, "--once").stderr
    laptop.open(FOLDED)
    assert machine.uprightctl(*AUTOROTATE, "--once").stdout == "bottom-up\n"


@pytest.mark.parametrize("options", [AUTOROTATE, AUTOROTATE[:-1]], ids=["tablet-mode-only", "always"])
def test_the_hook_and_monitor_tell_of_each_fold_once(machine, options):
    def modes():
        events = map(json.loads, monitor.output().splitlines())
        return [int(event["tablet_mode"]) for event in events if event["event"] == "hinge"]

    laptop = Convertible(machine)
    machine.start_daemon()
    log = machine.folder / "folds"
    log.touch()
    machine.spawn(UPRIGHTCTL, *options, "--exec", f"echo $UPRIGHT_TABLET_MODE >>{log}")
    # umockdev names a udev monitor's socket after its descriptor, so two that open at once can collide.
    wait_for(log.read_text, "the hook's first run")
    monitor = machine.spawn(
        UPRIGHTCTL, "monitor", "--json", *(["--passive"] if options is AUTOROTATE else [])
    )
    for move, expected in (laptop.open, [0]), (laptop.fold, [0, 1]), (laptop.open, [0, 1, 0]):
        move()
        wait_until_equal(lambda: list(map(int, log.read_text().split())), expected, "what the hook got")
        wait_until_equal(modes, expected, "what monitor wrote")


def test_doctor_finds_no_fault_in_waiting_for_a_fold(machine):
    Convertible(machine)
    machine.start_daemon()
    machine.spawn(UPRIGHTCTL, *AUTOROTATE).await_output("Waiting for tablet mode.")
    checks = json.loads(machine.uprightctl("doctor", "--json", status=None).stdout)["checks"]
    (desktop,) = (check for check in checks if check["check"] == "desktop")
    assert (desktop["verdict"], "waits for tablet mode" in desktop["message"]) == ("ok", True)


def test_a_sideways_panel_comes_back_from_tablet_mode_upright(machine):
    laptop = Convertible(machine)
    laptop.open(FOLDED)
    machine.start_daemon(config="[Rotation]\nPanelOrientation=right-up\n")
    process = machine.spawn(UPRIGHTCTL, *AUTOROTATE)
    await_turns(process, "bottom-up")
    laptop.open()
    wait_until_equal(lambda: process.output().split()[-1], "right-up", "the last turn")


def start_laptop(machine):
    """Returns the compositor, and the file to which the hook adds the orientation and the lock."""
    Convertible(machine)
    machine.start_daemon()
    compositor = OffsetCompositor(machine)
    log = machine.folder / "events"
    log.touch()
    hook = f"echo $UPRIGHT_ORIENTATION:$UPRIGHT_LOCKED >>{log}"
    machine.spawn(UPRIGHTCTL, "autorotate", "--tablet-mode-only", "--exec", hook)
    wait_until_equal(lambda: log.read_text().split(), ["normal:0"], "what the hook got")
    return compositor, log


def test_a_laptop_is_locked_to_the_edge_that_apps_have_already(machine):
    compositor, _ = start_laptop(machine)
    restrict(machine.client(), "portrait")
    machine.observer.await_property("InterfaceOrientation", "portrait", ROTATION)
    machine.uprightctl("lock", "left-up")
    wait_until_equal(compositor.shown, 1, "the transform")


def test_a_plain_lock_does_not_turn_a_laptop(machine):
    compositor, log = start_laptop(machine)
    restrict(machine.client(), "portrait")
    machine.uprightctl("lock")
    wait_until_equal(lambda: log.read_text().split(), ["normal:0", "normal:1"], "what the hook got")
    assert compositor.shown() == 0
